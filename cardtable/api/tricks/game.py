"""The class that a trick game derives from."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import Any, final

from cardtable.api.cards import SUITS, Card
from cardtable.api.game import Game
from cardtable.api.goal import Goal, Standing
from cardtable.api.layout import Figure, Place
from cardtable.api.moves import Moment, Move
from cardtable.api.state import State
from cardtable.api.tricks import play, words
from cardtable.api.tricks.layout import places
from cardtable.api.tricks.rules import Tally, TrickRules

_SUITS_IN_HAND = "CDSH"
"""In this order, black and red suits alternate in a hand."""


class Tricks(Game):
    """A deal, perhaps a pass and a round of bids, and tricks until the hands are empty.

    Only `rules` has to be written. Most games also have their own `score_tally` and `match_goal`.
    """

    family = "Tricks"
    minutes = 20

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "deal" in vars(cls):
            raise TypeError("A trick game changes its deal in deal_in_match(cards, standing)")

    @abstractmethod
    def rules(self) -> TrickRules: ...

    def bids(self, state: State) -> Iterable[int]:
        """Return what the seat to move may bid."""
        return range(len(state[f"hand{state.turn}"]) + 1)

    def score_tally(self, tally: Tally) -> Sequence[int]:
        """Return each seat's score for a finished deal.

        By default its team's points, or else tricks.
        """
        counts = tally.points if self._rules.points else tally.tricks
        teams = {seat: team for team in self.seat_teams() for seat in team}
        return [sum(counts[member - 1] for member in teams[seat]) for seat in sorted(teams)]

    @cached_property
    def _rules(self) -> TrickRules:
        return self.rules()

    def seats(self) -> int:
        return 4

    def match_goal(self) -> Goal | None:
        return Goal(deals=len(self._rules.hand_sizes) or self.seats())

    def pack(self) -> Sequence[Card]:
        return tuple(self._rules.strength)

    @final
    def deal(self, cards: Sequence[Card]) -> State:
        return self.deal_in_match(cards, Standing.start(self.seats()))

    def deal_in_match(self, cards: Sequence[Card], standing: Standing) -> State:
        return play.deal(self._rules, self.seats(), cards, standing)

    def moves(self, state: State) -> Iterable[Move]:
        phase, seat, rules = state.data["phase"], state.turn, self._rules
        if phase == "play":
            return [_card_move(seat, card) for card in self._sorted(play.playable(rules, state))]
        if phase == "bid":
            return [Move(label=str(n), data=n, text=f"bid {n}") for n in self.bids(state)]
        hand, label = f"hand{seat}", words.pass_label(state)
        return [
            Move(hand, f"passed{seat}", cards=cards, label=label, secret=True, text=_text(cards))
            for cards in combinations(self._sorted(state[hand]), rules.pass_size)
        ]

    def play(self, state: State, move: Move) -> State:
        phase, rules = state.data["phase"], self._rules
        if phase == "play":
            state = play.lay(rules, state, move.cards[0])
            return play.gather(rules, state) if play.is_complete(state) else state
        if phase == "bid":
            return play.bid(rules, state, int(str(move.data)))
        return [*play.passing(rules, state, move.cards)][-1]

    def won(self, state: State) -> bool:
        return bool(state.data["phase"] == "over")

    def seat_scores(self, state: State) -> Sequence[int]:
        data = state.data
        if data["phase"] != "over":
            return list(data["points"])
        return self.score_tally(Tally(data["bids"], data["tricks"], data["points"], data["totals"]))

    def refusal(self, state: State, move: Move) -> str:
        return words.refusal(self._rules, state, move) or super().refusal(state, move)

    def layout(self, viewer: int) -> Iterable[Place]:
        return places(self._rules, self.seats(), viewer)

    def hand_groups(self, state: State, pile: str) -> Iterable[Sequence[Card]]:
        """Group a hand by suit. Cards from a pass stand apart until the seat has played."""
        received = play.just_received(self._rules, state, state.role(pile).seat or state.turn)
        hand = [card for card in state[pile] if card not in received]
        suits = [self._sorted([c for c in hand if c.suit == suit]) for suit in _SUITS_IN_HAND]
        return [*suits, self._sorted(received)]

    def moments(self, state: State, move: Move) -> Iterable[Moment]:
        phase, rules = state.data["phase"], self._rules
        if phase == "pass":
            return [Moment(step) for step in play.passing(rules, state, move.cards)][:-1]
        if phase == "play" and play.is_complete(laid := play.lay(rules, state, move.cards[0])):
            winning = f"trick{play.taker(rules, laid)}"
            return [Moment(laid, words.caption(rules, laid), pile=winning)]
        return ()

    def describe(self, state: State, move: Move) -> str:
        return words.log_line(self._rules, state, move)

    def turn_prompt(self, state: State) -> str:
        return words.prompt(self._rules, state)

    def why_first(self, state: State) -> str:
        return words.why_first(self._rules, state)

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        return words.figures(self._rules, state)

    def seat_figures(self, state: State, seat: int, viewer: int) -> Iterable[Figure]:
        return words.seat_figures(self._rules, state, seat)

    def _sorted(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self._order.__getitem__)

    @cached_property
    def _order(self) -> dict[Card, tuple[int, int]]:
        return {card: (SUITS.index(card.suit), n) for card, n in self._rules.strength.items()}


@cache
def _card_move(seat: int, card: Card) -> Move:
    return Move(f"hand{seat}", f"trick{seat}", cards=(card,), text=f"play {card}")


def _text(passed: Sequence[Card]) -> str:
    return " ".join(["pass", *[card.code for card in passed]])
