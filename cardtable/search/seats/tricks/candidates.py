"""Describes the trick as a seat sees it, and picks the moves that are worth trying."""

from typing import NamedTuple

from cardtable.api import Card, Move, Tricks, View
from cardtable.api.tricks import play
from cardtable.search.seats.tricks.rewards import Aims

_BIDS_EITHER_WAY = 2


class Forecast(NamedTuple):
    """How the seat fared in the trial deals of a move."""

    tricks: float = 0
    """The mean number of tricks that the seat took."""
    sweeps: float = 0
    """The share of the deals in which the seat took every point."""


class Situation:
    """The trick on the table, as the seat to move sees it."""

    def __init__(self, game: Tricks, view: View, aims: Aims) -> None:
        self.rules, self.state, self.seat, self.aims = game._rules, view.state, view.seat, aims
        self.hand = self.state[f"hand{self.seat}"]
        self.trumps: str = self.state.data["trumps"]
        self.trick = play.trick(self.state)
        self.led = next(iter(self.trick.values()), None)
        self.taker = play.taker(self.rules, self.state) if self.trick else 0
        self.is_last = len(self.trick) == game.seats() - 1
        self.team = next(team for team in game.seat_teams() if self.seat in team)
        others = [f"hand{seat}" for seat in range(1, game.seats() + 1) if seat != self.seat]
        self.out = [*view.unseen, *[c for hand in others for c in self.state[hand] if c.suit]]
        """The cards that another seat may hold."""

    def beats(self, card: Card) -> bool:
        """Return whether a card would be the trick's best so far."""
        return play.taker(self.rules, play.lay(self.rules, self.state, card)) == self.seat

    def higher(self, card: Card) -> list[Card]:
        strength = self.rules.strength
        return [c for c in self.out if c.suit == card.suit and strength[c] > strength[card]]

    def is_ruff(self, card: Card) -> bool:
        return self.led is not None and self.led.suit != card.suit == self.trumps

    def is_on_nil(self, seat: int) -> bool:
        data = self.state.data
        has_nil = self.aims.has_nil and not self.aims.is_exact
        return has_nil and data["bids"][seat - 1] == data["tricks"][seat - 1] == 0


def worth_trying(game: Tricks, view: View, aims: Aims, usual: Move) -> list[Move]:
    phase = view.state.data["phase"]
    if phase == "pass":
        return [move for move in view.moves if {*move.cards} & {*usual.cards}]
    if phase == "bid":
        near = int(str(usual.data))
        return [
            move
            for move in view.moves
            if abs(int(str(move.data)) - near) <= _BIDS_EITHER_WAY
            or (aims.has_nil and not move.data)
        ]
    now = Situation(game, view, aims)
    distinct: dict[object, Move] = {}
    for move in sorted(_fair_to_partner(now, view), key=lambda move: move != usual):
        card = move.cards[0]
        # Cards with none between them that could still count are one choice.
        beats = now.led is not None and now.beats(card)
        distinct.setdefault((card.suit, len(now.higher(card)), beats, now.rules.worth[card]), move)
    return list(distinct.values())


def _fair_to_partner(now: Situation, view: View) -> list[Move]:
    """Leave out moves that trump a partner's winner or fail to cover a partner's nil.

    Trials are too noisy to be trusted with those.
    """
    moves = list(view.moves)
    if now.taker not in now.team or now.is_on_nil(now.seat) or now.aims.avoids:
        return moves
    if now.is_on_nil(now.taker):
        return [move for move in moves if now.beats(move.cards[0])] or moves
    if now.is_last or not now.higher(now.trick[now.taker]):
        return [move for move in moves if not now.is_ruff(move.cards[0])] or moves
    return moves
