"""What all blocks share, and the hooks for a block of one's own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from cardtable.api.cards import Card
from cardtable.api.layout import Place
from cardtable.api.moves import Move
from cardtable.api.patience.build import require_count
from cardtable.api.patience.spec import Drop, Group
from cardtable.api.state import State
from cardtable.api.text import tr

Names = str | Sequence[str]
"""Piles by name, or all of a block's by their letters: `"waste"`, `("reserve", "t")`."""


def listed(names: Names | None) -> tuple[str, ...]:
    return tuple(names.split() if isinstance(names, str) else names or ())


@dataclass(frozen=True, kw_only=True)
class Block:
    """The part that all blocks share. `x` and `y` are the first pile's place."""

    x: float = 0
    y: float = 0
    clear: bool | None = None
    """Whether its piles must be emptied to win, if not as usual."""
    turned: bool = False
    """Its cards lie on their side."""
    off_table: bool = False
    """Its piles take no room and cannot be seen."""

    @cached_property
    def piles(self) -> tuple[str, ...]:
        """The names of the block's piles."""
        return tuple(place.pile for place in self.places())

    def places(self) -> Iterable[Place]:
        """Return a place for each of the block's piles."""
        raise TypeError(f"{type(self).__name__} needs places(), with a Place for each pile")

    def _group(self) -> Group | None:
        """Return the block's rule. Names of other piles are still as the author wrote them."""
        raise TypeError(f"{type(self).__name__} must derive from OwnBlock, or from a ready block")

    def _drops(self) -> Iterable[Drop]:
        return ()

    def _follow(self, places: list[Place], state: State) -> list[Place]:
        """Return the block's places in a position, for a block whose piles shift during play."""
        return places


@dataclass(frozen=True, kw_only=True)
class Numbered(Block):
    """A block of several piles, named by letters and a number."""

    _letters: ClassVar[str]

    name: str = ""
    """The letters of its piles' names, if not the usual ones."""
    first: int = 1
    """The first pile's number."""
    per_row: int = 0
    """Start a new row after this many piles."""
    gap: float = 0
    """More room between the piles of a row."""
    at: Sequence[tuple[float, float]] = ()
    """Each pile's place, measured from `x` and `y`, instead of rows."""

    def _check(self, count: int) -> None:
        block = type(self).__name__
        require_count(f"The number of piles in {block}", count)
        require_count(f"The first of {block}", self.first, 1)
        require_count(f"The per_row of {block}", self.per_row)
        if not re.fullmatch("[a-z]*", self.name) or self.name in ("stock", "waste", "hand", "seat"):
            raise ValueError(f"The name of {block} is free lower-case letters, not {self.name!r}")
        if self.at and len(self.at) != count:
            raise ValueError(f"{block} has {count} piles, but `at` has {len(self.at)} places")

    def _lay_out(self, count: int, pitch: tuple[float, float] = (1, 1), **look: Any) -> list[Place]:
        width, across = self.per_row or count, pitch[0] + self.gap
        spots = self.at or [(i % width * across, i // width * pitch[1]) for i in range(count)]
        return [
            Place(f"{self.name or self._letters}{number}", self.x + x, self.y + y, **look)
            for number, (x, y) in enumerate(spots, self.first)
        ]

    def _grid(self, count: int, pitch: tuple[float, float] = (1, 1), **look: Any) -> list[Place]:
        """Lay out piles whose neighbours matter, and label each with its row and place."""
        return [
            replace(place, label=tr("row {row}, place {place}", row=row + 1, place=at + 1))
            for index, place in enumerate(self._lay_out(count, pitch, **look))
            for row, at in [divmod(index, self.per_row)]
        ]


@dataclass(frozen=True, kw_only=True)
class OwnBlock(Block):
    """A block whose rules are its methods. Only `places` has to be written."""

    def deal(self, cards: Iterator[Card]) -> Mapping[str, Iterable[Card]]:
        """Deal the block's piles, taking each card with `next(cards)`.

        Piles left out start empty.
        """
        return {}

    def gives(self, state: State, pile: str) -> Iterable[int]:
        """Return each number of cards that may leave the top of a pile that has some."""
        return (1,)

    def takes(self, state: State, pile: str, cards: Sequence[Card]) -> bool:
        """Return whether these cards, lowest first, may go on a pile."""
        return False

    def settle(self, state: State) -> State:
        """Return the position after whatever the block does by itself after a deal or a move."""
        return state

    def refusal(self, state: State, move: Move) -> str:
        """Return why the block does not give or take a move's cards, or "" for the usual words."""
        return ""

    def _group(self) -> Group:
        return Group(kind="own", piles=self.piles, gives="nothing")
