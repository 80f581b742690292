"""Turns an exception from a game's code into one line that names the game."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

import cardtable
from cardtable.api import Game
from cardtable.cli.console import CommandFailure
from cardtable.isolation.guard.answers import BadAnswer
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import GameFault, InputError

_HOST = Path(cardtable.__file__).parent
_PYTHON = Path(os.__file__).parent


@contextmanager
def naming_faults(game: str | type[Game], place: object = "") -> Iterator[None]:
    """Report an unexpected exception as this game's fault. `place` is the file or deal at hand."""
    try:
        yield
    except (InputError, CommandFailure, GameFault, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        if isinstance(game, str):
            game = Catalog().load(game)
        message = (
            f"The game {game.title} failed with {_cause(error)}. "
            f"Try `cardtable plugins check {game.id}`."
        )
        raise CommandFailure(f"{place}: {message}" if place else message) from None


def _cause(error: BaseException) -> str:
    if isinstance(error, BadAnswer):
        return f"a wrong answer from {error.method}(): {error}"
    lines = extract_tb(error.__traceback__)[::-1]
    # The plugin's own line says more than the line of the app or of Python that it led to.
    line = next((at for at in lines if _is_in_plugin(at.filename)), lines[0])
    cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:300]
    return f"{cause} ({line.filename}, line {line.lineno})"


def _is_in_plugin(file: str) -> bool:
    is_pythons = Path(file).is_relative_to(_PYTHON) and "site-packages" not in file
    return not (file.startswith("<") or is_pythons or Path(file).is_relative_to(_HOST))
