"""Prove by the game's own rules that no line shows a new card or wins."""

from collections.abc import Callable, Hashable

from cardtable.api import Game, Patience, State
from cardtable.api.traits import own_methods
from cardtable.search.patience.unseen import Hidden, disturbs
from cardtable.search.search_choice import shuffling_move

WORK = 400_000
"""The most work in a proof, counted in piles made."""


def is_dead_end(game: Game, start: State, hidden: Hidden) -> bool:
    """Return whether it is proved that no line shows a new card or wins.

    A game's own short cuts keep its wins but may skip a new card, so hidden cards rule them out.
    """
    trusted = not hidden or (
        isinstance(game, Patience) and not own_methods(type(game), Patience, "key")
    )
    key: Callable[[State], Hashable] = game.key if trusted else lambda state: state
    seen, waiting = {key(start)}, [start]
    work = WORK // (10 + len(start.piles))
    while waiting:
        state = waiting.pop()
        if work < 0 or game.won(state) or shuffling_move(game, state):
            return False
        for _, child in Game.branches(game, state) if hidden else game.branches(state):
            if disturbs(hidden, state, child):
                return False
            work -= 1
            if (child_key := key(child)) not in seen:
                seen.add(child_key)
                waiting.append(child)
    return True
