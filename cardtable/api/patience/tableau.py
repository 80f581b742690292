"""The blocks that make a tableau: columns, and single cards that cover each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Literal

from cardtable.api.cards import Card, make_pack
from cardtable.api.layout import Place
from cardtable.api.patience.blocks import Block, Offer, Piles
from cardtable.api.patience.build import (
    ALL_FACES,
    Build,
    explain,
    followers,
    require_build,
    require_one_of,
)
from cardtable.api.patience.memo import Pile
from cardtable.api.state import State
from cardtable.api.text import tr

_FILLS = {
    "any": ALL_FACES,
    "king": tuple(card for card in make_pack() if card.rank == 13),
    "none": (),
}


@dataclass(frozen=True)
class Columns(Block):
    """The piles `t1`, `t2`, ..., dealt a row at a time to the given sizes."""

    sizes: Sequence[int]
    build: Build | None = None
    _: KW_ONLY
    runs: Build | None = None
    """Cards that lie in this order move as one."""
    runs_need_room: bool = False
    """A run moves only if the empty cells and columns would let it go a card at a time."""
    empty: Literal["any", "king", "none"] = "any"
    """What may fill an empty column."""
    face_down: bool = False
    """Deal all but the top cards face down."""
    face_up: int = 1
    """With `face_down`, how many cards on top of each column are dealt face up."""

    def __post_init__(self) -> None:
        require_build("The build of Columns", self.build)
        require_build("The runs of Columns", self.runs)
        require_one_of("The empty of Columns", self.empty, *_FILLS)
        require_one_of("The face_down of Columns", self.face_down, False, True)

    @cached_property
    def _may_follow(self) -> dict[Card, tuple[Card, ...]]:
        return followers(self.build) if self.build else {}

    @cached_property
    def _moves_with(self) -> dict[Card, tuple[Card, ...]]:
        return followers(self.runs) if self.runs else {}

    def _places(self) -> Iterable[Place]:
        mark = "K" if self.empty == "king" else ""
        span = 2.7 if self.build else 1 + 0.26 * (max(self.sizes) - 1)
        return [
            Place(f"t{i + 1}", self.x + i, self.y, fan="down", span=span, mark=mark)
            for i in range(len(self.sizes))
        ]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        piles = super()._deal(cards)
        for row in range(1, max(self.sizes) + 1):
            for pile, size in zip(self.piles, self.sizes, strict=True):
                if row <= size:
                    card = next(cards)
                    hidden = self.face_down and row <= size - self.face_up
                    piles[pile].append(card.down if hidden else card)
        return piles

    def _offers(self, state: State) -> Iterable[Offer]:
        offers = self._top_cards(state)
        if moves_with := self._moves_with:
            for card, pile, count in offers.copy():
                cards = state._piles[pile]
                while count < len(cards) and card in moves_with.get(cards[-1 - count], ()):
                    count += 1
                    card = cards[-count]
                    offers.append((card, pile, count))
        return offers

    def _wants(self, cards: Pile) -> Sequence[Card]:
        return self._may_follow.get(cards[-1], ()) if cards else _FILLS[self.empty]

    def _settle(self, state: State, source: str) -> State:
        return self._turn_top_up(state, source)

    def _why_stuck(self, state: State, pile: str) -> str:
        if self.runs == Build("any"):
            return tr("That card is still covered.")
        if self.runs and self.runs.suit == "same":
            return tr("Only cards that form a run in one suit move together.")
        if self.runs:
            return tr("Only cards that form a run move together.")
        return tr("Only a column's top card can be moved.")

    def _why_unwanted(self, cards: Pile) -> str:
        if cards and self.build:
            return explain(self.build)
        if not cards and self.empty == "king":
            return tr("Only a king can fill an empty column.")
        return super()._why_unwanted(cards)


@dataclass(frozen=True)
class Slots(Block):
    """Single cards `t1`, `t2`, ... in overlapping rows, each row a list of x positions.

    A card is covered by those of the next row that lie less than a card's width to its side.
    """

    rows: Sequence[Sequence[float]]
    _: KW_ONLY
    face_down: bool = True
    """Deal covered cards face down."""

    @cached_property
    def _spots(self) -> dict[str, tuple[float, int]]:
        spots = [(x, row) for row, xs in enumerate(self.rows) for x in xs]
        return {f"t{number}": spot for number, spot in enumerate(spots, 1)}

    @cached_property
    def covers(self) -> dict[str, tuple[str, ...]]:
        """For each pile, those that lie over it."""
        return {
            pile: tuple(
                other
                for other, (other_x, other_row) in self._spots.items()
                if other_row == row + 1 and abs(other_x - x) < 1
            )
            for pile, (x, row) in self._spots.items()
        }

    @cached_property
    def _covered(self) -> dict[str, list[str]]:
        return {pile: [p for p in self.piles if pile in self.covers[p]] for pile in self.piles}

    def is_free(self, state: State, pile: str) -> bool:
        """Whether no card lies over a pile."""
        return not any(map(state._piles.__getitem__, self.covers[pile]))

    def _places(self) -> Iterable[Place]:
        return [
            Place(pile, self.x + x, self.y + row * 0.46, outline=False)
            for pile, (x, row) in self._spots.items()
        ]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {
            pile: [next(cards).down if self.face_down and covers else next(cards)]
            for pile, covers in self.covers.items()
        }

    def _offers(self, state: State) -> Iterable[Offer]:
        return [
            offer
            for offer in self._top_cards(state)
            if offer[0].face_up and self.is_free(state, offer[1])
        ]

    def _settle(self, state: State, source: str) -> State:
        if not self.face_down:
            return state
        freed = [pile for pile in self._covered[source] if self.is_free(state, pile)]
        return state.with_piles({pile: [card.up for card in state[pile]] for pile in freed})

    def _why_stuck(self, state: State, pile: str) -> str:
        return tr("That card is still covered.")
