"""Rates moves by heuristics for whole families of games. Each reads only what the mover sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from cardtable.api import SUITS, Card, Move, State
from cardtable.search.seats.game_profile import GameProfile, height
from cardtable.search.seats.playout import Played

Keenness = Callable[[Card], float]
"""A keenness rates how much the seat to move wants to play a card."""
Style = Callable[[GameProfile, State, Sequence[Card], Played], Keenness]

ALWAYS = 0.97
"""A card that fits this often is as good as wild."""
_FIRST, _LAST = 1000.0, -1000.0


def anyhow(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return lambda card: 0


def lowest(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return lambda card: -height(card)


def highest(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    return height


def thrifty(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """Shed cards that seldom fit, from long suits first, and keep those that always fit."""
    fits, stops = profile.fits, profile.stops
    if not profile.suits_matter:
        return lambda card: stops[card.rank] - 50 * fits[card.rank]
    suits = [card.suit for card in hand]
    return lambda card: suits.count(card.suit) + stops[card.rank] - 10 * fits[card.rank]


def collecting(
    profile: GameProfile, state: State, hand: Sequence[Card], played: Played
) -> Keenness:
    """Keep the cards that go together in sets and runs."""
    return lambda card: card.rank / 4 - 3 * _kinship(card, hand)


def ducking(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """Prefer the highest card that loses the trick."""
    trick, trumps = _trick(profile, state, hand, played), profile.trumps(state)
    if not trick:
        return lambda card: -height(card)
    best = _best(trick, trumps)[1]
    way = 1 if len(trick) == profile.game.seats() - 1 else -1
    return lambda card: way * height(card) if _beats(card, best, trumps) else 50 + height(card)


def grabbing(profile: GameProfile, state: State, hand: Sequence[Card], played: Played) -> Keenness:
    """Prefer the lowest card that wins the trick, unless a partner is winning it."""
    trick, trumps = _trick(profile, state, hand, played), profile.trumps(state)

    def low(card: Card) -> float:
        return -height(card) - 20 * (card.suit == trumps)

    if not trick:
        return lambda card: height(card) if height(card) > 12 else low(card)
    taker, best = _best(trick, trumps)
    if any(taker in team and state.turn in team for team in profile.game.seat_teams()):
        return low
    is_last = len(trick) == profile.game.seats() - 1

    def keenness(card: Card) -> float:
        if not _beats(card, best, trumps):
            return low(card)
        return 50 + (low(card) if is_last or card.suit != trick[0][1].suit else height(card))

    return keenness


@dataclass(frozen=True)
class Heuristic:
    """Rates every kind of move, given a style of choosing cards."""

    profile: GameProfile
    style: Style
    buttons_first: bool = False

    def __call__(self, state: State, moves: Sequence[Move], played: Played) -> list[float]:
        profile = self.profile
        hand = state.piles.get(profile.hands.get(state.turn, ""), ())
        keen, ratings = self.style(profile, state, hand, played), []
        for move in moves:
            cards = move.cards
            if not cards:
                rating = self._button(state, move, hand) + (_FIRST if self.buttons_first else _LAST)
            elif move.onto and profile.has_exchanges:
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
        """Rate a play of several cards.

        More is better, except for wild cards, which are worth a turn each.
        """
        if self.style is anyhow:
            return 0
        if self.style in (ducking, grabbing):  # In a trick game, this is a pass.
            return sum(map(height, cards)) * (1 if self.style is ducking else -1)
        is_wild = self.style is thrifty and self.profile.fits[cards[0].rank] > ALWAYS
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
            trumps = self.profile.trumps(state)
            power = sum([(height(c) - 2) ** 3 + 500 * (c.suit == trumps) for c in hand]) / 12**3
            return -abs(int(bid) - (2.7 if trumps else 3.4) * power / self.profile.game.seats())
        return 0


def _kinship(card: Card, hand: Sequence[Card]) -> int:
    """Score how well a card goes with a hand.

    Each card of its rank, or next to it in its suit, counts 2. Each that is two ranks away in its
    suit counts 1.
    """
    kin = 0
    for other in hand:
        gap = abs(other.rank - card.rank)
        if other.suit != card.suit:
            kin += 2 * (gap == 0)
        elif 0 < gap < 3:
            kin += 3 - gap
    return kin


def _trick(
    profile: GameProfile, state: State, hand: Sequence[Card], played: Played
) -> list[tuple[int, Card]]:
    """Return the current trick. The seats that have played to it hold one card fewer."""
    count = sum([len(state[name]) < len(hand) for name in profile.hands.values()])
    latest = played[len(played) - count :]
    return [(seat, move.cards[0]) for seat, move in latest if len(move.cards) == 1]


def _best(trick: Sequence[tuple[int, Card]], trumps: object) -> tuple[int, Card]:
    best = trick[0]
    for play in trick:
        best = play if _beats(play[1], best[1], trumps) else best
    return best


def _beats(card: Card, best: Card, trumps: object) -> bool:
    return height(card) > height(best) if card.suit == best.suit else card.suit == trumps
