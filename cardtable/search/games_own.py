"""Ask a game's own searches. An answer of None, as without Numba, leaves it to the host."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from cardtable.api import Game, Hint, Move, Solution, State, View
from cardtable.support.compiler_status import if_compiled

Answer = TypeVar("Answer")

_left_out = ContextVar("left_out", default=False)


@contextmanager
def host_search(wanted: bool = True) -> Iterator[None]:
    """Leave out every game's own `hint`, `choose` and `solve` within this context."""
    token = _left_out.set(wanted)
    try:
        yield
    finally:
        _left_out.reset(token)


def own_hint(game: Game, view: View) -> Hint | None:
    return _ask(lambda: game.hint(view), (type(game), "hint"))


def own_move(game: Game, view: View, level: str) -> Move | None:
    return _ask(lambda: game.choose(view, level), (type(game), "choose", level))


def own_solution(game: Game, state: State, stop: Callable[[], bool]) -> Solution | None:
    return _ask(lambda: game.solve(state, stop), (type(game), "solve"))


def _ask(search: Callable[[], Answer], name: Hashable) -> Answer | None:
    return None if _left_out.get() else if_compiled(search, name)
