"""Remembering what was worked out about a pile, since a move leaves most piles as they were."""

from collections.abc import Callable
from typing import TypeVar

from cardtable.api.cards import Card

T = TypeVar("T")
Pile = tuple[Card, ...]

_MOST = 30_000


class PileMemo(dict[Pile, T]):
    """`memo[cards]` is `work(cards)`. A look-up costs a third of what `lru_cache` does."""

    def __init__(self, work: Callable[[Pile], T]) -> None:
        super().__init__()
        self._work = work

    def __missing__(self, cards: Pile) -> T:
        if len(self) >= _MOST:
            self.clear()
        result = self[cards] = self._work(cards)
        return result
