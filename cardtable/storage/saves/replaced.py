"""Keeps the games that a deal has replaced, until a person moves in it.

They are packed as text in the new deal's own save, newest first, so they are as safe as that save
is, in a rescue file too.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

from cardtable.storage.saves import save_rows


@dataclass(frozen=True)
class Snapshot:
    """A snapshot is a whole save, which needs neither the database nor the game's plugin."""

    columns: save_rows.Columns
    steps: list[save_rows.StepRow]
    given_up_for: str = ""
    """The identity of the new deal that has counted this game as given up, if one has."""

    @classmethod
    def of(cls, save: Row | save_rows.Columns, steps: list[save_rows.StepRow]) -> "Snapshot":
        return cls(save_rows.SCHEMA_2_COLUMNS | dict(save), steps)

    @property
    def identity(self) -> str:
        return str(self.columns["identity"])

    @property
    def place(self) -> str:
        return str(self.columns["daily"])

    @property
    def has_own_moves(self) -> bool:
        """Return whether the save holds a person's move."""
        return not all(follows for _, follows in self.steps)

    @property
    def head(self) -> dict[str, Any]:
        """Its record without the moves, which is empty if it is damaged."""
        return _json_object(self.columns["head"])

    @property
    def match(self) -> dict[str, Any]:
        """Its match or tournament as JSON, which is empty if it has none."""
        match = _json_object(self.columns["tournament"]) or self.head.get("match")
        return match if isinstance(match, dict) else {}

    @property
    def is_at_stake(self) -> bool:
        """Return whether this is a game under way, or a deal of an unfinished match with totals."""
        columns = self.columns
        if save_rows.is_under_way(columns):
            return True
        is_only_looked_at = self.has_own_moves and not columns["started"]
        if self.place or is_only_looked_at or not (match := self.match):
            return False
        if columns["outcome"] == "playing":
            return bool(match.get("scores"))
        return not (match.get("last") or '"match"' in str(columns.get("verdict")))

    def with_replaced(self) -> list["Snapshot"]:
        """Return this save, and then those of its place that it has replaced."""
        return [self, *(old for old in unpack(self.columns["previous"]) if old.place == self.place)]

    def holds_a_stake(self) -> bool:
        """Return whether deleting this save would lose a game or match."""
        return any(game.is_at_stake for game in self.with_replaced())


def saves_in(db: Connection, game_id: str, place: str | None) -> list[Snapshot]:
    """Return the saves in a place, or else where the player last was. One at stake comes first."""
    rows = db.execute("SELECT * FROM saves WHERE game = ? ORDER BY touched DESC", (game_id,))
    found = [save_rows.SCHEMA_2_COLUMNS | dict(row) for row in rows]
    if place is None and found:
        place = found[0]["daily"]
    here = [Snapshot(s, save_rows.steps_of(db, s["slot"])) for s in found if s["daily"] == place]

    def is_wanted(save: Snapshot) -> bool:
        return any(game.is_at_stake and not game.given_up_for for game in save.with_replaced())

    return sorted(here, key=is_wanted, reverse=True)


def replaceable(db: Connection, game_id: str, place: str, rules: int) -> list[Snapshot]:
    """Return the saves that a new deal may take the place of, the likeliest first."""
    return [
        save
        for save in saves_in(db, game_id, place)
        if not (save.columns["kept"] or save_rows.is_under_other_rules(save.columns, rules))
    ]


def pack(games: Sequence[Snapshot]) -> str:
    if not games:
        return ""
    first, *earlier = [vars(game) | {"columns": game.columns | {"previous": ""}} for game in games]
    # Only a damaged cell is not JSON.
    return json.dumps(first | {"earlier": earlier}, default=str)


def unpack(text: str) -> list[Snapshot]:
    with suppress(ValueError, LookupError, TypeError):
        packed = json.loads(text)
        return [
            Snapshot(
                save_rows.SCHEMA_2_COLUMNS | game["columns"],
                [(str(move), bool(follows)) for move, follows in game["steps"]],
                str(game.get("given_up_for", "")),
            )
            for game in (packed, *packed.get("earlier", ()))
        ]
    return []


def worth_keeping(new: Snapshot, replaced: Sequence[Snapshot]) -> list[Snapshot]:
    """Return those of the games in its place that a new save must keep.

    A deal that nobody played is kept only while it is the latest, and nothing is at stake.
    """
    games = list(replaced)
    if games and games[0].identity == new.identity and _adds_nothing(games[0], new):
        del games[0]
    has_stake = any(game.is_at_stake for game in games)
    return [
        game
        for index, game in enumerate(games)
        if game.is_at_stake or game.columns["started"] or (index == 0 and not has_stake)
    ]


def first_to_bring_back(games: Sequence[Snapshot], place: str) -> int:
    """Return the index of the game at stake in this place, or else of the latest game."""

    def is_bare_restart(index: int) -> bool:
        earlier = [game.identity for game in games[index + 1 :]]
        return not games[index].has_own_moves and games[index].identity in earlier

    at_stake = (i for i, game in enumerate(games) if game.place == place and game.is_at_stake)
    return next((index for index in at_stake if not is_bare_restart(index)), 0)


def _adds_nothing(old: Snapshot, new: Snapshot) -> bool:
    old_moves, new_moves = ([move for move, _ in game.steps] for game in (old, new))
    return not old.has_own_moves or old_moves == new_moves[: len(old_moves)]


def _json_object(text: Any) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(text))
    return {}
