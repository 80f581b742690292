"""The players that go by rules of thumb, and how every player keeps out of circles."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from cardtable.api import Card, Move, State, View
from cardtable_kolmonen.players.grades import grade
from cardtable_kolmonen.rules import ACE, READY, Rules

EASY_SLIPS_ONE_IN = 3


def normal(rules: Rules, view: View) -> Move:
    if view.state.data["swapping"]:
        return _swap_best_up(view, partial(grade, rules))
    return usual_play(rules, view.state, open_moves(rules, view))


def easy(rules: Rules, view: View) -> Move:
    """Rates cards by their number alone, and now and then throws any single card that fits."""
    if view.state.data["swapping"]:
        return _swap_best_up(view, lambda card: 14 if card.rank == ACE else card.rank)
    moves = open_moves(rules, view)
    singles = [move for move in moves if len(move.cards) == 1]
    if singles and (view.seed >> 16) % EASY_SLIPS_ONE_IN == 0:
        return singles[view.seed % len(singles)]
    return usual_play(rules, view.state, moves)


def usual_play(rules: Rules, state: State, moves: Sequence[Move]) -> Move:
    """All of the lowest rank that fits. Cards that always fit come last, and one at a time."""
    plays = [move for move in moves if move.cards]
    if not plays:
        return moves[0]
    lowest = min(plays, key=lambda move: grade(rules, move.cards[0]))
    alike = [move for move in plays if move.cards[0].rank == lowest.cards[0].rank]
    most = max(alike, key=lambda move: len(move.cards))
    empties = not state["stock"] and len(most.cards) == len(state[most.source])
    return lowest if rules.is_special(lowest.cards[0]) and not empties else most


def open_moves(rules: Rules, view: View) -> Sequence[Move]:
    """The legal moves; but in a position that has come up before, those not yet tried there.

    When all have been tried, chance picks one, so that no circle can last.
    """
    if not is_repeat(view):
        return view.moves
    seen = {_by_rank(state) for state in view.history}
    untried = [
        move
        for move in view.moves
        if move.position is not None or _by_rank(rules.play(view.state, move)) not in seen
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


def _by_rank(state: State) -> Hashable:
    """Equal for positions that differ only in suits and in the order of the cards held."""
    piles = [
        tuple([card.rank for card in cards] if name == "pile" else sorted([c.rank for c in cards]))
        for name, cards in state.piles.items()
        if name != "burnt"
    ]
    return state.turn, *state.data.values(), *piles


def find_swap(view: View, held: Card, shown: Card) -> Move:
    return next(move for move in view.moves if move.cards == (held,) and move.onto is shown)


def _swap_best_up(view: View, worth: Callable[[Card], int]) -> Move:
    held = max(view.state[f"hand{view.seat}"], key=worth)
    shown = min(view.state[f"up{view.seat}"], key=worth)
    return find_swap(view, held, shown) if worth(held) > worth(shown) else READY
