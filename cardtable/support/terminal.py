"""Keeps untrusted text from giving orders to a terminal."""

import re

_ESCAPE_CODE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)"
# A carriage return goes too, unless it ends a line, since it lets a text overwrite another.
_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)"


def printable(text: str) -> str:
    """Remove escape codes and control characters. Tabs and line ends stay."""
    return text if text.isprintable() else re.sub(f"{_ESCAPE_CODE}|{_CONTROL}", "", text)
