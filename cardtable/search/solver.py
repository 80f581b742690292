"""Decide whether a patience can be won, with every card known."""

from collections.abc import Callable
from itertools import count

from cardtable.api import Game, Patience, Solution, State
from cardtable.api.traits import own_methods
from cardtable.search.games_own import own_solution
from cardtable.search.patience.compiled.entry import fast_solution
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.frontier import Frontier, Trail, Worth, moves_of
from cardtable.search.patience.plan import shorten
from cardtable.search.search_choice import BlocksAlone, route

# These two limits keep a search within about 350 MB.
MOST_SEEN = 1_000_000
MOST_WAITING = 120_000
OWN_POLL, PLAIN_POLL = 4000, 200
"""A call of `stop` by a game's own solver, or the plain one, counts as this many positions."""


def solve(game: Game, state: State, stop: Callable[[], bool], work: int | None = None) -> Solution:
    """Search until `stop()` is true, or for about `work` positions, the same on any machine."""
    if game.won(state):
        return Solution("winnable")

    def is_over(made: int) -> bool:
        return (work is not None and made >= work) or stop()

    def polled(worth: int) -> Callable[[], bool]:
        made = count(0, worth)
        return lambda: is_over(next(made))

    return (
        own_solution(game, state, polled(OWN_POLL))
        or fast_solution(game, state, is_over)
        or plain_solve(game, state, polled(PLAIN_POLL))
    )


def plain_solve(game: Game, state: State, stop: Callable[[], bool]) -> Solution:
    """Solve in Python, and use the blocks' rules alone where that is quicker and as sure."""
    if (
        isinstance(game, Patience)
        and route(game).search == "spec"
        and not own_methods(type(game), Patience, "key", "branches")
    ):
        game = BlocksAlone(game)
    return _best_first(game, state, stop)


def _best_first(game: Game, state: State, stop: Callable[[], bool]) -> Solution:
    """Search best first by the game's rules. Running out of positions proves a loss."""
    if game.won(state):
        return Solution("winnable")
    value, key, won, branches = guide_for(game), game.key, game.won, game.branches
    seen = {key(state)}
    frontier: Frontier[tuple[State, Trail, int, Worth]] = Frontier()
    frontier.add(0, 0, (state, None, 0, Worth(value(state, 1))))
    dropped_some = False
    while frontier:
        if stop() or len(seen) > MOST_SEEN:
            return Solution("unknown")
        if len(frontier) > MOST_WAITING:
            frontier.drop_worse_half()
            dropped_some = True
        parent, trail, depth, before = frontier.pop()
        depth += 1
        for line, child in branches(parent):
            if (child_key := key(child)) in seen:
                continue
            if won(child):
                return Solution("winnable", shorten(game, state, moves_of((trail, line))))
            seen.add(child_key)
            worth = before.then(value(child, 1))
            frontier.add(depth, worth.value - worth.idling, (child, (trail, line), depth, worth))
    return Solution("unknown" if dropped_some else "unwinnable")
