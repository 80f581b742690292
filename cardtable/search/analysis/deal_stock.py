"""Winnable deals and daily deals that were found ahead. It is a cache, and may be lost."""

import json
import zlib
from contextlib import suppress
from datetime import date
from typing import Any

from cardtable.api import Game
from cardtable.engine.game.deals import MAX_DEAL, candidates
from cardtable.loading.editions import sources
from cardtable.search.analysis.daily_deals import Daily, known_daily
from cardtable.search.analysis.winnable_deals import conditions, stored_deal
from cardtable.support.files import replace_file
from cardtable.support.folders import cache_folder

FULL = 5
"""Deals of a grade. A tournament of five rounds then never waits."""


class DealStock:
    """That of one game under one set of options. A grade of None is any."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # A plugin's rules may be edited under the same version.
        edition = sources.get(type(game))
        self._conditions = conditions(game) | {"code": edition and edition.stamp}
        name = zlib.crc32(json.dumps([game.id, self._conditions["options"]]).encode())
        self._path = cache_folder() / "deals" / f"{name:08x}.json"

    def take(self, grade: str | None) -> int | None:
        if number := stored_deal(self.game, grade):
            return number
        number, *rest = self._deals(grade) or [0]
        # One that cannot be struck off would be dealt again and again.
        return number if number and self._put(grade or "any", rest) else None

    def is_full(self, grade: str | None) -> bool:
        return len(self._deals(grade)) >= FULL or bool(stored_deal(self.game, grade))

    def add(self, grade: str | None, number: int) -> bool:
        """Says whether it could be kept."""
        return self._put(grade or "any", [*self._deals(grade), number])

    def daily(self, day: date) -> Daily | None:
        if known := known_daily(self.game, day):
            return known
        match self._read().get(day.isoformat()):
            case [int(number), "settled" | "winnable" as proof] if number in candidates(day):
                return Daily(number, proof)
        return None

    def add_daily(self, day: date, daily: Daily) -> None:
        self._put(day.isoformat(), daily)

    def _deals(self, grade: str | None) -> list[int]:
        match self._read().get(grade or "any"):
            case [*numbers]:
                return [n for n in numbers if type(n) is int and 0 < n <= MAX_DEAL]
        return []

    def _read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError):
            kept = json.loads(self._path.read_bytes())
            if isinstance(kept, dict) and kept.get("conditions") == self._conditions:
                return kept
        return {"conditions": self._conditions}

    def _put(self, key: str, value: object) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, json.dumps(self._read() | {key: value}).encode())
        except OSError:
            return False
        return True
