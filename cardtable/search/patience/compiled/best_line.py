"""Find the line that a hint follows: to a win, to a new card, or to the best that is left."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from cardtable.search.patience.compiled.effort import effort_for
from cardtable.search.patience.compiled.engine import Engine, Settings
from cardtable.search.patience.compiled.evaluation.weights import progress_weights
from cardtable.search.patience.compiled.kernel import best_first
from cardtable.search.patience.compiled.machine.layout import (
    BOLD_CUTS,
    EVERY_MOVE,
    SAFE_CUTS,
    UNSEEN,
)
from cardtable.search.patience.compiled.sampling import best_lead
from cardtable.search.patience.compiled.solver import WORK_BETWEEN_POLLS, find_win
from cardtable.search.patience.plan import Aim

OPEN_WORK = 500_000
"""The most work in a search for a win with every card in sight, which a game needs about once.

Where it may be needed more often, each search gets a quarter of this.
"""
HARD_WORK = 120_000
"""The work of each further search, when the usual one finds no new card."""
SCORING_WORK = 20_000
SHORTEST_GUESS = 16
"""A line that only improves the position may end in a trap, so a hint follows half of it, or this
many moves if that is more."""


class Advice(NamedTuple):
    line: Sequence[int] = ()
    aim: Aim | None = None
    is_dead_end: bool = False
    """Whether it is proved that no line shows a new card or wins."""


def advise(engine: Engine, position: bytes, earlier: Sequence[bytes], again: bool) -> Advice:
    """Return the best line from a position.

    The line avoids the `earlier` positions if it can, and never returns to one that is no better.
    `again` says that a search for a win has just failed.
    """
    engine.weigh(engine.tuning)
    if max(position[position[0] :]) >= UNSEEN:
        return _among_unseen(engine, position, earlier)
    engine.place(position)
    most = OPEN_WORK // 4 if again or engine.may_shuffle(position) else OPEN_WORK
    found = find_win(engine, True, lambda work: work >= most)
    if found.verdict == "winnable":
        return Advice(found.line, Aim.WIN)
    if engine.m.leads:
        # Only what has been scored outlasts a shuffle, so all that can be comes first.
        to_shuffle = engine.lines()[0]
        scoring = _most_progress(engine, position, earlier)
        return Advice(scoring, Aim.IMPROVEMENT) if scoring else Advice(to_shuffle, Aim.SHUFFLE)
    return _make_the_best_of_it(engine, position, earlier, found.line, found.verdict != "unknown")


def _among_unseen(engine: Engine, position: bytes, earlier: Sequence[bytes]) -> Advice:
    unseen = sum(card >= UNSEEN for card in position[position[0] :])
    m, effort = engine.m, effort_for(engine).among(unseen)
    avoid = [engine.key(before) for before in earlier]
    usual = effort.settings._replace(seed=crc32(position))
    engine.place(position)
    end = best_first.PAUSED
    for cuts, work in ((BOLD_CUTS, effort.work), (SAFE_CUTS, HARD_WORK), (EVERY_MOVE, HARD_WORK)):
        engine.set_up(usual._replace(cuts=cuts), avoid if cuts == BOLD_CUTS else ())
        engine.begin(HARD_WORK if work > effort.work else work + effort.work // 8)
        end, until = engine.explore(effort.work), m.made + work - effort.work
        while end == best_first.PAUSED and not m.leads and m.made < until:
            end = engine.explore(WORK_BETWEEN_POLLS)
        if end == best_first.WON:
            return Advice(engine.line_to(m.best), Aim.WIN)
        if m.leads:
            return Advice(best_lead(engine, effort, usual.seed), Aim.NEW_CARD)
    line = engine.line_to(m.best)
    return _make_the_best_of_it(engine, position, earlier, line, end == best_first.EXHAUSTED)


def _make_the_best_of_it(
    engine: Engine, position: bytes, earlier: Sequence[bytes], line: list[int], proved: bool
) -> Advice:
    half = max(SHORTEST_GUESS, len(line) // 2)
    if not proved and (better := _gaining_part(engine, position, earlier, line, half)):
        return Advice(better, Aim.IMPROVEMENT)
    line = _most_progress(engine, position, earlier)
    return Advice(line, Aim.IMPROVEMENT if line else None, proved)


def _most_progress(engine: Engine, position: bytes, earlier: Sequence[bytes]) -> list[int]:
    engine.use(progress_weights())
    engine.set_up(Settings(cuts=BOLD_CUTS, step_cost=1, stage_depth=60))
    engine.place(position)
    engine.begin(SCORING_WORK)
    engine.explore(SCORING_WORK)
    line = engine.line_to(engine.m.best)
    return _gaining_part(engine, position, earlier, line, len(line))


def _gaining_part(
    engine: Engine, position: bytes, earlier: Sequence[bytes], line: list[int], enough: int
) -> list[int]:
    """Cut a line at its best position within `enough` moves, or at its first gain after that.

    The result is empty if no position on the line beats the start and all the `earlier` ones.
    """
    bar, length = max(map(engine.value, (*earlier, position))), 0
    for count, move in enumerate(line, 1):
        position = engine.after(position, move)
        if (value := engine.value(position)) > bar and (count <= enough or not length):
            bar, length = value, count
    return line[:length]
