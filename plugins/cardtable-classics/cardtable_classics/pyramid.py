"""Pyramid."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import permutations

from cardtable.api import (
    Block,
    Card,
    Move,
    Option,
    Patience,
    Place,
    Slots,
    State,
    Stock,
    Waste,
    tr,
)
from cardtable_classics.texts import HELP, TRANSLATIONS

PYRAMID = Slots([[(6 - row) / 2 + i for i in range(row + 1)] for row in range(7)], face_down=False)
PAIR = 13


class Pyramid(Patience):
    id = "pyramid"
    title = "Pyramid"
    summary = "Take the pyramid apart in pairs that add up to thirteen."
    tip = (
        "Click a free card, or drag it onto another, to remove a pair that adds up to 13. "
        "A jack counts 11, a queen 12, and a king goes alone."
    )
    help = HELP / "pyramid.md"
    translations = TRANSLATIONS
    family = "Pairs"
    minutes = 5
    options = (
        Option(
            "redeals",
            (2, 1, 0),
            "Passes through the stock",
            names={2: "Three", 1: "Two", 0: "One"},
        ),
    )

    def blocks(self) -> Iterable[Block]:
        return [PYRAMID, Stock(x=-0.5, redeals=self.option("redeals")), Waste(x=0.6, shown=1)]

    def deal(self, cards: Sequence[Card]) -> State:
        return super().deal(cards).with_piles({"discard": ()})

    def moves(self, state: State) -> Iterable[Move]:
        ranks = {pile: state[pile][-1].rank for pile in _free_piles(state)}
        yield from (Move(pile, "discard") for pile, rank in ranks.items() if rank == PAIR)
        yield from (Move(a, b) for a, b in permutations(ranks, 2) if ranks[a] + ranks[b] == PAIR)
        yield from super().moves(state)

    def play(self, state: State, move: Move) -> State:
        if "stock" in (move.source, move.target):
            return super().play(state, move)
        if move.target != "discard":
            state = state.move(move.target, "discard")
        return state.move(move.source, "discard")

    def refusal(self, state: State, move: Move) -> str:
        free = _free_piles(state)
        if move.source == "discard":
            return tr("Cards that were removed do not come back.")
        if move.source not in free or move.count > 1:
            return super().refusal(state, move)
        if move.target == "discard":
            return tr("Only a king is removed alone.")
        if move.target in PYRAMID.piles and state[move.target] and move.target not in free:
            return tr("That card is still covered.")
        missing = PAIR - state[move.source][-1].rank
        if not missing:
            return tr("A king is removed alone.")
        return tr("A pair adds up to 13, so this card needs a free card worth {n}.", n=missing)

    def layout(self, viewer: int) -> Iterable[Place]:
        return [*super().layout(viewer), Place("discard", 6.5, 0, label=tr("removed cards"))]

    def key(self, state: State) -> Hashable:
        return super().key(state.with_piles({"discard": ()}))


def _free_piles(state: State) -> list[str]:
    free = [pile for pile in PYRAMID.piles if state[pile] and PYRAMID.is_free(state, pile)]
    return [*free, "waste"] if state["waste"] else free
