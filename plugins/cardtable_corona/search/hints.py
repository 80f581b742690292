"""The hint: the next move of a plan.

A search that started afresh at each move could change its mind for ever. So a plan is made after
each move that cannot be taken back, and kept for as long as the moves in the view's history
follow it. Plans are cached only for speed: the view alone decides the hint.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cardtable.api import Card, Game, Hint, State, View, tr
from cardtable_corona.search.planning import Plan, make_plan
from cardtable_corona.search.position import is_shuffle
from cardtable_corona.search.reasons import Step, explain, explain_draw
from cardtable_corona.search.table import DRAW_MOVE, move_of
from cardtable_valuenet.network import UNIT

LONGEST_SHUFFLE = 64
"""The most moves between columns that a hint looks back over."""
LONGEST_EXPLAINED = 12
WORTH_GOING_BACK = UNIT // 2
"""What a plan must gain to lead back through a position that the player has left."""


class _Course(NamedTuple):
    plan: Plan
    steps: tuple[Step, ...]


def hint(game: Game, view: View) -> Hint | None:
    if not view.moves:
        return None
    trail = _since_last_progress(game, view)
    course, done = _course(game, trail[:1], view.unseen), 0
    for index, state in enumerate(trail[1:], 2):
        if done < len(course.steps) and course.steps[done].after == state:
            done += 1
        else:
            course, done = _course(game, trail[:index], view.unseen), 0
    if done == len(course.steps) and done and not view.unseen:
        course, done = _course(game, trail, view.unseen), 0
    if done < len(course.steps):
        steps = course.steps[done : done + LONGEST_EXPLAINED]
        return Hint(steps[0].move, explain(steps, course.plan.wins))
    if view.unseen:
        return Hint(DRAW_MOVE, explain_draw(view))
    if course.plan.exhaustive:
        return Hint(None, tr("No move leads anywhere new: no more cards can reach a foundation."))
    return None


def _since_last_progress(game: Game, view: View) -> tuple[State, ...]:
    """The latest positions, up to this one, between which cards only changed columns."""
    now = view.state
    trail = [now]
    for state in reversed(view.history):
        if len(state["waste"]) != len(now["waste"]) or game.score(state) != game.score(now):
            break
        trail.append(state)
    return tuple(trail[(len(trail) - 1) % LONGEST_SHUFFLE :: -1])


@lru_cache(maxsize=2 * LONGEST_SHUFFLE)
def _course(game: Game, trail: tuple[State, ...], unseen: tuple[Card, ...]) -> _Course:
    """The plan from the last position of a trail."""
    state, from_stock = trail[-1], game.option("refill") == "stock"
    plan = make_plan(state, unseen, from_stock)
    steps = tuple(_steps(game, state, plan))
    left_behind = [earlier for earlier in trail if earlier != state]
    if any(step.after in left_behind for step in steps):
        onward = make_plan(state, unseen, from_stock, left_behind)
        if onward.value > plan.value - WORTH_GOING_BACK and (onward.moves or unseen):
            return _Course(onward, tuple(_steps(game, state, onward)))
    return _Course(plan, steps)


def _steps(game: Game, state: State, plan: Plan) -> Iterator[Step]:
    """As much of a plan as can be followed or explained before the next is made."""
    shuffles = next((i for i, code in enumerate(plan.moves) if not is_shuffle(code)), None)
    for code in plan.moves[: None if shuffles is None else shuffles + LONGEST_EXPLAINED]:
        move = move_of(state, code)
        before, state = state, game.play(state, move)
        yield Step(before, move, state)
