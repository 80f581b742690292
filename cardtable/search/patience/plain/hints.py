"""Keep the plain search's hints steady: a line is followed to its end before another is made.

A hint must follow from the view alone, so no plan is remembered as such. The plan made at an
earlier position is worked out again from the history, and the cache only saves that time.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from cardtable.api import Game, State
from cardtable.search.patience.game_key import GameKey
from cardtable.search.patience.plain.dead_ends import is_dead_end
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.lookahead import Lookahead, LookaheadResult
from cardtable.search.patience.plan import Aim, Plan, shorten
from cardtable.search.patience.unseen import Hidden, disturbs
from cardtable.search.search_choice import shuffling_move


def current_plan(game: Game, positions: Sequence[State], hidden: Hidden) -> Plan:
    """Return the rest of the oldest plan that the player is still on, or else a new plan."""
    rules = GameKey(game)
    now = positions[-1]
    for start in sorted(set(_planning_points(game, positions))):
        plan = _plan(rules, tuple(positions[: start + 1]), hidden)
        on_the_way, goal = plan.states[: plan.binding], plan.states[plan.binding]
        if now in on_the_way and goal not in positions[start:]:
            return plan.after(plan.binding - 1 - on_the_way[::-1].index(now))
    return _plan(rules, tuple(positions), hidden)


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
def _plan(rules: GameKey, positions: tuple[State, ...], hidden: Hidden) -> Plan:
    game, start = rules.game, positions[-1]
    found = _free_look(game, start, hidden) or Lookahead(game, positions, hidden, False).run()
    if not found.moves:
        found = Lookahead(game, positions, hidden, thorough=True).run()
    if not found.moves and (shuffle := shuffling_move(game, start)):
        found = LookaheadResult([shuffle], Aim.SHUFFLE)
    moves = shorten(game, start, found.moves)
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
    proved = found.complete and not moves and is_dead_end(game, start, hidden)
    return Plan(moves, tuple(states), found.aim, binding, proved)


def _free_look(game: Game, state: State, hidden: Hidden) -> LookaheadResult | None:
    """Find a move that shows a card and changes nothing else. Only a safe move goes before it."""
    key = game.key(state)
    for move in game.moves(state) if hidden else ():
        after = game.play(state, move)
        if disturbs(hidden, state, after) and game.key(after) == key:
            safe = game.safe_move(state)
            return (
                LookaheadResult([safe], Aim.IMPROVEMENT)
                if safe
                else LookaheadResult([move], Aim.FREE_LOOK)
            )
    return None
