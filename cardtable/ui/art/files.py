"""The art that ships as files."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import cardtable_resources

if TYPE_CHECKING:
    from PySide6.QtSvg import QSvgRenderer


def resource(name: str) -> Path:
    """The path of a shipped file, such as "backs/midnight.svg"."""
    return Path(cardtable_resources.__file__).parent / name


@cache
def picture(name: str) -> "QSvgRenderer":
    """A shipped SVG, parsed when it is first needed."""
    from PySide6.QtSvg import QSvgRenderer

    return QSvgRenderer(resource(f"{name}.svg").read_bytes())
