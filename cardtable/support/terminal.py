"""Keeps untrusted text from giving orders to a terminal."""

import re
from typing import Any, TextIO

_ESCAPE_CODE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)"
# A carriage return goes too, unless it ends a line, since it lets a text overwrite another.
_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)"


def printable(text: str) -> str:
    """Remove escape codes and control characters. Tabs and line ends stay."""
    return text if text.isprintable() else re.sub(f"{_ESCAPE_CODE}|{_CONTROL}", "", text)


class Printable:
    """This wraps a stream, and passes on only printable text."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(printable(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
