"""The checks share these helpers.

A check is given a played session. It raises `Breach`, and leaves the session at the fault.
"""

import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardtable.api import Card, Game, Move, State
from cardtable.engine.game.options import options_of
from cardtable.engine.game.session import Session
from cardtable.plugin_loading.declarations import DeclarationError
from cardtable.support.errors import InputError

_MOVES_QUOTED = 12


class Breach(Exception):
    """The game breaks a rule of the API. The message is for its author."""

    def __init__(self, message: str, check: str = "", moves: list[Move] | None = None) -> None:
        """A check that plays beyond the session gives its own name and the moves to the fault."""
        super().__init__(message)
        self.check = check
        self.moves = moves


def explain(error: Exception) -> str:
    if isinstance(error, Breach | DeclarationError | InputError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    host = Path(__file__).parents[1]
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(host)]
    frame = (own or frames)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}:{frame.lineno}, in {frame.name})"


def quote(line: Sequence[Move]) -> str:
    more = f" and {len(line) - _MOVES_QUOTED} more moves" if len(line) > _MOVES_QUOTED else ""
    return ", ".join(map(str, line[:_MOVES_QUOTED])) + more


def how_it_wins(line: Sequence[Move]) -> str:
    return f"it is won by {quote(line)}" if line else "it is won"


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Breach(otherwise)


def positions(session: Session, every: int = 1) -> Iterator[State]:
    """Step the session from its deal to its last move."""
    last = len(session.steps)
    for cursor in (*range(0, last, every), last):
        session.seek(cursor)
        yield session.state


def transitions(session: Session) -> Iterator[tuple[State, Move, State]]:
    for cursor, step in enumerate(session.steps):
        session.cursor = cursor + 1
        yield session.state_at(cursor), step.move, step.state


def follow(game: Game, state: State, line: Sequence[Move], giver: str) -> State:
    for move in line:
        require(move in game.legal_moves(state), f"{giver} gives the illegal move {move}.")
        state = game.play(state, move)
    return state


def fresh_game(game: Game) -> Game:
    """Return a new object of the same game and options, which has never dealt."""
    return type(game)(options_of(game))


def count_cards(state: State) -> Counter[Card]:
    return Counter([card.up for cards in state.piles.values() for card in cards])
