"""Find the move at which a played patience was lost, with every card known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.api import Game, State
from cardtable.search.solver import solve

Limit = Callable[[float], Callable[[], bool]]
"""A limit takes a number of seconds, and returns the `stop` for a search of that length."""

SECONDS_A_POSITION = 4.0


@dataclass(frozen=True)
class TurningPoint:
    """Two positions, counted from 0 at the deal. Each is None if the solver proved none."""

    last_winnable: int | None
    first_lost: int | None


def turning_point(
    game: Game, states: Sequence[State], limit: Limit, progress: Callable[[int], None]
) -> TurningPoint:
    """Bisect the game, since every position before a winnable one is winnable too."""
    verdicts: dict[int, str] = {}

    def verdict(index: int) -> str:
        if index not in verdicts:
            verdicts[index] = solve(game, states[index], limit(SECONDS_A_POSITION)).verdict
            progress(len(verdicts))
        return verdicts[index]

    def first(low: int, holds: Callable[[str], bool]) -> int:
        high = len(states) - 1
        if not holds(verdict(high)):
            return len(states)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if holds(verdict(middle)) else (middle + 1, high)
        return high

    doubtful = first(0, lambda found: found != "winnable")
    lost = first(doubtful, lambda found: found == "unwinnable")
    return TurningPoint(doubtful - 1 if doubtful else None, lost if lost < len(states) else None)
