"""Rules of thumb that fit whole families of games. Each reads only what the seat to move sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from cardtable.api import SUITS, Card, Move, State
from cardtable.search.seats.game_profile import GameProfile, height
from cardtable.search.seats.playout import Played

Keenness = Callable[[Card], float]
"""How gladly the seat to move parts with a card."""
Style = Callable[[GameProfile, State, Sequence[Card], Played], Keenness]

ALWAYS = 0.97
"""A card that fits this often is as good as wild."""
_FIRST, _LAST = 1000.0, -1000.0


def anyhow(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return lambda card: 0


def lowest(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return lambda card: -height(card)


def highest(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return height


def thrifty(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """Sheds the cards that seldom fit, from its long suits, and keeps those that always do."""
    fits, stops = survey.fits, survey.stops
    if not survey.suits_matter:
        return lambda card: stops[card.rank] - 50 * fits[card.rank]
    suits = [card.suit for card in hand]
    return lambda card: suits.count(card.suit) + stops[card.rank] - 10 * fits[card.rank]


def collecting(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """Keeps the cards that go together in sets and runs."""
    return lambda card: card.rank / 4 - 3 * _kinship(card, hand)


def ducking(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """The highest card that loses the trick."""
    trick, trumps = _trick(survey, state, hand, played), survey.trumps(state)
    if not trick:
        return lambda card: -height(card)
    best = _best(trick, trumps)[1]
    way = 1 if len(trick) == survey.game.seats() - 1 else -1
    return lambda card: way * height(card) if _beats(card, best, trumps) else 50 + height(card)


def grabbing(survey: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """The lowest card that wins the trick, unless a partner is winning it."""
    trick, trumps = _trick(survey, state, hand, played), survey.trumps(state)

    def low(card: Card) -> float:
        return -height(card) - 20 * (card.suit == trumps)

    if not trick:
        return lambda card: height(card) if height(card) > 12 else low(card)
    taker, best = _best(trick, trumps)
    if any(taker in team and state.turn in team for team in survey.game.seat_teams()):
        return low
    is_last = len(trick) == survey.game.seats() - 1

    def keenness(card: Card) -> float:
        if not _beats(card, best, trumps):
            return low(card)
        return 50 + (low(card) if is_last or card.suit != trick[0][1].suit else height(card))

    return keenness


@dataclass(frozen=True)
class Heuristic:
    """A style of parting with cards, and what goes with it for every other kind of move."""

    survey: GameProfile
    style: Style
    buttons_first: bool = False

    def __call__(self, state: State, moves: Sequence[Move], played: Played) -> list[float]:
        survey = self.survey
        hand = state.piles.get(survey.hands.get(state.turn, ""), ())
        keen, ratings = self.style(survey, state, hand, played), []
        for move in moves:
            cards = move.cards
            if not cards:
                rating = self._button(state, move, hand) + (_FIRST if self.buttons_first else _LAST)
            elif move.onto and survey.has_exchanges:
                # The better card is laid aside for later.
                gain = keen(move.onto) - keen(cards[0])
                rating = 2 * _FIRST + gain if gain > 0 else 2 * _LAST + gain
            else:
                rating = keen(cards[0]) if len(cards) == 1 else self._several(cards, keen)
                rating += _FIRST if move.label and self.buttons_first else 0
                rating += 0 if move.data is None else self._button(state, move, hand) / 100
            ratings.append(rating)
        return ratings

    def _several(self, cards: Sequence[Card], keen: Keenness) -> float:
        """The more the better, but cards that always fit are worth a turn each."""
        if self.style is anyhow:
            return 0
        if self.style in (ducking, grabbing):  # They are being passed.
            return sum(map(height, cards)) * (1 if self.style is ducking else -1)
        is_wild = self.style is thrifty and self.survey.fits[cards[0].rank] > ALWAYS
        return fsum(map(keen, cards)) / len(cards) + (-0.01 if is_wild else 0.01) * len(cards)

    def _button(self, state: State, move: Move, hand: Sequence[Card]) -> float:
        if self.style is anyhow:
            return 0
        if isinstance(move.data, str) and move.data in tuple(SUITS):
            return sum([card.suit == move.data for card in hand])
        if self.style is collecting and move.source and state.role(move.source).shows_to(0):
            top = state.top(move.source)
            return _kinship(top, hand) - 3.5 if top and top.face_up else 0
        if self.style in (ducking, grabbing) and (bid := move.text.rpartition(" ")[2]).isdecimal():
            trumps = self.survey.trumps(state)
            power = sum([(height(c) - 2) ** 3 + 500 * (c.suit == trumps) for c in hand]) / 12**3
            return -abs(int(bid) - (2.7 if trumps else 3.4) * power / self.survey.game.seats())
        return 0


def _kinship(card: Card, hand: Sequence[Card]) -> int:
    """2 for each card of its rank or next to it in its suit, and 1 for each with a gap between."""
    kin = 0
    for other in hand:
        gap = abs(other.rank - card.rank)
        if other.suit != card.suit:
            kin += 2 * (gap == 0)
        elif 0 < gap < 3:
            kin += 3 - gap
    return kin


def _trick(
    survey: GameProfile, state: State, hand: Sequence[Card], played: Played
) -> list[tuple[int, Card]]:
    """Those who have played to it have a card less."""
    count = sum([len(state[name]) < len(hand) for name in survey.hands.values()])
    latest = played[len(played) - count :]
    return [(seat, move.cards[0]) for seat, move in latest if len(move.cards) == 1]


def _best(trick: Sequence[tuple[int, Card]], trumps: object) -> tuple[int, Card]:
    best = trick[0]
    for play in trick:
        best = play if _beats(play[1], best[1], trumps) else best
    return best


def _beats(card: Card, best: Card, trumps: object) -> bool:
    return height(card) > height(best) if card.suit == best.suit else card.suit == trumps
