"""Replays a record's moves in the plugin's process in batches, since each round trip is slow."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from itertools import islice
from operator import attrgetter
from typing import Any

from cardtable.api import Game, Moment, Move, State
from cardtable.api.state import with_roles_of
from cardtable.engine.game.notation import find_move
from cardtable.isolation.guard.answers import call

LINE = "line"
"""The method name in a `Call` that asks for a batch."""

_BATCH_MOVES = 500
_BATCH_SECONDS = 0.25
_all_of = attrgetter(*[field.name for field in fields(Move)])

Outcome = tuple[State, tuple[Move, ...], tuple[Moment, ...]]
"""The position after a move, its legal moves, and the moments on the way there."""


def play_line(game: Game, state: State, texts: Sequence[str]) -> list[Outcome]:
    """Play moves until one fails or the time is up.

    The caller then tries that move alone, which names the fault.
    """
    outcomes: list[Outcome] = []
    began, seen = time.monotonic(), dict[object, Move]()
    with suppress(Exception, SystemExit):
        legal = call(game, "legal_moves", state)
        for text in texts:
            move = find_move(game, state, legal, text)
            moments = call(game, "moments", state, move)
            state = with_roles_of(call(game, "play", state, move), state)
            # A move that is sent again as the same object costs next to nothing.
            legal = tuple(seen.setdefault(_all_of(m), m) for m in call(game, "legal_moves", state))
            outcomes.append((state, legal, moments))
            if time.monotonic() - began > _BATCH_SECONDS:
                break
    return outcomes


class ReadAhead:
    """This answers `play`, `legal_moves` and `moments` while the moves are the foreseen ones."""

    def __init__(
        self, state: State, texts: Sequence[str], fetch: Callable[[State, list[str]], list[Outcome]]
    ) -> None:
        self._state = state
        self._legal: tuple[Move, ...] | None = None
        self._texts = deque(texts)
        self._outcomes: deque[Outcome] = deque()
        # The key has the id of the position before. That position is kept too, so that no other
        # object gets its id.
        self._moments: dict[tuple[int, str], tuple[State, tuple[Moment, ...]]] = {}
        self._fetch = fetch

    def answer(self, method: str, arguments: tuple[object, ...]) -> Any:
        """Return the foreseen answer to a call, or None."""
        if method == "moments":
            return self._moments.pop((id(arguments[0]), str(arguments[1])), (None, None))[1]
        if method not in ("play", "legal_moves") or arguments[0] is not self._state:
            return None
        if method == "legal_moves":
            return self._legal
        if self._texts and self._texts[0] == str(arguments[1]):
            if not self._outcomes:
                self._outcomes += self._fetch(self._state, [*islice(self._texts, _BATCH_MOVES)])
            if self._outcomes:
                before = self._state
                self._state, self._legal, moments = self._outcomes.popleft()
                self._moments[id(before), self._texts.popleft()] = (before, moments)
                return self._state
        self._texts.clear()
        return None
