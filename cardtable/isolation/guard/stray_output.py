"""Collects what a guarded process prints, and the stack that it writes as it dies."""

import codecs
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

import cardtable
from cardtable.isolation.guard.answers import METHODS
from cardtable.support.terminal import printable

_MOST_RELAYED = 100_000
_KEPT = 8000
_LAST_WORDS = re.compile(
    r"Fatal Python error|Windows fatal exception|Stack \(most recent call first|"
    r"(Current t|T)hread 0x\w+ "
)


class StrayOutput:
    def __init__(self, relays: bool) -> None:
        """With `relays`, the prints go on to standard error, up to a limit."""
        self._room = _MOST_RELAYED if relays else 0
        self._printed = self._stack = ""

    @property
    def details(self) -> str:
        return f"{self._printed}\n{self._stack}".strip()

    def drain(self, pipe: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with pipe, suppress(OSError):
            while block := pipe.read(1 << 16):
                self._take(decoder.decode(block))

    def method_at_death(self) -> str:
        """Find in the dying process's stack which of the game's methods the host had called."""
        host = Path(cardtable.__file__).parent
        frames = re.findall(r'File "(.*)", line \S+ in (\w+)', self._stack)
        methods = [(Path(file), name) for file, name in reversed(frames) if name in METHODS]
        own = [name for file, name in methods if not file.is_relative_to(host)]
        inherited = [name for file, name in methods if file.is_relative_to(host / "api")]
        return next(iter(own + inherited), "")

    def _take(self, text: str) -> None:
        if self._stack:
            self._stack = (self._stack + text)[:_KEPT]
            return
        if found := _LAST_WORDS.search(text):
            text, self._stack = text[: found.start()], text[found.start() :]
        self._printed = (self._printed + text)[-_KEPT:]
        if self._room > 0 and sys.stderr:
            shown, self._room = printable(text[: self._room]), self._room - len(text)
            shown = shown.replace("\r\n", "\n")  # Windows would add a second return.
            with suppress(OSError, ValueError):
                sys.stderr.write(shown if self._room > 0 else f"{shown}…\n")
                sys.stderr.flush()
