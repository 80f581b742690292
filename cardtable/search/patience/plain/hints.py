"""Keep the plain search's hints steady: a line is followed to its end before another is made.

A hint must follow from the view alone, so no plan is remembered as such. The plan made at an
earlier position is worked out again from the history, and the cache only saves that time.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from cardtable.api import Game, Move, State
from cardtable.search.patience.compiled.entry import with_engine
from cardtable.search.patience.game_key import GameKey
from cardtable.search.patience.plain.dead_ends import is_dead_end
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.lookahead import Lookahead, LookaheadResult
from cardtable.search.patience.plain.work import Work
from cardtable.search.patience.plan import Aim, Plan, shorten
from cardtable.search.patience.stock_round import round_of_the_stock
from cardtable.search.patience.unseen import Hidden, disturbs, shuffles
from cardtable.search.search_choice import route, shuffling_move

if TYPE_CHECKING:
    from cardtable.search.patience.compiled.engine import GameEngine

PLAN_WORK = 70_000
"""The most work in a plan. A hint makes at most four, so it stays within half a second."""
OPENING_WORK = 150_000
"""The first plan with every card in sight gets more, because a win is followed to the end."""
USUAL_SHARE = 0.6
"""If the usual search finds nothing with this share of the work, a thorough one gets the rest."""
COMPILED_SHARE = 0.2
"""A search of the blocks alone makes this many positions for each unit of the work."""


def current_plan(game: Game, positions: Sequence[State], hidden: Hidden) -> Plan:
    """Return the rest of the oldest plan that the player is still on, or else a new plan."""
    helped = None
    if not hidden and route(game).search == "plain":
        helped = with_engine(game, lambda engine: _steady_plan(game, positions, hidden, engine))
    return helped or _steady_plan(game, positions, hidden, None)


def _steady_plan(
    game: Game, positions: Sequence[State], hidden: Hidden, engine: "GameEngine | None"
) -> Plan:
    rules, now = GameKey(game), positions[-1]
    for start in sorted(set(_planning_points(game, positions))):
        plan = _plan(rules, tuple(positions[: start + 1]), hidden, engine)
        on_the_way, goal = plan.states[: plan.binding], plan.states[plan.binding]
        if now in on_the_way and goal not in positions[start:]:
            return plan.after(plan.binding - 1 - on_the_way[::-1].index(now))
    return _plan(rules, tuple(positions), hidden, engine)


def _planning_points(game: Game, positions: Sequence[State]) -> Iterator[int]:
    """Yield a few earlier positions to plan from, so that a long game costs no more searches."""
    yield 0
    value, indexes = guide_for(game), range(len(positions))
    best_valued = max(indexes, key=lambda index: value(positions[index], 1))
    best_scored = max(indexes, key=lambda index: game.score(positions[index]))
    yield max(best_valued, best_scored)
    # Going round the stock changes nothing, and must not change the plan either.
    arrival, key = len(positions) - 1, game.key(positions[-1])
    while arrival and game.key(positions[arrival - 1]) == key:
        arrival -= 1
    yield arrival


@lru_cache(maxsize=16)
def _plan(
    rules: GameKey, positions: tuple[State, ...], hidden: Hidden, engine: "GameEngine | None"
) -> Plan:
    game, start = rules.game, positions[-1]
    work = Work(game, start, OPENING_WORK if len(positions) == 1 and not hidden else PLAN_WORK)
    found = _win_by_blocks(engine, start, work) if engine else _free_look(game, start, hidden, work)
    if found is None:
        reserve = (1 - USUAL_SHARE) * min(work.left, PLAN_WORK)
        found = Lookahead(game, positions, hidden, thorough=False).run(work, reserve)
    if not found.moves:
        found = Lookahead(game, positions, hidden, thorough=True).run(work)
    if not found.moves and (shuffle := _shuffle(game, start)):
        found = LookaheadResult([shuffle], Aim.SHUFFLE)
    moves = _shortened(game, start, found.moves, work)
    states = [start]
    for move in moves:
        states.append(game.play(states[-1], move))
    binding = len(moves)
    if found.aim is Aim.IMPROVEMENT and not found.complete and not hidden:
        # The far end of the line may be a trap, which a search from nearer by will see.
        value = guide_for(game)
        bar = max(value(state, 1) for state in positions)
        gains = (i for i, state in enumerate(states) if value(state, 1) > bar)
        binding = next(gains, binding)
    proved = found.complete and not moves and is_dead_end(game, start, hidden, work)
    return Plan(moves, tuple(states), found.aim, binding, proved)


def _win_by_blocks(engine: "GameEngine", state: State, work: Work) -> LookaheadResult | None:
    """Have the compiled search find a win by the blocks alone that the game's own rules accept."""
    from cardtable.search.patience.compiled.solver import find_win  # It loads Numba.

    if not (position := engine.pack(state)):
        return None
    most, game = COMPILED_SHARE * work.left, engine.game
    work.left -= 2 * most
    engine.place(position, state)
    found, moves = find_win(engine, True, lambda made: made >= most), []
    for move, _ in engine.moves_of(state, found.line if found.verdict == "winnable" else ()):
        work.spend(positions=1, lists=1)
        if work.left < 0 or move not in game.legal_moves(state):
            return None
        moves.append(move)
        state = game.play(state, move)
    return LookaheadResult(moves, Aim.WIN) if game.won(state) else None


def _free_look(game: Game, state: State, hidden: Hidden, work: Work) -> LookaheadResult | None:
    """Find a move that shows a card and changes nothing else. Only a safe move goes before it."""
    key = game.key(state)
    for move in game.moves(state) if hidden else ():
        after = game.play(state, move)
        work.spend(positions=0.5)
        if disturbs(hidden, state, after) and game.key(after) == key:
            if round_of_the_stock(game, state).cost > 0:
                return None
            safe = game.safe_move(state)
            return (
                LookaheadResult([safe], Aim.IMPROVEMENT)
                if safe
                else LookaheadResult([move], Aim.FREE_LOOK)
            )
    return None


def _shuffle(game: Game, state: State) -> Move | None:
    own = (move for move in game.legal_moves(state) if shuffles(state, game.play(state, move)))
    return shuffling_move(game, state) or next(own, None)


def _shortened(game: Game, start: State, moves: Sequence[Move], work: Work) -> tuple[Move, ...]:
    """Cut the detours from a line, unless trying every move along it is too much work."""
    if len(moves) < 2:
        return tuple(moves)
    work.spend(positions=len(moves) * len(game.legal_moves(start)) / 2, lists=len(moves))
    return shorten(game, start, moves) if work.left > -PLAN_WORK / 4 else tuple(moves)
