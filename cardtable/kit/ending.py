"""This check looks for a way to play a game for several seats for ever.

Stubborn players always prefer the same moves, and never end the deal if they can help it. Only
what was really played counts: a position that comes back, or a deal too long for a record.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from cardtable.api import Game, Move, State
from cardtable.api.state import with_roles_of
from cardtable.engine.game.session import Session
from cardtable.kit.trial import Breach, explain, quote

_LONGEST_DEAL = 100_000
"""A record holds no more moves than this."""
_WALKS = 4
_SHORT_WALK = 150
_REMEMBERED = 2_000
"""Repeats are looked for among this many positions of a walk."""
_LONGEST_TURN = 12
"""After this many moves in a row a seat plays at random, since it may sort its cards at will."""
_ABANDONED_TURN = 200
"""A walk stops if one seat still has a choice after this many moves, which proves nothing."""
_CURE = "Give the game a stalemate rule."


class _Step(NamedTuple):
    seat: int
    was_forced: bool
    move: Move
    state: State


class EndingCheck:
    """Plays a few short walks in each game. Longer ones go on while `work` moves are left."""

    def __init__(self, work: int) -> None:
        self._work = work

    def __call__(self, session: Session) -> None:
        if session.game.seats() == 1:
            return
        chance = random.Random(session.deal)
        for walk in range(_WALKS):
            session.seek(chance.randint(0, len(session.steps)) if walk else 0)
            self._walk(session, chance)

    def _walk(self, session: Session, chance: random.Random) -> None:
        start, moves = session.cursor, session.moves
        length = _LONGEST_DEAL + 1 if self._work > 0 else _SHORT_WALK
        steps: list[_Step] = []
        seen = {session.state: 0}
        for step in islice(_stubborn_play(session.game, session.state, moves, chance), length):
            self._work -= len(moves) - start > _SHORT_WALK
            if len(steps) == _REMEMBERED:
                continue
            steps.append(step)
            loop = steps[seen.get(step.state, len(steps)) :]
            if loop and not _is_one_seats_choice(loop):
                raise Breach(
                    f"the deal can go on for ever: this record ends with {_quote(loop)}, "
                    f"and that leads back to the same position. {_CURE}",
                    "ending",
                    moves,
                )
            seen[step.state] = len(steps)
        if len(moves) - start > _LONGEST_DEAL:
            shown, loop = _first_loop(steps)
            how = (
                f"This record ends with {_quote(loop)}, and that puts every card back where it was."
                if loop
                else "This record shows how that starts."
            )
            raise Breach(
                f"the deal was still going on after {_LONGEST_DEAL:,} moves. {how} {_CURE}",
                "ending",
                moves[: start + shown],
            )


def _stubborn_play(
    game: Game, state: State, moves: list[Move], chance: random.Random
) -> Iterator[_Step]:
    """Play by one random order of preference until the deal ends, and add each move to `moves`."""
    liking = defaultdict[Hashable, float](chance.random)

    def preference(move: Move) -> tuple[float, float]:
        kind = tuple(pile.rstrip("0123456789") for pile in (move.source, move.target))
        return liking[kind], liking[move.text]

    legal, in_a_row = game.legal_moves(state), 0
    while legal and (in_a_row < _ABANDONED_TURN or len(legal) == 1):
        is_stubborn = in_a_row < _LONGEST_TURN
        for move in sorted(legal, key=preference) if is_stubborn else [chance.choice(legal)]:
            try:
                after = with_roles_of(game.play(state, move), state)
                following = game.legal_moves(after)
            except Exception as error:
                message = f"after this record, the move {move} fails: {explain(error)}"
                raise Breach(message, "play", moves) from None
            if following:
                break
        moves.append(move)
        yield _Step(state.turn, len(legal) == 1, move, after)
        in_a_row = in_a_row + 1 if after.turn == state.turn else 0
        state, legal = after, following


def _is_one_seats_choice(loop: list[_Step]) -> bool:
    return len({step.seat for step in loop}) == 1 and not all(step.was_forced for step in loop)


def _first_loop(steps: list[_Step]) -> tuple[int, list[_Step]]:
    """Return the number of steps until the cards and the turn first repeat, and that loop."""
    seen: dict[State, int] = {}
    for count, step in enumerate(steps, 1):
        table = State(step.state.piles, step.state.turn)
        loop = steps[seen.get(table, count) : count]
        if loop and not _is_one_seats_choice(loop):
            return count, loop
        seen[table] = count
    return _SHORT_WALK, []


def _quote(loop: list[_Step]) -> str:
    return quote([step.move for step in loop])
