"""Turning an exception from a game's code into one line that names the game."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from types import FrameType

import cardtable
from cardtable.api import Game
from cardtable.support.errors import GameFault, InputError

_PRINTING = ("cardtable.cli", "cardtable.support.terminal")


class CommandFailure(Exception):
    """A command could not finish, through no fault of its input."""


@contextmanager
def naming_faults(place: object = "") -> Iterator[None]:
    """`place` is the file or deal at hand. What involves no game passes through as it is."""
    try:
        yield
    except (InputError, CommandFailure, GameFault, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        if message := _explain(error):
            raise CommandFailure(f"{place}: {message}" if place else message) from None
        raise


def _explain(error: BaseException) -> str:
    # This imports pluggy, which the first picture does not need.
    from cardtable.isolation.guard.answers import BadAnswer

    inner_first = list(walk_tb(error.__traceback__))[::-1]
    frame, line = inner_first[0]
    if isinstance(error, OSError) and _module(frame).startswith(_PRINTING):
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError  # Which is what Windows means by it.
        raise CommandFailure(f"The output cannot be written: {error.strerror}.") from None
    host = Path(cardtable.__file__).parent
    # The plugin's own line says more than the line of the app that it led to.
    own = (at for at in inner_first if not Path(at[0].f_code.co_filename).is_relative_to(host))
    frame, line = next((at for at in own if _game_in(at[0])), inner_first[0])
    cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:300]
    where = f" ({frame.f_code.co_filename}, line {line})"
    if isinstance(error, BadAnswer):
        cause, where = f"a wrong answer from {error.method}(): {error}", ""
    for caller, _ in inner_first:
        if _module(caller).startswith("cardtable.ui"):
            break
        if game := _game_in(caller):
            return (
                f"The game {game.title} failed with {cause}{where}. "
                f"Try `cardtable plugins check {game.id}`."
            )
    return ""


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _game_in(frame: FrameType) -> Game | None:
    """A session's game counts too, since a wrong answer from the rules fails only when used."""
    for name in ("self", "game", "session"):
        value = frame.f_locals.get(name)
        for candidate in (value, getattr(value, "game", None)):
            if isinstance(candidate, Game):
                return candidate
    return None
