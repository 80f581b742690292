"""The kit plays these games, at random or greedily, to have positions to check."""

import random
from collections import Counter

from cardtable.api import Move, State
from cardtable.engine.game.session import Session
from cardtable.kit.trial import Breach, explain
from cardtable.search.patience.plain.evaluation import guide_for

_MOST_MOVES = 250
_MOST_CHOICES = 2_000
"""A patience stops when its legal moves add up to this, since each of them is checked."""
_MOST_IDLE = 40
_COST_OF_A_MOVE = 8
_MOVES_WEIGHED = 6


def play_at_random(session: Session) -> None:
    chance = random.Random(session.deal)
    # Every other deal favours the first move, which tends to get further into the game.
    eagerness = 0.6 * ((session.deal or 0) % 2)
    seen, idle, choices = set[State](), 0, 0
    while (moves := session.legal_moves) and session.cursor < _MOST_MOVES:
        choices += len(moves)
        if idle > _MOST_IDLE or (choices > _MOST_CHOICES and session.game.seats() == 1):
            return
        _play(session, moves[0] if chance.random() < eagerness else chance.choice(moves))
        try:
            idle = idle + 1 if session.state in seen else 0
            seen.add(session.state)
        except TypeError:
            return  # The check of purity says that states must be hashable.


def play_on(session: Session, work: int) -> None:
    """Play a long game toward its end: mostly to a better position, or else to a new one."""
    session.seek(len(session.steps))
    game, chance = session.game, random.Random(session.deal)
    value, visits, idle = guide_for(game), Counter[State](), 0
    while (moves := session.legal_moves) and work > 0 and idle < 5 * _MOST_IDLE:
        work -= _COST_OF_A_MOVE + min(len(moves), 2 * _COST_OF_A_MOVE)
        state, is_greedy = session.state, chance.random() < 0.9
        now, ranked = value(state, state.turn), {}
        for move in chance.sample(moves, min(len(moves), _MOVES_WEIGHED)):
            try:
                after = game.play(state, move)
                won, goes_on = (
                    game.won(after),
                    len(moves) > _MOVES_WEIGHED or game.legal_moves(after),
                )
            except Exception:
                _play(session, move)
                raise
            gain = value(after, state.turn) - now if is_greedy else 0
            times = visits[after]
            ranked[move] = (won, bool(goes_on), gain > 0 and times < 3, -times, gain)
        _play(session, max(ranked, key=ranked.__getitem__))
        idle = idle + 1 if visits[session.state] else 0
        visits[session.state] += 1


def _play(session: Session, move: Move) -> None:
    try:
        session.play(move)
    except Exception as error:
        raise Breach(f"after this record, the move {move} fails: {explain(error)}") from None
