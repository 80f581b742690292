"""Choosing a move from the rules alone: each is played out over the same sampled cards."""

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
"""How much better than the rule of thumb's move another tends to be, when it is better."""


@dataclass(eq=False)
class TrialScores:
    """How one move's trials have gone."""

    move: Move
    rating: float
    results: list[float] = field(default_factory=list)
    wins: int = 0
    finished: int = 0

    def gain_over(self, other: "TrialScores") -> tuple[float, float]:
        """The mean over the same samples, and its standard error."""
        gains = [own - theirs for own, theirs in zip(self.results, other.results, strict=False)]
        mean = fsum(gains) / len(gains)
        # A few trials that happen to agree prove little.
        scatter = fsum([(gain - mean) * (gain - mean) for gain in gains]) + 0.5
        return mean, sqrt(scatter) / len(gains)

    def merit(self, usual: "TrialScores") -> float:
        """A move that the rule of thumb rates lower must do clearly better."""
        gain, error = self.gain_over(usual)
        if self.rating >= usual.rating:
            return gain
        return gain - min(2 * error, error * error / _USUAL_GAIN)


def best_by_trials(
    game: Game, view: View, study: Calibration, rated: Sequence[tuple[Move, float]], work: int
) -> TrialScores:
    """The first of `rated` is the rule of thumb's move."""
    stakes, tallies = (
        Stakes(game, view.seat, view.standing),
        [TrialScores(*entry) for entry in rated],
    )
    budget, usual, recent = work, tallies[0], view.played[-game.seats() :]
    longest = _LONGEST_JUDGED_TRIAL if rates_positions(type(game)) else _LONGEST_TRIAL
    for number in range(_MOST_SAMPLES):
        start = view.sample(number)
        for tally in tallies:
            played, after = [*recent, (view.seat, tally.move)], game.play(start, tally.move)
            end = play_on(game, after, played, study.rate, Random(view.seed + number), longest)
            tally.results.append(study.yardstick.result(end.state, stakes))
            tally.wins += has_won(game, end.state, view.seat)
            tally.finished += end.steps < longest
            work -= end.work + STEP_COST
        if (work := work - _SAMPLE_COST) <= 0:
            break
        if number == 0:
            tallies = _affordable(tallies, budget / (budget - work))
        if number % _SAMPLES_A_ROUND == _SAMPLES_A_ROUND - 1:
            tallies = _still_in(tallies, usual)
        if len(tallies) == 1:
            break
    return max(tallies, key=lambda tally: tally.merit(usual))


def _affordable(tallies: list[TrialScores], samples: float) -> list[TrialScores]:
    """Fewer moves, if the work runs to too few samples to overrule the rule of thumb."""
    count = int(len(tallies) * samples / _FEWEST_SAMPLES)
    tied = sum(tally.rating == tallies[0].rating for tally in tallies)
    return tallies[: max(1, count, min(tied, 2 * count))]


def _still_in(tallies: list[TrialScores], usual: TrialScores) -> list[TrialScores]:
    """Those that could yet come out best by enough to matter."""
    leader = max(tallies, key=lambda tally: tally.merit(usual))

    def has_a_chance(tally: TrialScores) -> bool:
        gain, error = tally.gain_over(leader)
        if tally.rating >= leader.rating:
            return gain + 2 * error > 0.02
        return gain + error > 0.04

    kept = [tally for tally in tallies if tally is leader or has_a_chance(tally)]
    # The usual move stays for as long as there is anything to compare with it.
    return kept if len(kept) == 1 or usual in kept else [usual, *kept]
