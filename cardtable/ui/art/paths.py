"""Outlines written as SVG path data."""

import re

from PySide6 import QtCore
from PySide6.QtGui import QPainterPath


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
