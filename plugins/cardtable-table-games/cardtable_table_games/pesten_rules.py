"""The rules of Pesten.

The data are the `suit` to follow ("" for any), the cards `owed` for twos and jokers, the
`direction`, and the `phase`: `play`, `drawn` when a card just drawn fits, or `suit` after a jack.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardtable.api import SUITS, Card, Move, State, suit_name, suit_sign, trn
from cardtable_table_games.dealing import by_suit, card_move, deal_hands, hand_of

ACE, TWO, SEVEN, EIGHT, JACK, KING = 1, 2, 7, 8, 11, 13
HAND_SIZE = 7


def penalty(card: Card) -> int:
    return 5 if card.joker else 2 if card.rank == TWO else 0


@dataclass(frozen=True)
class Rules:
    seats: int
    king_again: bool
    plain_finish: bool
    free_draw: bool

    def is_special(self, card: Card) -> bool:
        ranks = (ACE, TWO, SEVEN, EIGHT, JACK, *[KING] * self.king_again)
        return card.joker or card.rank in ranks

    def deal(self, cards: Sequence[Card]) -> State:
        piles = deal_hands(cards, self.seats, HAND_SIZE, "waste")
        state = State(piles, phase="play", owed=0, direction=1).draw("stock", "waste")
        return state.with_data(suit=state["waste"][-1].suit).with_seed(cards)

    def matches(self, state: State, card: Card) -> bool:
        suit, top = state.data["suit"], state["waste"][-1]
        if state.data["owed"]:
            return penalty(card) > 0
        return card.joker or suit in ("", card.suit) or card.rank in (JACK, top.rank)

    def fits(self, state: State, card: Card) -> bool:
        is_last = len(state[hand_of(state)]) == 1
        barred = is_last and self.plain_finish and self.is_special(card)
        return self.matches(state, card) and not barred

    def moves(self, state: State) -> list[Move]:
        phase, hand = state.data["phase"], state[hand_of(state)]
        if phase == "suit":
            return [
                Move(label=f"{suit_sign(s)} {suit_name(s)}", data=s, text=f"suit {s}")
                for s in SUITS
            ]
        if phase == "drawn":
            return [card_move(state, "play", hand[-1], "waste"), Move(label="Keep it", text="pass")]
        fitting = [card for suit in by_suit(hand) for card in suit if self.fits(state, card)]
        plays = [card_move(state, "play", card, "waste") for card in dict.fromkeys(fitting)]
        can_draw = bool(state["stock"]) or len(state["waste"]) > 1
        if plays and not state.data["owed"] and not (can_draw and self.free_draw):
            return plays
        label = trn("Draw {n} card", "Draw {n} cards", state.data["owed"] or 1)
        draw = Move("stock", hand_of(state), label=label, text="draw")
        return [*plays, draw if can_draw else Move(label="Pass")]

    def play(self, state: State, move: Move) -> State:
        if move.cards:
            return self._lay(state, move.cards[0])
        if move.source:
            return self._after_drawing(state, [*self.drawing(state)][-1])
        if move.data:
            return self._move_on(state.with_data(suit=move.data))
        return self._move_on(state.with_data(owed=0))

    def drawing(self, state: State) -> Iterator[State]:
        """Yield each step of a draw. The discards become a new stock when it runs out."""
        hand, wanted = hand_of(state), state.data["owed"] or 1
        if len(state["stock"]) < wanted and len(state["waste"]) > 1:
            if state["stock"]:
                wanted -= len(state["stock"])
                yield (state := state.draw("stock", hand, len(state["stock"])))
            *discards, top = state["waste"]
            yield (state := state.with_piles({"stock": discards, "waste": [top]}).shuffle("stock"))
        yield state.draw("stock", hand, wanted)

    def _after_drawing(self, before: State, state: State) -> State:
        if before.data["owed"]:
            return state.with_data(owed=0)
        if self.fits(state, state[hand_of(state)][-1]):
            return state.with_data(phase="drawn")
        return self._move_on(state)

    def _lay(self, state: State, card: Card) -> State:
        state = state.pick(hand_of(state), "waste", (card,))
        state = state.with_data(
            phase="play", suit=card.suit, owed=state.data["owed"] + penalty(card)
        )
        if not state[hand_of(state)] or self.plays_again(card):
            return state
        if card.rank == JACK:
            return state.with_data(phase="suit")
        if card.rank == ACE:
            state = state.with_data(direction=-state.data["direction"])
        return self._move_on(state, 2 if card.rank == EIGHT else 1)

    def plays_again(self, card: Card) -> bool:
        return card.rank == SEVEN or (card.rank == KING and self.king_again)

    def seat_after(self, state: State, places: int = 1) -> int:
        return int(state.turn - 1 + places * state.data["direction"]) % self.seats + 1

    def _move_on(self, state: State, places: int = 1) -> State:
        return state.with_data(phase="play").with_turn(self.seat_after(state, places))
