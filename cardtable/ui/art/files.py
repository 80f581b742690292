"""The art that ships as files."""

from functools import cache
from pathlib import Path

from PySide6.QtSvg import QSvgRenderer

import cardtable_resources


def resource(name: str) -> Path:
    """The path of a shipped file, such as "backs/midnight.svg"."""
    return Path(cardtable_resources.__file__).parent / name


@cache
def picture(name: str) -> QSvgRenderer:
    """A shipped SVG, parsed when it is first needed."""
    return QSvgRenderer(resource(f"{name}.svg").read_bytes())
