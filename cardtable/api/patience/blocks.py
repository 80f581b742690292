"""Groups of piles, each with its place, its share of the deal and its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from cardtable.api.cards import Card, make_pack
from cardtable.api.layout import Place
from cardtable.api.patience.build import ALL_FACES, Build, explain, followers
from cardtable.api.state import State
from cardtable.api.text import tr

Piles = dict[str, list[Card]]
Offer = tuple[Card, str, int]
"""Cards that may leave a pile: the lowest of them, the pile, and how many."""

_ACES = tuple(card for card in make_pack() if card.rank == 1)
_KINGS = tuple(card for card in make_pack() if card.rank == 13)
_UP_IN_SUIT = Build("up", "same")


@dataclass(frozen=True, kw_only=True)
class Block:
    """The part that all blocks share. `x` and `y` are the first pile's place."""

    x: float = 0
    y: float = 0

    @cached_property
    def piles(self) -> tuple[str, ...]:
        return tuple(place.pile for place in self._places())

    def _places(self) -> Iterable[Place]:
        raise NotImplementedError

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {pile: [] for pile in self.piles}

    def _offers(self, state: State) -> Iterable[Offer]:
        return ()

    def _wants(self, state: State, pile: str) -> Sequence[Card]:
        return ()

    def _settle(self, state: State, source: str) -> State:
        """Turn up what was uncovered when cards left one of this block's piles."""
        return state

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        return tr("Cards cannot be taken from there.")

    def _why_unwanted(self, state: State, pile: str) -> str:
        return tr("Cards cannot be put there.")

    def _top_cards(self, state: State) -> list[Offer]:
        return [(cards[-1], pile, 1) for pile in self.piles if (cards := state[pile])]


@dataclass(frozen=True, kw_only=True)
class Stock(Block):
    """The pile `stock`, which gets the cards that are left and turns them to the waste."""

    draw: int = 1
    redeals: int | None = 0
    """None allows any number."""

    def _places(self) -> Iterable[Place]:
        return [Place("stock", self.x, self.y, counted=True)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {"stock": [card.down for card in cards][::-1]}

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        if state[pile]:
            return tr("Cards from the stock go to the waste.")
        return tr("The stock is used up.")


@dataclass(frozen=True, kw_only=True)
class Waste(Block):
    """The pile `waste`. With a `build` it takes cards; without, its top card can be played."""

    build: Build | None = None
    dealt: int = 0
    shown: int = 3

    def _places(self) -> Iterable[Place]:
        span = 1 + 0.3 * (self.shown - 1)
        return [Place("waste", self.x, self.y, fan="right", span=span, shown=self.shown)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {"waste": list(islice(cards, self.dealt))}

    def _offers(self, state: State) -> Iterable[Offer]:
        return () if self.build else self._top_cards(state)

    def _wants(self, state: State, pile: str) -> Sequence[Card]:
        if not self.build:
            return ()
        top = state.top(pile)
        return followers(self.build).get(top, ()) if top else ALL_FACES

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        if self.build:
            return tr("Cards do not come back from the waste.")
        return tr("Only the waste's top card can be played.")

    def _why_unwanted(self, state: State, pile: str) -> str:
        return explain(self.build) if self.build else super()._why_unwanted(state, pile)


@dataclass(frozen=True)
class Foundations(Block):
    """The piles `f1`, `f2`, ... in a row. Each starts with an ace."""

    count: int
    _: KW_ONLY
    build: Build = _UP_IN_SUIT

    def _places(self) -> Iterable[Place]:
        return [Place(f"f{i + 1}", self.x + i, self.y, mark="A") for i in range(self.count)]

    def _wants(self, state: State, pile: str) -> Sequence[Card]:
        cards = state[pile]
        return followers(self.build).get(cards[-1], ()) if cards else _ACES

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        return tr("Cards do not come back from a foundation.")

    def _why_unwanted(self, state: State, pile: str) -> str:
        return explain(self.build) if state[pile] else tr("A foundation starts with an ace.")


@dataclass(frozen=True)
class Columns(Block):
    """The piles `t1`, `t2`, ..., dealt a row at a time to the given sizes."""

    sizes: Sequence[int]
    build: Build | None = None
    _: KW_ONLY
    runs: Build | None = None
    """Cards that lie in this order move as one."""
    empty: Literal["any", "king", "none"] = "any"
    face_down: bool = False
    """Deal all but the top cards face down."""

    def _places(self) -> Iterable[Place]:
        mark = "K" if self.empty == "king" else ""
        span = 3.2 if self.build else 1 + 0.26 * (max(self.sizes) - 1)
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
                    piles[pile].append(card.down if self.face_down and row < size else card)
        return piles

    def _offers(self, state: State) -> Iterable[Offer]:
        offers = self._top_cards(state)
        if self.runs:
            follows = followers(self.runs)
            for pile in self.piles:
                cards = state[pile]
                for count in range(2, len(cards) + 1):
                    if cards[1 - count] not in follows.get(cards[-count], ()):
                        break
                    offers.append((cards[-count], pile, count))
        return offers

    def _wants(self, state: State, pile: str) -> Sequence[Card]:
        cards = state[pile]
        if not cards:
            return {"any": ALL_FACES, "king": _KINGS, "none": ()}[self.empty]
        return followers(self.build).get(cards[-1], ()) if self.build else ()

    def _settle(self, state: State, source: str) -> State:
        cards = state[source]
        if cards and not cards[-1].face_up:
            return state.with_piles({source: (*cards[:-1], cards[-1].up)})
        return state

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        if self.runs:
            return tr("Only cards that form a run move together.")
        return tr("Only a column's top card can be moved.")

    def _why_unwanted(self, state: State, pile: str) -> str:
        if state[pile] and self.build:
            return explain(self.build)
        if not state[pile] and self.empty == "king":
            return tr("Only a king can fill an empty column.")
        return super()._why_unwanted(state, pile)


@dataclass(frozen=True)
class Cells(Block):
    """The piles `c1`, `c2`, ... in a row, each with room for one card."""

    count: int
    _: KW_ONLY
    dealt: bool = False

    def _places(self) -> Iterable[Place]:
        return [Place(f"c{i + 1}", self.x + i, self.y) for i in range(self.count)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {pile: list(islice(cards, int(self.dealt))) for pile in self.piles}

    def _offers(self, state: State) -> Iterable[Offer]:
        return self._top_cards(state)

    def _wants(self, state: State, pile: str) -> Sequence[Card]:
        return () if state[pile] else ALL_FACES

    def _why_unwanted(self, state: State, pile: str) -> str:
        return tr("A cell holds one card.")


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
        return not any(map(state.__getitem__, self.covers[pile]))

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

    def _why_stuck(self, state: State, pile: str, count: int) -> str:
        return tr("That card is still covered.")
