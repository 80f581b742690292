"""Look for a win in passes. Bold passes can only find one, and safe ones can also prove a loss."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from cardtable.search.patience.compiled.engine import Engine, Settings
from cardtable.search.patience.compiled.kernel import best_first
from cardtable.search.patience.compiled.machine.layout import BOLD_CUTS, CARD, SAFE_CUTS, SORTING

MOST_NODES = 3_200_000
"""The most nodes in a pass. With their positions and their table they take about 280 MB."""
WORK_BETWEEN_POLLS = 16_384
PASSES = (30_000, 150_000, 750_000, *[20_000_000] * 24)
"""The most work in each pass. All but the first add noise, to try other kinds of position."""


class SolverResult(NamedTuple):
    verdict: Literal["winnable", "unwinnable", "unknown"]
    line: list[int]
    """The win, or else the way to the most promising position."""


def _settings(engine: Engine, fair: bool) -> Settings:
    """Return the settings for a search of the whole game, which keeps all its stages going."""
    m = engine.m
    by_draws = bool(m.full_stock or m.gathers)
    return Settings(
        fair=fair,
        gives_up=True,
        step_cost=CARD // 16,
        stage_depth=200 if not by_draws else 0 if m.draws else 60,
        stage_draws=by_draws,
        lanes=2 if m.style == SORTING else 1,
        crowding=CARD // 2,
    )


def find_win(engine: Engine, fair: bool, stop: Callable[[int], bool]) -> SolverResult:
    """Search from the engine's root. `stop` is told how many positions have been made.

    A fair search does not look beyond a shuffle, but leaves the best way to one in the machine.
    """
    m, start, usual = engine.m, engine.m.made, _settings(engine, fair)
    cuts = BOLD_CUTS if _gains_by_boldness(engine) else SAFE_CUTS
    # What tuning learnt is how to wait for cards, which is no guide once there are none.
    if m.root[m.stock] < m.size and not m.cycles:
        engine.weigh(engine.tuning)
    else:
        engine.use(engine.terms.weights({}))
    for number, work in enumerate(PASSES):
        engine.set_up(usual._replace(cuts=cuts, seed=number, noise=CARD * (number > 0)))
        engine.begin(min(work, MOST_NODES))
        end, until = best_first.PAUSED, m.made + work
        while end == best_first.PAUSED and m.made < until:
            if stop(m.made - start):
                return SolverResult("unknown", engine.line_to(m.best))
            end = engine.explore(WORK_BETWEEN_POLLS)
        if end == best_first.WON:
            return SolverResult("winnable", engine.line_to(m.best))
        if end == best_first.EXHAUSTED and cuts == SAFE_CUTS:
            return SolverResult("unknown" if m.leads else "unwinnable", engine.line_to(m.best))
        if end == best_first.EXHAUSTED:
            cuts = SAFE_CUTS
    return SolverResult("unknown", engine.line_to(m.best))


def _gains_by_boldness(engine: Engine) -> bool:
    m, groups = engine.m, engine.spec.groups
    waits = m.has_safe_moves and (m.gathers or any(group.refill for group in groups))
    splits = not m.splits_rarely and any(group.runs and not group.room for group in groups)
    return bool(m.takes_back or waits or splits or any(g.fit == "beaten" for g in groups))
