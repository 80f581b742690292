"""Whether a patience can be won, with every card known."""

from collections.abc import Callable

from cardtable.api import Game, Solution, State


def solve(game: Game, state: State, stop: Callable[[], bool]) -> Solution:
    if game.won(state):
        return Solution("winnable")
    return game.solve(state, stop) or plain_solve(game, state, stop)


def plain_solve(game: Game, state: State, stop: Callable[[], bool]) -> Solution:
    return Solution("unknown")
