"""Plays a game against itself to choose its heuristic and its scale of payoffs.

The deals and the work are fixed, so every machine learns the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from cardtable.api import Game, Move, State
from cardtable.api.traits import own_methods
from cardtable.engine.game.options import options_of
from cardtable.search.seats import heuristics
from cardtable.search.seats.game_profile import GameProfile, height
from cardtable.search.seats.heuristics import Heuristic
from cardtable.search.seats.payoff import ScoreScale, Stakes
from cardtable.search.seats.playout import Played, Rater, play_on

PROFILE_WORK = 15_000
DUEL_WORK = 30_000
_MOST_GAMES = 40
_LONGEST_GAME = 300
_LONGEST_WATCHED = 100
_CHOOSY = 0.8
"""If some rank is playable less often than this, the game is one where cards have to fit."""
_CONVINCING = 1.5
"""A challenger must lead by this many standard errors."""
_FIRST_DEAL = 2**30
_REMEMBERED = 16

_calibrations: dict[object, "Calibration"] = {}


class Calibration(NamedTuple):
    """What self-play found out about a game. The host's players choose their moves by it."""

    profile: GameProfile
    payoff: ScoreScale
    rate: Rater
    plays_high: bool
    """The heuristic mostly plays high cards first."""


def calibration_of(game: Game) -> Calibration:
    key = type(game), tuple(options_of(game).items())
    if key not in _calibrations:
        if len(_calibrations) >= _REMEMBERED:
            del _calibrations[next(iter(_calibrations))]
        _calibrations[key] = _calibrate(game)
    return _calibrations[key]


def _calibrate(game: Game) -> Calibration:
    def own(state: State, moves: Sequence[Move], played: Played) -> list[float]:
        return [game.rate_move(state, move) for move in moves]

    profile = GameProfile(game)
    if own_methods(type(game), Game, "rate_move"):
        return Calibration(
            profile, ScoreScale(game, _ends(game, own, profile)), own, _plays_high(game, own)
        )
    _ends(game, _no_preference, profile, _LONGEST_WATCHED)
    shortlist: list[Rater] = [Heuristic(profile, style) for style in _styles_for(profile)]
    payoff = ScoreScale(game, _ends(game, shortlist[0]))

    def greedy(state: State, moves: Sequence[Move], played: Played) -> list[float]:
        return [payoff.progress(game.play(state, move), state.turn) for move in moves]

    if payoff.can_judge_early and not profile.has_tricks:
        shortlist.append(greedy)
    rate, *challengers = shortlist
    for challenger in challengers:
        rate = _better(game, payoff, rate, challenger)
    if profile.has_options and isinstance(rate, Heuristic):
        rate = _better(game, payoff, rate, replace(rate, buttons_first=True))
    return Calibration(profile, payoff, rate, _plays_high(game, rate))


def _openings(game: Game) -> Iterator[tuple[State, Random]]:
    for number in range(_FIRST_DEAL, _FIRST_DEAL + _MOST_GAMES):
        yield (
            game.deal(game.shuffle(number % (game.highest_deal or number + 1) or 1)),
            Random(number),
        )


def _no_preference(state: State, moves: Sequence[Move], played: Played) -> list[float]:
    return [0] * len(moves)


def _ends(
    game: Game, rate: Rater, profile: GameProfile | None = None, longest: int = _LONGEST_GAME
) -> list[State]:
    ends, work = [], 0
    for state, chance in _openings(game):
        if profile:
            profile.begin(state)
        end = play_on(game, state, [], rate, chance, longest, profile.watch if profile else None)
        ends.append(end.state)
        if (work := work + end.work) > PROFILE_WORK:
            break
    return ends


def _plays_high(game: Game, rate: Rater) -> bool:
    leanings = []

    def watch(state: State, moves: Sequence[Move], move: Move) -> None:
        for other in moves if move.cards else ():
            if other.cards and other.target == move.target:
                leanings.append(height(move.cards[0]) - height(other.cards[0]))

    for state, chance in islice(_openings(game), 3):
        play_on(game, state, [], rate, chance, _LONGEST_WATCHED, watch)
    return sum(leanings) > len(leanings)


def _styles_for(profile: GameProfile) -> list[heuristics.Style]:
    """List the styles that could suit a game, the likeliest first."""
    if not any(profile.fits):
        return [heuristics.anyhow]
    if profile.has_tricks:
        return [heuristics.grabbing, heuristics.ducking]
    if min(filter(None, profile.fits)) < _CHOOSY:
        return [heuristics.thrifty, heuristics.highest]
    return [heuristics.collecting, heuristics.highest, heuristics.lowest]


def _better(game: Game, payoff: ScoreScale, holder: Rater, challenger: Rater) -> Rater:
    """Return the challenger if it clearly beats the holder, and otherwise the holder.

    Each deal is played twice, with the sides exchanged.
    """
    teams, gains, work = game.seat_teams(), [], 0
    sides = [[seat for team in teams[first::2] for seat in team] for first in (0, 1)]
    for opening, chance in _openings(game):
        gain = 0.0
        for side in filter(None, sides):

            def rate(
                state: State, moves: Sequence[Move], played: Played, side: list[int] = side
            ) -> list[float]:
                return (challenger if state.turn in side else holder)(state, moves, played)

            end = play_on(game, opening, [], rate, chance, _LONGEST_GAME)
            work += end.work
            for seat in range(1, game.seats() + 1):
                result = payoff.result(end.state, Stakes(game, seat, None))
                gain += result if seat in side else -result
        gains.append(gain)
        if work > DUEL_WORK:
            break
    is_convincing = fsum(gains) > _CONVINCING * sqrt(fsum([gain * gain for gain in gains]))
    return challenger if is_convincing else holder
