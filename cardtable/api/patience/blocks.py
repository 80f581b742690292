"""Groups of piles, each with its place, its share of the deal and its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import islice

from cardtable.api.cards import Card, make_pack
from cardtable.api.layout import Place
from cardtable.api.patience.build import ALL_FACES, Build, explain, followers, require_build
from cardtable.api.patience.memo import Pile
from cardtable.api.state import State
from cardtable.api.text import tr

Piles = dict[str, list[Card]]
Offer = tuple[Card, str, int]
"""Cards that may leave a pile: the lowest of them, the pile, and how many."""

UP_IN_SUIT = Build("up", "same")
_ACES = tuple(card for card in make_pack() if card.rank == 1)


@dataclass(frozen=True, kw_only=True)
class Block:
    """The part that all blocks share. `x` and `y` are the first pile's place."""

    x: float = 0
    y: float = 0

    @cached_property
    def piles(self) -> tuple[str, ...]:
        """The names of the block's piles."""
        return tuple(place.pile for place in self._places())

    def _places(self) -> Iterable[Place]:
        raise NotImplementedError

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {pile: [] for pile in self.piles}

    def _offers(self, state: State) -> Iterable[Offer]:
        return ()

    def _wants(self, cards: Pile) -> Sequence[Card]:
        """What may go on one of this block's piles when it holds these cards."""
        return ()

    def _settle(self, state: State, source: str) -> State:
        """Turn up what was uncovered when cards left one of this block's piles."""
        return state

    def _why_stuck(self, state: State, pile: str) -> str:
        return tr("Cards cannot be taken from there.")

    def _why_unwanted(self, cards: Pile) -> str:
        return tr("Cards cannot be put there.")

    def _turn_top_up(self, state: State, pile: str) -> State:
        cards = state._piles[pile]
        if cards and not cards[-1].face_up:
            return state.with_piles({pile: (*cards[:-1], cards[-1].up)})
        return state

    def _top_cards(self, state: State) -> list[Offer]:
        piles = state._piles
        return [(cards[-1], pile, 1) for pile in self.piles if (cards := piles[pile])]


@dataclass(frozen=True, kw_only=True)
class Stock(Block):
    """The pile `stock`, which gets the cards that are left and turns `draw` of them to the waste.

    In a game with no waste it deals a card on each column instead, as the move `stock-t1`.
    """

    draw: int = 1
    redeals: int | None = 0
    """How often the waste may be turned over as a new stock. None allows any number."""

    def _places(self) -> Iterable[Place]:
        return [Place("stock", self.x, self.y, counted=True)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {"stock": [card.down for card in cards][::-1]}

    def _why_stuck(self, state: State, pile: str) -> str:
        if state[pile]:
            return tr("Cards in the stock must be drawn first.")
        return tr("The stock is used up.")


@dataclass(frozen=True, kw_only=True)
class Waste(Block):
    """The pile `waste`. With a `build` it takes cards; without, its top card can be played."""

    build: Build | None = None
    dealt: int = 0
    """How many cards it starts with."""
    shown: int = 3
    """How many of its top cards are fanned."""

    def __post_init__(self) -> None:
        require_build("The build of a Waste", self.build)

    def _places(self) -> Iterable[Place]:
        span = 1 + 0.3 * (self.shown - 1)
        return [Place("waste", self.x, self.y, fan="right", span=span, shown=self.shown)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {"waste": list(islice(cards, self.dealt))}

    def _offers(self, state: State) -> Iterable[Offer]:
        return () if self.build else self._top_cards(state)

    def _wants(self, cards: Pile) -> Sequence[Card]:
        if not self.build:
            return ()
        return followers(self.build).get(cards[-1], ()) if cards else ALL_FACES

    def _why_stuck(self, state: State, pile: str) -> str:
        if self.build:
            return tr("Cards do not come back from the waste.")
        return tr("Only the waste's top card can be played.")

    def _why_unwanted(self, cards: Pile) -> str:
        return explain(self.build) if self.build else super()._why_unwanted(cards)


@dataclass(frozen=True)
class Foundations(Block):
    """The piles `f1`, `f2`, ... in a row. Each starts with an ace."""

    count: int
    _: KW_ONLY
    build: Build = UP_IN_SUIT
    take_back: bool = False
    """A foundation's top card may go back into play."""

    def __post_init__(self) -> None:
        require_build("The build of Foundations", self.build)

    def _places(self) -> Iterable[Place]:
        return [Place(f"f{i + 1}", self.x + i, self.y, mark="A") for i in range(self.count)]

    def _offers(self, state: State) -> Iterable[Offer]:
        return self._top_cards(state) if self.take_back else ()

    def _wants(self, cards: Pile) -> Sequence[Card]:
        return followers(self.build).get(cards[-1], ()) if cards else _ACES

    def _why_stuck(self, state: State, pile: str) -> str:
        if self.take_back:
            return tr("Only a foundation's top card can be taken back.")
        return tr("Cards do not come back from a foundation.")

    def _why_unwanted(self, cards: Pile) -> str:
        return explain(self.build) if cards else tr("A foundation starts with an ace.")


@dataclass(frozen=True)
class Cells(Block):
    """The piles `c1`, `c2`, ... in a row, each with room for one card."""

    count: int
    _: KW_ONLY
    dealt: bool = False
    """Each starts with a card."""

    def _places(self) -> Iterable[Place]:
        return [Place(f"c{i + 1}", self.x + i, self.y) for i in range(self.count)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        return {pile: list(islice(cards, int(self.dealt))) for pile in self.piles}

    def _offers(self, state: State) -> Iterable[Offer]:
        return self._top_cards(state)

    def _wants(self, cards: Pile) -> Sequence[Card]:
        return () if cards else ALL_FACES

    def _why_unwanted(self, cards: Pile) -> str:
        return tr("A cell holds one card.")


@dataclass(frozen=True)
class Reserve(Block):
    """The pile `reserve`: `size` cards, of which the top one lies face up and can be played."""

    size: int

    def _places(self) -> Iterable[Place]:
        return [Place("reserve", self.x, self.y, counted=True)]

    def _deal(self, cards: Iterator[Card]) -> Piles:
        dealt = [next(cards) for _ in range(self.size)]
        return {"reserve": [card.down for card in dealt[:-1]] + dealt[-1:]}

    def _offers(self, state: State) -> Iterable[Offer]:
        return self._top_cards(state)

    def _settle(self, state: State, source: str) -> State:
        return self._turn_top_up(state, source)
