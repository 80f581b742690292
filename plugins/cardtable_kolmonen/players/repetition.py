"""Every computer player uses this module to avoid repeating a position."""

from collections.abc import Sequence

from cardtable.api import Move, View
from cardtable_kolmonen.rules import Rules, is_gamble
from cardtable_kolmonen.stalemate import by_rank


def open_moves(rules: Rules, view: View) -> Sequence[Move]:
    """Return the legal moves, or in a repeated position those not yet tried there.

    When all have been tried, chance picks one, so that no circle can last.
    """
    if not is_repeat(view):
        return view.moves
    seen = {by_rank(state) for state in view.history}
    untried = [
        move
        for move in view.moves
        if is_gamble(move) or by_rank(rules.play(view.state, move)) not in seen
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
        and by_rank(earlier) == by_rank(now)
        for earlier in view.history
    )
