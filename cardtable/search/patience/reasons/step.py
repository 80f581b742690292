"""Read the facts about one move of a plan from the positions around it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from cardtable.api import Card, Game, Move, State
from cardtable.api.patience.game import spec_of
from cardtable.api.patience.goals import progress
from cardtable.api.patience.spec import Group
from cardtable.search.patience.unseen import Hidden, disturbs, shuffles


@dataclass(frozen=True)
class Step:
    game: Game
    hidden: Hidden
    before: State
    move: Move
    after: State

    @cached_property
    def card(self) -> Card | None:
        """The lowest of the cards that move, if the move simply takes face-up cards off a pile."""
        move, piles = self.move, self.before.piles
        if move.cards or move.position is not None or len(piles.get(move.source, ())) < move.count:
            return None
        card = piles[move.source][-move.count]
        return card if card.face_up and not self.turns_stock else None

    @property
    def lands(self) -> bool:
        """Whether the cards end up on top of the move's target, and not as one of a pair."""
        target = self.after.piles.get(self.move.target, ())
        return target[-self.move.count :][:1] == (self.card,) and not self.partner

    @cached_property
    def partner(self) -> Card | None:
        """The card that leaves the table together with the one that moves."""
        move, spec = self.move, spec_of(self.game)
        if not self.card:
            return None
        if spec and spec.pairs and (move.target, move.count) == (spec.pairs.to, 2):
            return self.before.top(move.source)
        before, after = self.before.piles.get(move.target), self.after.piles.get(move.target)
        leaves = before and before[-1].face_up and after == before[:-1]
        return before[-1] if before and leaves else None

    @property
    def onto(self) -> Card | None:
        """The face-up card on which the cards land."""
        top = self.before.top(self.move.target) if self.lands else None
        return top if top and top.face_up else None

    @property
    def source_kind(self) -> str:
        return self.before.role(self.move.source).kind

    @property
    def target_kind(self) -> str:
        return self.before.role(self.move.target).kind

    @property
    def turns_stock(self) -> bool:
        return "stock" in (self.source_kind, self.target_kind)

    @cached_property
    def shows(self) -> bool:
        """Whether the position after the move depends on an unseen card."""
        return disturbs(self.hidden, self.before, self.after) or shuffles(self.before, self.after)

    @property
    def turned_up(self) -> int:
        """How many hidden cards turn up, not counting those of the stock."""
        return max(0, -self.rise(_hidden_cards)) if self.shows else 0

    @property
    def sent_home(self) -> int:
        return self.rise(lambda state: count_cards(state, "foundation"))

    @property
    def goes_home(self) -> bool:
        """Whether the move takes one card from elsewhere to a foundation."""
        is_single = self.card is not None and self.move.count == 1
        return is_single and self.target_kind == "foundation" and self.source_kind != "foundation"

    @property
    def is_discard(self) -> bool:
        return bool(self.card) and self.move.target == "discard" and self.move.count == 1

    @cached_property
    def columns(self) -> list[str]:
        """The columns that are worth emptying, because a card can start them again."""
        if spec := spec_of(self.game):
            groups = spec.of_kind("column")
            return [pile for group in groups if group.starts for pile in group.piles]
        return [pile for pile in self.before.piles if self.before.role(pile).kind == "column"]

    def spaces(self, state: State) -> int:
        return sum(not state[column] for column in self.columns)

    @property
    def refills_column(self) -> bool:
        """Whether the move empties a column that the rules fill again at once."""
        source = self.move.source
        leaves = self.card and source in self.columns
        return bool(leaves and len(self.before[source]) == self.move.count and self.after[source])

    @property
    def joins_suit(self) -> bool:
        """In a game of whole suits, whether a run moves onto the next card of its own suit."""
        spec, card = spec_of(self.game), self.card
        groups = spec.groups if spec else ()
        if not (card and self.onto and any(g.takes == "suit" or g.goal == "suits" for g in groups)):
            return False
        below = self.before[self.move.source][: -self.move.count][-1:]
        wanted = (card.suit, card.rank + 1, True)
        left, reached = (
            [(each.suit, each.rank, each.face_up) for each in cards]
            for cards in (below, [self.onto])
        )
        return wanted in reached and wanted not in left

    @property
    def finds_its_place(self) -> bool:
        """Whether a card reaches its place in a row, or on a foundation dealt at random."""
        group = self.group_of(self.move.target)
        if not (group and self.lands and (group.goal == "rows" or group.fit == "rooted")):
            return False
        return self.rise(lambda state: progress(group, state)) > 0

    @property
    def uncovered(self) -> Card | None:
        """The face-up card that comes to the top of the move's source."""
        if not self.card:
            return None
        left = self.before[self.move.source][: -self.move.count]
        is_left = left and self.after[self.move.source] == left
        return left[-1] if is_left and left[-1].face_up else None

    def covered_slots(self) -> list[tuple[Card, list[Card]]]:
        """Return each face-up card that the move took a cover from, with the covers left on it."""
        spec, before, after = spec_of(self.game), self.before, self.after
        return [
            (after[pile][-1], [after[cover][-1] for cover in covers if after[cover]])
            for group in (spec.groups if spec else ())
            for pile, covers in zip(group.piles, group.covers, strict=False)
            if any(before[cover] and not after[cover] for cover in covers)
            and after[pile]
            and before[pile][-1].face_up
        ]

    @cached_property
    def opened_moves(self) -> list[Move]:
        """The moves of cards that are legal only after this one. An unseen card leaves none."""
        if self.shows:
            return []
        legal = set(self.game.legal_moves(self.before))
        changed = (self.move.source, self.move.target)
        return [
            move
            for move in self.game.legal_moves(self.after)
            if move.source and (move not in legal or move.source in changed)
        ]

    def group_of(self, pile: str) -> Group | None:
        spec = spec_of(self.game)
        return next((group for group in spec.groups if pile in group.piles), None) if spec else None

    def rise(self, measure: Callable[[State], int]) -> int:
        return measure(self.after) - measure(self.before)


def count_cards(state: State, kind: str) -> int:
    return sum([len(cards) for pile, cards in state.piles.items() if state.role(pile).kind == kind])


def _hidden_cards(state: State) -> int:
    piles = [cards for pile, cards in state.piles.items() if state.role(pile).kind != "stock"]
    return sum([not card.face_up for cards in piles for card in cards])
