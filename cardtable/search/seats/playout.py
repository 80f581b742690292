"""Plays on from a position by a heuristic."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from cardtable.api import Game, Move, State

Played = Sequence[tuple[int, Move]]
Rater = Callable[[State, Sequence[Move], Played], list[float]]
"""A rater says how good each move looks, given the moves played so far."""

STEP_COST = 6
"""Playing a move costs this much work. Listing and rating one costs 2."""


class PlayoutEnd(NamedTuple):
    state: State
    steps: int
    work: int


def play_on(
    game: Game,
    state: State,
    played: list[tuple[int, Move]],
    rate: Rater,
    chance: Random,
    longest: int,
    watch: Callable[[State, Sequence[Move], Move], None] | None = None,
) -> PlayoutEnd:
    """Play until the game is over or `longest` moves have been added to `played`."""
    work = 0
    for step in range(longest):
        moves = game.legal_moves(state)
        if not moves:
            return PlayoutEnd(state, step, work)
        work += 2 * len(moves) + STEP_COST
        move = (
            moves[0] if len(moves) == 1 else best_rated(moves, rate(state, moves, played), chance)
        )
        if watch:
            watch(state, moves, move)
        played.append((state.turn, move))
        state = game.play(state, move)
    return PlayoutEnd(state, longest, work)


def best_rated(moves: Sequence[Move], ratings: list[float], chance: Random) -> Move:
    most = max(ratings)
    best = [move for move, rating in zip(moves, ratings, strict=True) if rating == most] or moves
    # Of Random's methods only `random` gives the same numbers in every Python version.
    return best[0] if len(best) == 1 else best[int(chance.random() * len(best))]
