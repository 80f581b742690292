"""A move of a plan, and what can be read from the positions around it."""

from collections.abc import Callable
from dataclasses import dataclass

from cardtable.api import Card, Move, State


@dataclass(frozen=True)
class Step:
    before: State
    move: Move
    after: State

    @property
    def card(self) -> Card | None:
        """The lowest of the cards that move, if the move simply takes face-up cards off a pile."""
        move, piles = self.move, self.before.piles
        if move.cards or move.position is not None or len(piles.get(move.source, ())) < move.count:
            return None
        card = piles[move.source][-move.count]
        return card if card.face_up else None

    @property
    def lands(self) -> bool:
        """Whether the cards end up on top of the move's target."""
        target = self.after.piles.get(self.move.target, ())
        return self.card is not None and target[-self.move.count :][:1] == (self.card,)

    @property
    def partner(self) -> Card | None:
        """The card on the move's target, if it leaves the table with the one that moves."""
        target = self.move.target
        before, after = self.before.piles.get(target, ()), self.after.piles.get(target, ())
        leaves = self.card and before and after == before[:-1]
        return before[-1] if leaves and before[-1].face_up else None

    @property
    def source_kind(self) -> str:
        return self.before.role(self.move.source).kind

    @property
    def target_kind(self) -> str:
        return self.before.role(self.move.target).kind

    @property
    def turns_stock(self) -> bool:
        return "stock" in (self.source_kind, self.target_kind)

    def rise(self, measure: Callable[[State], int]) -> int:
        return measure(self.after) - measure(self.before)
