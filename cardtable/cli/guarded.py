"""Runs a command in a guarded process when it could run third-party code."""

import io
import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from cardtable.cli import run_command
from cardtable.cli.console import CommandFailure, relays, say
from cardtable.isolation.guard import watchdog
from cardtable.isolation.guard.child import Child, Ended
from cardtable.plugins.discovery.catalog import Catalog

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link

# These commands call a solver, and have no flag for its time limit.
_GRADING_COMMANDS = ("seeds", "plugins")
_SOLVER_SECONDS = 10


def needs_guard(arguments: Namespace) -> bool:
    game = getattr(arguments, "game", None)
    if not (game or hasattr(arguments, "files")):
        return False
    return Catalog(probe=False).may_be_strange(game if isinstance(game, str) else None)


def run_guarded(words: list[str], arguments: Namespace) -> int:
    solves = arguments.command in _GRADING_COMMANDS or getattr(arguments, "winnable", False)
    solver_time = max(0, getattr(arguments, "seconds", _SOLVER_SECONDS if solves else 0))
    limits = replace(watchdog.LIMITS, patience=inf, solver_time=solver_time)
    streams = {"stdout": sys.stdout, "stderr": sys.stderr}
    terminals = json.dumps([name for name, stream in streams.items() if stream and stream.isatty()])
    task = f"{__name__}:serve"
    with closing(Child(task, terminals, *words, limits=limits, listens=False)) as child:
        try:
            while not isinstance(message := child.receive(), int):
                name, text = message
                if name == "stdout":
                    say(text, end="")
                else:
                    # A progress bar needs its carriage returns, which `say` would remove.
                    print(text, end="", file=sys.stderr, flush=True)
        except Ended as ended:
            raise CommandFailure(str(ended.error)) from None
    return message


class _Relay(io.TextIOBase):
    """Hands the command's own output to the parent."""

    encoding = "utf-8"

    def __init__(self, link: "Link", name: str, is_terminal: bool) -> None:
        self._link, self._name, self._is_terminal = link, name, is_terminal

    def write(self, text: str) -> int:
        self._link.send((self._name, text))
        return len(text)

    def isatty(self) -> bool:
        return self._is_terminal


def serve(link: "Link", terminals: str, *words: str) -> None:
    """Run the command inside the guarded process."""
    # The kit wants to see wrong answers for itself.
    link.checks_answers = words[0] != "plugins"
    relays.update({name: _Relay(link, name, name in terminals) for name in ("stdout", "stderr")})
    # What a plugin prints goes to standard error, where it cannot spoil the command's JSON.
    sys.stdout = sys.stderr
    link.send(run_command(list(words), may_guard=False))
