"""Outlines written as SVG path data, and the four suit signs."""

import re
from functools import cache

from PySide6 import QtCore
from PySide6.QtGui import QPainterPath, QTransform


def parse_path(data: str) -> QPainterPath:
    """Read the absolute commands M, L, Q, C and Z. A command may repeat its arguments."""
    path = QPainterPath()
    path.setFillRule(QtCore.Qt.FillRule.WindingFill)
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", data):
        numbers = [float(number) for number in arguments.split()]
        if command == "M":
            path.moveTo(*numbers)
        elif command == "L":
            for at in range(0, len(numbers), 2):
                path.lineTo(*numbers[at : at + 2])
        elif command == "Q":
            for at in range(0, len(numbers), 4):
                path.quadTo(*numbers[at : at + 4])
        elif command == "C":
            for at in range(0, len(numbers), 6):
                path.cubicTo(*numbers[at : at + 6])
        elif command == "Z":
            path.closeSubpath()
        else:
            raise ValueError(f"unsupported path command {command!r}")
    return path


# The signs fill a square of 100. Their widths differ so that they look equally heavy.
_OUTLINES = {
    "H": "M50 99 C40 78 3 58 3 29 C3 13 14 3 27 3 C39 3 47 11 50 22 C53 11 61 3 73 3"
    " C86 3 97 13 97 29 C97 58 60 78 50 99 Z",
    "D": "M50 0 Q68 28 91 50 Q68 72 50 100 Q32 72 9 50 Q32 28 50 0 Z",
    "S": "M50 0 C62 20 92 38 92 62 C92 75 83 83 73 83 C64 83 57 79 54 73 C54 85 58 93 66 97"
    " L66 100 34 100 34 97 C42 93 46 85 46 73 C43 79 36 83 27 83 C17 83 8 75 8 62"
    " C8 38 38 20 50 0 Z",
    # Deep notches keep the club from passing for a spade when it is eight pixels high.
    "C": "M50 0 C62 0 71 9 71 20 C71 31 61 38 55 53 C63 47 70 42 80 42 C91 42 100 51 100 62"
    " C100 74 91 83 79 83 C67 83 61 73 54 65 C54 83 58 93 66 97 L66 100 34 100 34 97"
    " C42 93 46 83 46 65 C39 73 33 83 21 83 C9 83 0 74 0 62 C0 51 9 42 20 42"
    " C30 42 37 47 45 53 C39 38 29 31 29 20 C29 9 38 0 50 0 Z",
}


@cache
def _unit_path(suit: str) -> QPainterPath:
    return QTransform.fromScale(0.01, 0.01).map(parse_path(_OUTLINES[suit]))


def suit_path(suit: str) -> QPainterPath:
    """Return the sign of "C", "D", "H" or "S", centred in the unit square."""
    return QPainterPath(_unit_path(suit))
