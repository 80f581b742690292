"""Counts the deals that are left in a patience whose stock deals a row at a time."""

import math
from collections.abc import Sequence
from functools import cached_property

from cardtable.api import Move, State
from cardtable.api._shuffle import SEED
from cardtable.engine.game.session import Session


class RowDeals:
    """Finds out from the rules how many cards a deal takes, so that no game need declare it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._counted: tuple[State | None, dict[str, int]] = None, {}

    def left(self) -> dict[str, int]:
        """Return the deals left in each stock that deals rows."""
        session, state = self._session, self._session.state
        if len(session.players) == 1 and self._counted[0] is not state:
            # An empty column may hold up the deal, and then the first row's size still holds.
            sizes = self._first_sizes | self._sizes(state, session.legal_moves)
            left = {stock: math.ceil(len(state[stock]) / size) for stock, size in sizes.items()}
            self._counted = state, left
        return self._counted[1]

    @cached_property
    def _first_sizes(self) -> dict[str, int]:
        opening = self._session.opening
        return self._sizes(opening, self._session.game.legal_moves(opening))

    def _sizes(self, state: State, moves: Sequence[Move]) -> dict[str, int]:
        """Return how many cards each stock would deal now, if they go to several piles."""
        deals = {
            move.source: move
            for move in moves
            if state.role(move.source).kind == "stock" and state.role(move.target).kind != "waste"
        }
        sizes, game = {}, self._session.game
        for stock, move in deals.items():
            before = _with_hidden_cards_sorted(state)
            if move in game.legal_moves(before):
                after = game.play(before, move)
                grown = sum(len(after[pile]) > len(cards) for pile, cards in before.piles.items())
                if grown > 1 and (size := len(before[stock]) - len(after[stock])) > 0:
                    sizes[stock] = size
        return sizes


def _with_hidden_cards_sorted(state: State) -> State:
    """Forget where the face-down cards lie, so that the count cannot give one away."""
    hidden = sorted((c for cards in state.piles.values() for c in cards if not c.face_up), key=str)
    piles = {
        pile: [card if card.face_up else hidden.pop() for card in cards]
        for pile, cards in state.piles.items()
    }
    return state.with_piles(piles).with_data(**{SEED: 0})
