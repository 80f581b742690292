"""Kolmonen's rules.

A state's data are `swapping`, true until the last seat is ready, and `direction`, which is 1
while play goes toward higher seats and -1 otherwise.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from cardtable.api import Card, Move, State

MOST_SEATS = 6
HAND_SIZE = 3
FULL_SET = 4
JOKER_RANK, ACE, TWO, THREE, TEN = 0, 1, 2, 3, 10
LOW_TO_HIGH = (*range(THREE, 14), ACE, TWO, JOKER_RANK)
HEIGHT = {rank: height for height, rank in enumerate(LOW_TO_HIGH)}

READY = Move(label="Ready", text="ready")


class Landing(NamedTuple):
    """Cards that have just reached the pile, before the rules answer them."""

    state: State
    cards: tuple[Card, ...]
    fits: bool
    burns: bool


@dataclass(frozen=True)
class Rules:
    seats: int
    clear_threes: bool
    free_pickup: bool

    def deal(self, cards: Sequence[Card]) -> State:
        piles: dict[str, Iterable[Card]] = {}
        layer = HAND_SIZE * self.seats
        for seat in range(1, self.seats + 1):
            own = cards[seat - 1 : 3 * layer : self.seats]
            piles[f"hand{seat}"] = own[2 * HAND_SIZE :]
            piles[f"up{seat}"] = own[HAND_SIZE : 2 * HAND_SIZE]
            piles[f"down{seat}"] = [card.down for card in own[:HAND_SIZE]]
        stock = [card.down for card in reversed(cards[3 * layer :])]
        return State(piles | {"stock": stock, "pile": (), "burnt": ()}, swapping=True, direction=1)

    def is_clear(self, card: Card) -> bool:
        """Whether the next player looks through this card."""
        return card.joker or (self.clear_threes and card.rank == THREE)

    def is_special(self, card: Card) -> bool:
        """Whether this card can be played at any time."""
        return card.rank in (TWO, TEN) or self.is_clear(card)

    def to_beat(self, pile: Sequence[Card]) -> Card | None:
        """The card that must be equalled or beaten, or None when anything goes."""
        for card in reversed(pile):
            if not self.is_clear(card):
                return None if card.rank == TWO else card
        return None

    def fits(self, card: Card, to_beat: Card | None) -> bool:
        return to_beat is None or HEIGHT[card.rank] >= HEIGHT[to_beat.rank] or self.is_special(card)

    def moves(self, state: State) -> list[Move]:
        if state.data["swapping"]:
            return [*_swaps(state), READY]
        source, pile = playing_from(state), state["pile"]
        if source.startswith("down"):
            places = range(len(state[source]))
            moves = [Move(source, "pile", position=i, text=f"blind {i + 1}") for i in places]
        else:
            to_beat = self.to_beat(pile)
            moves = list(_plays(source, [c for c in state[source] if self.fits(c, to_beat)]))
        if pile and (self.free_pickup or not moves):
            hand = f"hand{state.turn}"
            moves.append(Move("pile", hand, len(pile), label="Take the pile", text="take"))
        return moves

    def play(self, state: State, move: Move) -> State:
        if move.target == "pile":
            return self._answer(self.land(state, move))
        if move.source == "pile":
            return self._take(state)
        if move.onto:
            return _swap(state, move, move.onto)
        if state.turn < self.seats:
            return state.with_turn(state.turn + 1)
        return state.with_turn(self._starter(state)).with_data(swapping=False)

    def land(self, state: State, move: Move) -> Landing:
        """The first half of a move to the pile."""
        if move.position is None:
            cards = move.cards
            landed = state.pick(move.source, "pile", cards)
        else:
            rest = list(state[move.source])
            cards = (rest.pop(move.position).up,)
            landed = state.with_piles({move.source: rest, "pile": state["pile"] + cards})
        fits = self.fits(cards[0], self.to_beat(state["pile"]))
        return Landing(landed, cards, fits, fits and _burns(landed["pile"]))

    def next_seat(self, state: State) -> int:
        direction: int = state.data["direction"]
        return (state.turn - 1 + direction) % self.seats + 1

    def _answer(self, landing: Landing) -> State:
        state = landing.state
        if not landing.fits:
            return self._take(state)
        if landing.burns:
            state = state.move("pile", "burnt", len(state["pile"]))
        if reverses(landing.cards):
            state = state.with_data(direction=-state.data["direction"])
        if count := cards_to_draw(state):
            state = state.draw("stock", f"hand{state.turn}", count)
        if landing.burns or is_out(state):
            return state
        return state.with_turn(self.next_seat(state))

    def _take(self, state: State) -> State:
        taken = state.move("pile", f"hand{state.turn}", len(state["pile"]))
        return taken.with_turn(self.next_seat(state))

    def _starter(self, state: State) -> int:
        return min(
            (HEIGHT[card.rank], kind == "hand", seat)
            for seat in range(1, self.seats + 1)
            for kind in ("up", "hand")
            for card in state[f"{kind}{seat}"]
        )[-1]


def playing_from(state: State) -> str:
    """The pile that the seat to move must play from."""
    hand, up = f"hand{state.turn}", f"up{state.turn}"
    return hand if state[hand] else up if state[up] else f"down{state.turn}"


def is_out(state: State) -> bool:
    """Whether the seat to move has no cards. The turn stays with a winner."""
    return not state[playing_from(state)]


def cards_to_draw(state: State) -> int:
    return max(0, min(HAND_SIZE - len(state[f"hand{state.turn}"]), len(state["stock"])))


def reverses(cards: Sequence[Card]) -> bool:
    return cards[0].joker and len(cards) % 2 == 1


def _burns(pile: Sequence[Card]) -> bool:
    rank = pile[-1].rank
    return rank == TEN or [card.rank for card in pile[-FULL_SET:]] == [rank] * FULL_SET


def _in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (HEIGHT[card.rank], card.suit))


def _plays(source: str, cards: Iterable[Card]) -> Iterator[Move]:
    by_rank: dict[int, list[Card]] = {}
    for card in _in_order(cards):
        by_rank.setdefault(card.rank, []).append(card)
    for alike in by_rank.values():
        for count in range(1, len(alike) + 1):
            # The two jokers are one and the same card, so their sets repeat.
            for chosen in dict.fromkeys(combinations(alike, count)):
                text = " ".join(["play", *[card.code for card in chosen]])
                yield Move(source, "pile", cards=chosen, text=text)


def _swaps(state: State) -> Iterator[Move]:
    hand, up = f"hand{state.turn}", f"up{state.turn}"
    for held in dict.fromkeys(state[hand]):
        for shown in dict.fromkeys(state[up]):
            yield Move(hand, up, cards=(held,), onto=shown, text=f"swap {held.code} {shown.code}")


def _swap(state: State, move: Move, shown: Card) -> State:
    hand, up, held = list(state[move.source]), list(state[move.target]), move.cards[0]
    hand[hand.index(held)], up[up.index(shown)] = shown, held
    return state.with_piles({move.source: hand, move.target: up})
