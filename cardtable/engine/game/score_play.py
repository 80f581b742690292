"""Tell whether a patience is played for its score, and not for a win."""

from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

from cardtable.api import Game, Patience
from cardtable.api.traits import keeps_score, own_methods
from cardtable.engine.game.options import options_of

_DEALS, _TRIALS_A_DEAL = 4, 3
_MOST_MOVES = 150
_MOST_MOVES_LISTED = 4000


class ScorePlay(NamedTuple):
    always_wins: bool
    """The game's `won` only marks the end, so a win is no achievement."""


class _Trial(NamedTuple):
    moves: int
    won: bool
    score: int


_known: WeakKeyDictionary[type, dict[object, ScorePlay | None]] = WeakKeyDictionary()


def score_play(game: Game) -> ScorePlay | None:
    """Return how a game is played for its score, or None if it is not.

    A game that does not declare `played_for_score` is tried with random moves. It counts if every
    trial ends after as many moves and with the same outcome, while the moves change the score. A
    patience that is merely hard to win gets stuck sooner or later, as the moves happen to fall.
    """
    if game.played_for_score is False or game.seats() > 1:
        return None
    base = Patience if isinstance(game, Patience) else Game
    has_score = keeps_score(type(game)) and own_methods(type(game), base, "score")
    if not (game.played_for_score or has_score):
        return None
    answers, options = _known.setdefault(type(game), {}), tuple(options_of(game).items())
    if options not in answers:
        answers[options] = _from_trials(game)
    return answers[options]


def _from_trials(game: Game) -> ScorePlay | None:
    trials: list[_Trial] = []
    for number in range(_DEALS * _TRIALS_A_DEAL):
        trial = _play_at_random(game, number)
        if trial is None or (trials and trial[:2] != trials[0][:2]):
            return ScorePlay(always_wins=False) if game.played_for_score else None
        trials.append(trial)
    moves_matter = any(
        one.score != other.score for one, other in zip(trials, trials[_DEALS:], strict=False)
    )
    return ScorePlay(trials[0].won) if moves_matter or game.played_for_score else None


def _play_at_random(game: Game, number: int) -> _Trial | None:
    """Play one trial, or return None if it is too long."""
    state, listed = game.deal(game.shuffle(1 + number % _DEALS)), 0
    for made in range(_MOST_MOVES):
        if not (moves := game.legal_moves(state)):
            return _Trial(made, game.won(state), game.score(state))
        if (listed := listed + len(moves)) > _MOST_MOVES_LISTED:
            break
        state = game.play(state, moves[crc32(b"%d %d" % (number, made)) % len(moves)])
    return None
