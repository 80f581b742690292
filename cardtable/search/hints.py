"""Give the hint for a view: the game's own, or else that of the compiled or the plain search."""

from dataclasses import replace

from cardtable.api import Game, Hint, Move, View, tr
from cardtable.engine.game.score_play import score_play
from cardtable.engine.layout.gestures import stock_move
from cardtable.engine.visibility.sampler import sampler_of
from cardtable.search.games_own import own_hint
from cardtable.search.patience.compiled.entry import fast_plan
from cardtable.search.patience.plain.dead_ends import is_dead_end
from cardtable.search.patience.plain.hints import PLAN_WORK, current_plan
from cardtable.search.patience.plain.work import Work
from cardtable.search.patience.plan import Plan
from cardtable.search.patience.reasons.explain import hint_for
from cardtable.search.patience.scoring.hints import scoring_hint
from cardtable.search.patience.stock_round import round_of_the_stock
from cardtable.search.patience.unseen import (
    disturbs,
    hidden_in,
    shuffles,
    stand_in_positions,
    with_stand_ins,
)
from cardtable.search.search_choice import route
from cardtable.search.seats.levels import seat_hint


def hint(game: Game, view: View) -> Hint:
    if not view.moves:
        return Hint(None, tr("The game is over."))
    if game.seats() > 1:
        sampler_of(game, view)
        own = own_hint(game, view)
        return _within_the_rules(game, view, own) if own else seat_hint(game, view)
    if own := own_hint(game, view):
        is_dead = own.move is None and not score_play(game) and _is_proved_dead(game, view)
        return replace(_within_the_rules(game, view, own), dead_end=is_dead)
    if score_play(game):
        return scoring_hint(game, view)
    if plan := _compiled_plan(game, view):
        start = with_stand_ins(view.state, view.unseen)
        return hint_for(game, plan.replayed(game, start), hidden_in(view.state, start))
    return plain_hint(game, view)


def plain_hint(game: Game, view: View) -> Hint:
    """Return the hint that the rules alone give, with the game's `value`, `key` and `branches`."""
    if game.seats() > 1:
        return seat_hint(game, view)
    positions, hidden = stand_in_positions(view)
    return hint_for(game, current_plan(game, positions, hidden), hidden)


def _compiled_plan(game: Game, view: View) -> Plan | None:
    return fast_plan(game, view) if route(game).search == "spec" else None


def _within_the_rules(game: Game, view: View, own: Hint) -> Hint:
    """Cut a game's own line and draws to the legal moves, and the line at the first unseen card."""
    if own.move not in view.moves or not (own.line[1:] or own.draws):
        return replace(own, draws=0)
    start = state = view.sample(0)
    hidden, line = hidden_in(view.state, start), list[Move]()
    for move in own.line:
        legal = {each: each for each in game.legal_moves(state)}
        if move not in legal or (line and state.turn != view.seat):
            break
        line.append(legal[move])
        before, state = state, game.play(state, legal[move])
        if disturbs(hidden, before, state) or shuffles(before, state):
            break
    draws = 0
    if game.seats() == 1 and own.draws and own.move == stock_move(start, view.moves):
        draws = min(own.draws, len(round_of_the_stock(game, start).states) - 1)
    return replace(own, line=tuple(line), draws=draws if draws > 1 else 0)


def _is_proved_dead(game: Game, view: View) -> bool:
    positions, hidden = stand_in_positions(replace(view, history=()))
    if is_dead_end(game, positions[-1], hidden, Work(game, view.state, 2 * PLAN_WORK)):
        return True
    plan = _compiled_plan(game, view)
    return bool(plan and plan.is_dead_end)
