"""Give the hint for a view: the game's own, or else that of the compiled or the plain search."""

from dataclasses import replace

from cardtable.api import Game, Hint, View, tr
from cardtable.engine.visibility.sampler import sampler_of
from cardtable.search.games_own import own_hint
from cardtable.search.patience.compiled.entry import fast_plan
from cardtable.search.patience.plain.dead_ends import is_dead_end
from cardtable.search.patience.plain.hints import current_plan
from cardtable.search.patience.plan import Plan
from cardtable.search.patience.reasons.explain import explain
from cardtable.search.patience.unseen import Hidden, hidden_in, stand_in_positions
from cardtable.search.seats.levels import seat_hint


def hint(game: Game, view: View) -> Hint:
    if not view.moves:
        return Hint(None, tr("The game is over."))
    if game.seats() > 1:
        sampler_of(game, view)
        return own_hint(game, view) or seat_hint(game, view)
    if own := own_hint(game, view):
        return replace(own, dead_end=own.move is None and _is_proved_dead(game, view))
    if plan := fast_plan(game, view):
        return _hint_of(game, plan, hidden_in(view.state, plan.states[0]))
    return plain_hint(game, view)


def plain_hint(game: Game, view: View) -> Hint:
    """Return the hint that the rules alone give, with the game's `value`, `key` and `branches`."""
    if game.seats() > 1:
        return seat_hint(game, view)
    positions, hidden = stand_in_positions(view)
    return _hint_of(game, current_plan(game, positions, hidden), hidden)


def _hint_of(game: Game, plan: Plan, hidden: Hidden) -> Hint:
    if plan.moves:
        return Hint(plan.moves[0], explain(game, plan, hidden), plan.is_dead_end)
    if plan.is_dead_end:
        return Hint(None, tr("No move leads anywhere new."), dead_end=True)
    return Hint(None, tr("The search found no way forward, though there may be one."))


def _is_proved_dead(game: Game, view: View) -> bool:
    positions, hidden = stand_in_positions(replace(view, history=()))
    if is_dead_end(game, positions[-1], hidden):
        return True
    plan = fast_plan(game, view)
    return bool(plan and plan.is_dead_end)
