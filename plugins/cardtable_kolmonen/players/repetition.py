"""Every computer player uses this module to avoid repeating a position."""

from collections.abc import Hashable, Sequence

from cardtable.api import UNKNOWN, Move, State, View
from cardtable_kolmonen.rules import CHANCE, Rules, is_gamble, playing_from

LARGEST_DEADLOCK = 500
"""A deadlock has fewer positions than this, since only a handful of cards can go round in it."""


def open_moves(rules: Rules, view: View) -> Sequence[Move]:
    """Return the legal moves, or in a repeated position those not yet tried there.

    When all have been tried, chance picks one, so that no circle can last.
    """
    if not is_repeat(view):
        return view.moves
    seen = {_by_rank(state) for state in view.history}
    untried = [
        move
        for move in view.moves
        if is_gamble(move) or _by_rank(rules.play(view.state, move)) not in seen
    ]
    if any(move.target == "pile" for move in untried):
        return untried
    return [view.moves[view.seed % len(view.moves)]]


def is_repeat(view: View) -> bool:
    now = view.state
    sizes = list(map(len, now.piles.values()))
    return any(
        earlier.turn == now.turn
        and list(map(len, earlier.piles.values())) == sizes
        and _by_rank(earlier) == _by_rank(now)
        for earlier in view.history
    )


def is_deadlock(rules: Rules, view: View) -> bool:
    """Return whether the view proves that nobody can ever go out, whatever is played."""
    seen, waiting = {_by_rank(view.state)}, [view.state]
    while waiting and len(seen) < LARGEST_DEADLOCK:
        state = waiting.pop()
        if rules.is_over(state) or UNKNOWN in state[playing_from(state)]:
            return False
        for move in rules.moves(state):
            if move == CHANCE:
                return False
            after = rules.play(state, move)
            if (key := _by_rank(after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return not waiting


def _by_rank(state: State) -> Hashable:
    """Return a key that ignores suits and the order of the cards held."""
    piles = [
        tuple([card.rank for card in cards] if name == "pile" else sorted([c.rank for c in cards]))
        for name, cards in state.piles.items()
        if name != "burnt"
    ]
    return state.turn, *state.data.values(), *piles
