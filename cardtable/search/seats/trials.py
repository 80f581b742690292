"""Chooses a move by playing each candidate out on the same samples of the unseen cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random

from cardtable.api import Game, Move, View
from cardtable.api.traits import rates_positions
from cardtable.search.lookahead import has_won
from cardtable.search.seats.calibration import Calibration
from cardtable.search.seats.payoff import Stakes
from cardtable.search.seats.playout import STEP_COST, play_on

FULL_WORK = 42_000

_LONGEST_TRIAL = 100
_LONGEST_JUDGED_TRIAL = 30
_MOST_SAMPLES = 200
_FEWEST_SAMPLES = 20
_SAMPLES_A_ROUND = 6
_SAMPLE_COST = 40
_USUAL_GAIN = 0.15
"""A move that beats the heuristic's move tends to do so by this much."""


@dataclass(eq=False)
class TrialScores:
    """The results of one move's trials."""

    move: Move
    rating: float
    results: list[float] = field(default_factory=list)
    wins: int = 0
    finished: int = 0

    def gain_over(self, other: "TrialScores") -> tuple[float, float]:
        """Return the mean gain over another move on the same samples, and its standard error."""
        gains = [own - theirs for own, theirs in zip(self.results, other.results, strict=False)]
        mean = fsum(gains) / len(gains)
        # A few trials that happen to agree prove little.
        scatter = fsum([(gain - mean) * (gain - mean) for gain in gains]) + 0.5
        return mean, sqrt(scatter) / len(gains)

    def merit(self, usual: "TrialScores") -> float:
        """Return the gain over the usual move, less a margin if the heuristic rates this lower."""
        gain, error = self.gain_over(usual)
        if self.rating >= usual.rating:
            return gain
        return gain - min(2 * error, error * error / _USUAL_GAIN)


def best_by_trials(
    game: Game, view: View, calibration: Calibration, rated: Sequence[tuple[Move, float]], work: int
) -> TrialScores:
    """Return the move that does best in trials. The first of `rated` is the heuristic's move."""
    stakes = Stakes(game, view.seat, view.standing)
    candidates = [TrialScores(*entry) for entry in rated]
    budget, usual, recent = work, candidates[0], view.played[-game.seats() :]
    longest = _LONGEST_JUDGED_TRIAL if rates_positions(type(game)) else _LONGEST_TRIAL
    for number in range(_MOST_SAMPLES):
        start = view.sample(number)
        for candidate in candidates:
            played, after = [*recent, (view.seat, candidate.move)], game.play(start, candidate.move)
            end = play_on(
                game, after, played, calibration.rate, Random(view.seed + number), longest
            )
            candidate.results.append(calibration.payoff.result(end.state, stakes))
            candidate.wins += has_won(game, end.state, view.seat)
            candidate.finished += end.steps < longest
            work -= end.work + STEP_COST
        if (work := work - _SAMPLE_COST) <= 0:
            break
        if number == 0:
            candidates = _affordable(candidates, budget / (budget - work))
        if number % _SAMPLES_A_ROUND == _SAMPLES_A_ROUND - 1:
            candidates = _still_in(candidates, usual)
        if len(candidates) == 1:
            break
    return max(candidates, key=lambda candidate: candidate.merit(usual))


def _affordable(candidates: list[TrialScores], samples: float) -> list[TrialScores]:
    """Drop moves until the work allows enough samples to overrule the heuristic."""
    count = int(len(candidates) * samples / _FEWEST_SAMPLES)
    tied = sum(candidate.rating == candidates[0].rating for candidate in candidates)
    return candidates[: max(1, count, min(tied, 2 * count))]


def _still_in(candidates: list[TrialScores], usual: TrialScores) -> list[TrialScores]:
    """Keep the moves that could still come out best by enough to matter."""
    leader = max(candidates, key=lambda candidate: candidate.merit(usual))

    def has_a_chance(candidate: TrialScores) -> bool:
        gain, error = candidate.gain_over(leader)
        if candidate.rating >= leader.rating:
            return gain + 2 * error > 0.02
        return gain + error > 0.04

    kept = [candidate for candidate in candidates if candidate is leader or has_a_chance(candidate)]
    # The usual move stays for as long as there is anything to compare with it.
    return kept if len(kept) == 1 or usual in kept else [usual, *kept]
