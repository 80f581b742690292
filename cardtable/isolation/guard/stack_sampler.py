"""Finds out which method of a plugin is running, at no cost to the calls themselves."""

import inspect
import itertools
import re
import sys
import threading
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType

from cardtable.api import Game
from cardtable.isolation.guard.answers import METHODS
from cardtable.isolation.guard.messages import Pulse

_COMPILER = re.compile(r"(numba|llvmlite)\b")


class StackSampler:
    """The sampler looks at the main thread's stack from another thread."""

    def __init__(self) -> None:
        self._methods: dict[CodeType, str] = {}
        self._packages: set[str] = set()
        self._numbers = itertools.count(1)
        # The latest plain call and generator are held, so that no later call can be
        # mistaken for them.
        self._calls: dict[bool, tuple[FrameType, int]] = {}

    def watch(self, game: type[Game], packages: set[str]) -> None:
        """Watch a game's methods, and all code in `packages` that may work for them."""
        self._methods = self._methods | _codes_of(game)
        self._packages = self._packages | packages

    def start_anew(self) -> None:
        """Count what follows as another call."""
        self._calls = {}

    def pulse(self) -> Pulse:
        frames = _stack()
        compiling = any(_COMPILER.match(_module(frame)) for frame in frames)
        calls = [
            frame
            for frame in frames
            if frame.f_code in self._methods or _module(frame).partition(".")[0] in self._packages
        ]
        if not calls:
            self._calls.pop(False, None)
            return Pulse(0, "", False, compiling)
        # What the host does with a method's answer, such as draining it, is part of the call.
        outermost = calls[0]
        resumes = bool(outermost.f_code.co_flags & inspect.CO_GENERATOR)
        frame, number = self._calls.get(resumes, (None, 0))
        if frame is not outermost:
            number = next(self._numbers)
            self._calls[resumes] = (outermost, number)
        return Pulse(number, _method_among(calls, self._methods), resumes, compiling)


def method_that_raised(game: type[Game], error: BaseException) -> str:
    """Return the name of the game's method that raised an error, or "" if none did."""
    methods = _codes_of(game)
    calls = [frame for frame, _ in walk_tb(error.__traceback__) if frame.f_code in methods]
    return _method_among(calls, methods) if calls else ""


def _method_among(calls: list[FrameType], methods: dict[CodeType, str]) -> str:
    """Name the outermost method that the plugin wrote itself, or else the outermost of all."""
    own = (frame for frame in calls if not _module(frame).startswith("cardtable."))
    code = next(own, calls[0]).f_code
    written_in = (name for name in code.co_qualname.split(".") if name in METHODS)
    return methods.get(code) or next(written_in, "")


def _codes_of(game: type[Game]) -> dict[CodeType, str]:
    codes = {
        getattr(inspect.unwrap(getattr(game, name)), "__code__", None): name
        for name in (*METHODS, "__init__")
    }
    return {code: name for code, name in codes.items() if isinstance(code, CodeType)}


def _stack() -> list[FrameType]:
    """Return the main thread's frames, the outermost first."""
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    return [each for each, _ in walk_stack(frame)][::-1] if frame else []


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
