"""Looking back at a patience: where it was lost, and whether the player could have known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardtable.api import Game, Move, State, View
from cardtable.search.hints import hint
from cardtable.search.solver import solve

Limit = Callable[[float], Callable[[], bool]]
"""Makes the `stop` for a search of so many seconds."""

SECONDS_A_POSITION = 4.0
SAMPLES = 30
SECONDS_A_SAMPLE = 0.15
# A move is a mistake when another keeps this many more of the samples winnable.
MISTAKE_MARGIN = 4


@dataclass(frozen=True)
class TurningPoint:
    """Positions count from 0 at the deal. Either is None where the solver proved no such thing."""

    last_winnable: int | None
    first_lost: int | None


@dataclass(frozen=True)
class Judgement:
    better: Move | None
    """What the seen cards spoke for, if the move was a mistake. None means bad luck."""
    decided: bool = True
    """False when the solver settled too few samples to tell."""


def turning_point(
    game: Game, states: Sequence[State], limit: Limit, progress: Callable[[int], None]
) -> TurningPoint:
    """Bisects the game, since every position before a winnable one is winnable too."""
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


def judge(game: Game, view: View, played: Move, limit: Limit) -> Judgement:
    """Weighs a losing move on what had been seen, over ways that the unseen cards could lie."""
    if not view.unseen:
        winning = solve(game, view.state, limit(SECONDS_A_POSITION)).moves
        return Judgement(winning[0] if winning else None, decided=bool(winning))
    advised = hint(game, view).move
    if advised is None or advised == played:
        return Judgement(None)
    lead = compared = 0
    for number in range(SAMPLES):
        world = view.sample(number)
        verdicts = [
            solve(game, game.play(world, move), limit(SECONDS_A_SAMPLE)).verdict
            for move in (advised, played)
        ]
        if "unknown" not in verdicts:
            compared += 1
            lead += (verdicts[0] == "winnable") - (verdicts[1] == "winnable")
    if lead >= MISTAKE_MARGIN:
        return Judgement(advised)
    return Judgement(None, decided=compared >= SAMPLES // 2)
