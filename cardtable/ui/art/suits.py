"""The four suit signs."""

from functools import cache

from PySide6.QtGui import QPainterPath, QTransform

from cardtable.ui.art.paths import parse_path

# Drawn in a square of 100. The widths differ so that the four look equally heavy.
_OUTLINES = {
    "H": "M50 99 C40 78 3 58 3 29 C3 13 14 3 27 3 C39 3 47 11 50 22 C53 11 61 3 73 3"
    " C86 3 97 13 97 29 C97 58 60 78 50 99 Z",
    "D": "M50 0 Q68 28 91 50 Q68 72 50 100 Q32 72 9 50 Q32 28 50 0 Z",
    "S": "M50 0 C61 21 95 37 95 61 C95 74 86 82 75 82 C65 82 58 77 54 70 C54 84 59 93 68 97"
    " L68 100 32 100 32 97 C41 93 46 84 46 70 C42 77 35 82 25 82 C14 82 5 74 5 61"
    " C5 37 39 21 50 0 Z",
    "C": "M50 1 C62 1 71 10 71 22 C71 30 66 37 59 45 C65 41 71 39 77 39 C89 39 98 48 98 60"
    " C98 72 89 82 77 82 C66 82 58 75 54 66 C54 83 59 93 68 97 L68 100 32 100 32 97"
    " C41 93 46 83 46 66 C42 75 34 82 23 82 C11 82 2 72 2 60 C2 48 11 39 23 39"
    " C29 39 35 41 41 45 C34 37 29 30 29 22 C29 10 38 1 50 1 Z",
}


@cache
def _unit_path(suit: str) -> QPainterPath:
    return QTransform.fromScale(0.01, 0.01).map(parse_path(_OUTLINES[suit]))


def suit_path(suit: str) -> QPainterPath:
    """The sign of "C", "D", "H" or "S", centred in the unit square."""
    return QPainterPath(_unit_path(suit))
