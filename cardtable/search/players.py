"""Chooses a computer player's move, by the game's own code or else by the host's search."""

from collections.abc import Sequence

from cardtable.api import Game, Move, View
from cardtable.engine.visibility.sampler import sampler_of
from cardtable.search.games_own import own_hint, own_move
from cardtable.search.hints import hint
from cardtable.search.lookahead import fresh_moves, winning_move
from cardtable.search.seats.levels import seat_move

EASY_SLIPS_ONE_IN = 3
PATIENCE_RUNS_OUT = 30
"""After this many moves with no new card, `easy` and `normal` follow a patience's hint."""


def choose(game: Game, view: View, kind: str) -> Move | None:
    """Return the move of a player of any kind but `human`.

    None means that nothing is worth doing. With several seats, only `hint` may say so.
    """
    if kind == "hint":
        return hint(game, view).move
    if kind == "random":
        return _any_of(view.moves, view)
    if game.seats() > 1:
        sampler_of(game, view)
    plain = _patience_move if game.seats() == 1 else _seat_move
    return own_move(game, view, kind) or plain(game, view, kind)


def _seat_move(game: Game, view: View, level: str) -> Move | None:
    own = own_hint(game, view) if level == "hard" else None
    return own.move if own and own.move else seat_move(game, view, level)


def _patience_move(game: Game, view: View, level: str) -> Move | None:
    """Choose a patience move by looking one move ahead.

    That can wander for ever, so the hint takes over when no new card turns up.
    """
    wandering = len(view.history) >= PATIENCE_RUNS_OUT
    if level == "hard" or wandering or not (moves := fresh_moves(game, view)):
        return hint(game, view).move
    if move := winning_move(game, view):
        return move
    if level == "easy" and (view.seed >> 16) % EASY_SLIPS_ONE_IN == 0:
        return _any_of(moves, view)
    return _most_valued(game, view, moves)[0]


def _most_valued(game: Game, view: View, moves: Sequence[Move]) -> list[Move]:
    """Return the moves that look best one move ahead, in the order given."""
    state = view.sample(0)
    values = [game.value(game.play(state, move), view.seat) for move in moves]
    best = max(values)
    return [move for move, value in zip(moves, values, strict=True) if value == best]


def _any_of(moves: Sequence[Move], view: View) -> Move:
    return moves[view.seed % len(moves)]
