"""The `hard` player searches. Numba is loaded only when there is a choice to make."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from cardtable.api import Card, Move, View
from cardtable_kolmonen.players.grades import grade
from cardtable_kolmonen.players.repetition import open_moves
from cardtable_kolmonen.players.simple import find_swap, usual_play
from cardtable_kolmonen.rules import HAND_SIZE, READY, Rules


def hard(rules: Rules, view: View) -> Move:
    if view.state.data["swapping"]:
        return swap_toward(rules, view, wanted_face_up(rules, view))
    moves = open_moves(rules, view)
    distinct: dict[tuple[str, tuple[int, ...]], Move] = {}
    for move in (usual_play(rules, view.state, moves), *moves):
        distinct.setdefault((move.target, tuple([card.rank for card in move.cards])), move)
    choices = list(distinct.values())
    if len(choices) == 1:
        return choices[0]
    from cardtable_kolmonen.players.search import best_play

    return best_play(rules, view, choices)


def face_up_choices(rules: Rules, view: View) -> list[Sequence[Card]]:
    """Return the sets worth leaving face up, the best first. Special cards are in all of them."""
    own = view.state[f"hand{view.seat}"] + view.state[f"up{view.seat}"]
    ranked = sorted(own, key=partial(grade, rules), reverse=True)
    special = [card for card in ranked[:HAND_SIZE] if rules.is_special(card)]
    others = combinations(ranked[len(special) :], HAND_SIZE - len(special))
    return list({tuple([c.rank for c in cards]): [*special, *cards] for cards in others}.values())


def wanted_face_up(rules: Rules, view: View) -> Sequence[Card]:
    choices = face_up_choices(rules, view)
    if len(choices) == 1:
        return choices[0]
    try:
        from cardtable_kolmonen.players.search import best_face_up
    except (ImportError, OSError):  # No Numba, and the host's plain search would swap at length.
        return choices[0]
    return best_face_up(rules, view, choices)


def swap_toward(rules: Rules, view: View, wanted: Sequence[Card]) -> Move:
    """Return the next move toward having the ranks of `wanted` face up."""
    missing, unwanted = [card.rank for card in wanted], []
    for card in view.state[f"up{view.seat}"]:
        if card.rank in missing:
            missing.remove(card.rank)
        else:
            unwanted.append(card)
    if not missing:
        return READY
    worth = partial(grade, rules)
    held = max((card for card in view.state[f"hand{view.seat}"] if card.rank in missing), key=worth)
    return find_swap(view, held, min(unwanted, key=worth))
