"""The art that ships as files."""

from functools import cache
from pathlib import Path

from PySide6.QtSvg import QSvgRenderer

import cardtable_resources


def resource(name: str) -> Path:
    """Return the path of a shipped file, such as "backs/midnight.svg"."""
    return Path(cardtable_resources.__file__).parent / name


@cache
def picture(name: str) -> QSvgRenderer:
    """Return the renderer of a shipped SVG, which is parsed once."""
    return QSvgRenderer(resource(f"{name}.svg").read_bytes())
