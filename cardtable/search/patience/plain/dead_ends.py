"""Prove by the game's own rules that no line shows a new card or wins."""

from collections.abc import Callable, Hashable

from cardtable.api import Game, Patience, State
from cardtable.api.traits import own_methods
from cardtable.search.patience.plain.work import Work
from cardtable.search.patience.unseen import Hidden, disturbs, shuffles
from cardtable.search.search_choice import shuffling_move


def is_dead_end(game: Game, start: State, hidden: Hidden, work: Work) -> bool:
    """Return whether it is proved that no line shows a new card or wins.

    A game's own short cuts keep its wins but may skip a new card, so hidden cards rule them out.
    """
    trusted = not hidden or (
        isinstance(game, Patience) and not own_methods(type(game), Patience, "key")
    )
    key: Callable[[State], Hashable] = game.key if trusted else lambda state: state
    seen, waiting = {key(start)}, [start]
    while waiting:
        state = waiting.pop()
        if work.left < 0 or game.won(state) or shuffling_move(game, state):
            return False
        work.spend(lists=1)
        for _, child in Game.branches(game, state) if hidden else game.branches(state):
            if disturbs(hidden, state, child) or shuffles(state, child):
                return False
            work.spend(positions=0.6)
            if (child_key := key(child)) not in seen:
                seen.add(child_key)
                waiting.append(child)
    return True
