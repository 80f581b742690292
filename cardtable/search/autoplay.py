"""Playing deals to their end with no person, and summing up how it went."""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.session import Session
from cardtable.search.players import choose

MAX_MOVES = 2000
_Z_95 = 1.959964


@dataclass(frozen=True)
class Outcome:
    winner: int | None
    score: int
    milliseconds: dict[int, list[float]]
    """The CPU time of each decision, by seat."""


def play_out(session: Session) -> Outcome:
    """Let the seats' computer players move until the game ends or the hint gives up."""
    milliseconds: dict[int, list[float]] = {}
    while session.legal_moves and session.cursor < MAX_MOVES:
        start = time.process_time()
        move = choose(session.game, session.view(), session.player.kind)
        milliseconds.setdefault(session.state.turn, []).append(1000 * (time.process_time() - start))
        if move is None:
            break
        session.play(move)
    return Outcome(session.winner, session.score, milliseconds)


def wilson_interval(won: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate."""
    square = _Z_95**2
    centre = (won + square / 2) / (games + square)
    half = _Z_95 * math.sqrt(won * (games - won) / games + square / 4) / (games + square)
    return max(0.0, round(centre - half, 4)), min(1.0, round(centre + half, 4))


def percentiles(times: Sequence[float]) -> dict[str, float]:
    ordered = sorted(times) or [0.0]
    p99 = ordered[math.ceil(0.99 * len(ordered)) - 1]
    return {"median": round(statistics.median(ordered), 3), "p99": round(p99, 3)}


def summarise(outcomes: Sequence[Outcome], seats: int) -> dict[str, Any]:
    games = len(outcomes)
    wins = [sum(outcome.winner == seat for outcome in outcomes) for seat in range(1, seats + 1)]
    times = [
        [ms for outcome in outcomes for ms in outcome.milliseconds.get(seat, ())]
        for seat in range(1, seats + 1)
    ]
    return {
        "games": games,
        "won": sum(wins),
        "rate": sum(wins) / games,
        "interval": wilson_interval(sum(wins), games),
        "mean_score": statistics.fmean(outcome.score for outcome in outcomes),
        "wins_by_seat": wins,
        "intervals_by_seat": [wilson_interval(won, games) for won in wins],
        "ms_per_move": percentiles([ms for seat_times in times for ms in seat_times]),
        "ms_per_move_by_seat": [percentiles(seat_times) for seat_times in times],
    }
