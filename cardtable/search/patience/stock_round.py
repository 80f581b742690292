"""Work out what it costs to go once round the stock."""

from typing import NamedTuple

from cardtable.api import Game, State
from cardtable.engine.layout.gestures import stock_move


class Round(NamedTuple):
    states: list[State]
    """These are the start and the position after each draw or redeal."""
    cost: int
    """The score falls by this much on the way."""
    is_free: bool
    """The round ends where it began, and has used up nothing, not even a free pass."""


def round_of_the_stock(game: Game, start: State) -> Round:
    """Draw and redeal until the cards lie as at the start, or the stock allows no more."""
    states = [start]
    for _ in range(sum(map(len, start.piles.values())) + 1):
        if not (move := stock_move(states[-1], game.legal_moves(states[-1]))):
            break
        states.append(game.play(states[-1], move))
        if states[-1].piles == start.piles:
            break
    end = states[-1]
    cost, again = game.score(start) - game.score(end), stock_move(end, game.legal_moves(end))
    # A game may add its counters at the first move, so the positions are compared one draw later.
    is_back = len(states) > 1 and again is not None and game.play(end, again) == states[1]
    return Round(states, cost, is_back and cost <= 0)
