"""Learns how a game works by watching a few deals: its tricks, trumps and playable ranks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from cardtable.api import SUITS, Card, Game, Move, State

_SURE = 0.9
_MANY_MOVES = 30


def height(card: Card) -> int:
    """Return a card's rank with aces high and jokers higher."""
    return card.rank if card.rank > 1 else 15 - card.rank


@dataclass
class GameProfile:
    game: Game
    hands: dict[int, str] = field(default_factory=dict)
    suits_matter: bool = False
    """Of two cards of one rank, one could be played and the other not."""
    has_exchanges: bool = False
    """A card that is dropped on another takes that one back."""
    has_options: bool = False
    """A button was offered beside the cards."""
    _tries: int = 0
    _fitted: Counter[int] = field(default_factory=Counter)
    _led_to: Counter[tuple[int, bool]] = field(default_factory=Counter)
    _last: tuple[int, Move] | None = None
    _plays: list[list[tuple[State, Card]]] = field(default_factory=list)

    def begin(self, state: State) -> None:
        roles = {name: state.role(name) for name in reversed([*state.piles])}
        self.hands = {r.seat: name for name, r in roles.items() if r.kind == "hand" and r.seat}
        self._last = None
        self._plays.append([])

    def watch(self, state: State, moves: Sequence[Move], move: Move) -> None:
        last, self._last = self._last, (state.turn, move)
        if dropped := next((m for m in moves if m.cards and m.onto), None):
            taken_back = self.game.play(state, dropped)[dropped.source]
            self.has_exchanges = self.has_exchanges or dropped.onto in taken_back
            if self.has_exchanges:
                return
        offered = {card for each in moves for card in each.cards}
        buttons = sum(bool(each.label or not each.cards) for each in moves)
        self.has_options = self.has_options or 0 < buttons < len(moves)
        if last and last[0] != state.turn and last[1].cards:
            self._led_to[last[1].cards[0].rank, bool(offered)] += 1
        if len(move.cards) == 1 and not move.secret:
            self._plays[-1].append((state, move.cards[0]))
        name = self.hands.get(state.turn, "")
        if (hand := state.piles.get(name)) and (offered or len(moves) == 1):
            ranks = {card.rank for card in offered}
            self.suits_matter |= any(c.rank in ranks and c not in offered for c in hand)
            if len(moves) < _MANY_MOVES:
                self._try_every_rank(state, name)

    def _try_every_rank(self, state: State, hand: str) -> None:
        """Note which ranks are playable here.

        One hand holds them all, so that all are judged in the same positions.
        """
        self._tries += 1
        cards = [
            alike[(self._tries // 3 + n) % len(alike)] for n, alike in enumerate(self._by_rank)
        ]
        # Rules need not cope with a hand that no deal could lead to.
        with suppress(Exception):
            moves = self.game.moves(state.with_piles({hand: cards}))
            self._fitted.update({card.rank for move in moves for card in move.cards})

    @cached_property
    def _by_rank(self) -> list[list[Card]]:
        alike = [[card for card in self.game.pack() if card.rank == rank] for rank in range(14)]
        return list(filter(None, alike))

    @cached_property
    def fits(self) -> list[float]:
        """Return how often each rank was playable, scaled so that the easiest has 1."""
        if self.has_tricks:
            return [1.0] * 14
        most = max(self._fitted.values(), default=1)
        return [self._fitted[rank] / most for rank in range(14)]

    @cached_property
    def stops(self) -> list[float]:
        """Return how often the next seat had no card to answer each rank with."""
        counts = [(self._led_to[rank, False], self._led_to[rank, True]) for rank in range(14)]
        return [stuck / (stuck + free + 1) for stuck, free in counts]

    @cached_property
    def _rounds(self) -> list[tuple[State, list[Card], Card | None]]:
        """List each round of cards, with the card whose player began the next round."""
        seats, rounds = self.game.seats(), []
        for plays in self._plays:
            groups = [plays[first : first + seats] for first in range(0, len(plays), seats)]
            for group, following in pairwise(groups):
                cards = {state.turn: card for state, card in group}
                taker = cards.get(following[0][0].turn) if len(cards) == seats else None
                rounds.append((group[0][0], [*cards.values()], taker))
        return rounds

    @cached_property
    def has_tricks(self) -> bool:
        """Return whether the lead changes hands, and goes to whoever played a suit's best card."""
        explained = moved = 0
        for _, cards, taker in self._rounds:
            if taker:
                rivals = [card for card in cards if card.suit == taker.suit]
                # A pack of 32 or 40 often ranks its tens or threes just under the ace.
                explained += taker is max(rivals, key=height) or taker.rank in (3, 10)
                moved += taker is not cards[0]
        return explained > _SURE * len(self._rounds) and 5 * moved > len(self._rounds)

    @cached_property
    def _trump_sign(self) -> tuple[str, str] | None:
        """Find where the trump suit is shown: a fixed suit, a key of the data, or a pile."""
        ruffs = [(s, t.suit) for s, cards, t in self._rounds if t and t.suit != cards[0].suit]
        if not ruffs:
            return None
        signs = [("suit", suit) for suit in SUITS]
        signs += [("data", key) for key in ruffs[0][0].data if not key.startswith("#")]
        signs += [("pile", name) for name in ruffs[0][0].piles]
        hits = {sign: sum(_suit_at(state, sign) == suit for state, suit in ruffs) for sign in signs}
        best = max(signs, key=hits.__getitem__)
        return best if 3 * hits[best] > 2 * len(ruffs) else None

    def trumps(self, state: State) -> object:
        return self._trump_sign and _suit_at(state, self._trump_sign)


def _suit_at(state: State, sign: tuple[str, str]) -> object:
    kind, name = sign
    if kind == "suit":
        return name
    shown = state.data.get(name) if kind == "data" else next(iter(state[name]), None)
    return shown.suit if isinstance(shown, Card) and shown.face_up else shown
