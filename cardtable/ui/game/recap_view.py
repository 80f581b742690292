"""The summary at a game's end: large figures, a few lines, and a tournament's tables."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from cardtable.api import Figure
from cardtable.engine.seat_update import Sheet
from cardtable.ui.game.recap import Recap
from cardtable.ui.game.score_sheet import ScoreSheet
from cardtable.ui.widgets import plain_label


class RecapView(QWidget):
    def __init__(self, recap: Recap) -> None:
        super().__init__()
        self.recap = recap
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        if recap.figures:
            column.addLayout(_tiles(recap.figures))
        if recap.lines:
            column.addWidget(_centred(plain_label("\n".join(recap.lines), muted=True, wrap=True)))
        if recap.tables:
            column.addLayout(_side_by_side(recap.tables))


def _centred(label: QLabel) -> QLabel:
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def _plate(parts: Sequence[QWidget], stretch: int) -> QWidget:
    plate = QWidget()
    plate.setObjectName("plate")
    column = QVBoxLayout(plate)
    column.setContentsMargins(14, 7, 14, 8)
    column.setSpacing(0)
    column.addStrut(88)
    for part in parts:
        column.addWidget(part)
    column.addStretch(stretch)
    return plate


def _tiles(figures: Sequence[Figure]) -> QHBoxLayout:
    row = QHBoxLayout()
    for figure in figures:
        value = plain_label(figure.value, scale=1.9)
        name = f"★ {figure.note}" if figure.note else figure.label
        label = plain_label(name, scale=0.9, muted=not figure.note)
        for part in (value, label):
            part.setProperty("won", bool(figure.note))
        plate = _plate([_centred(value), _centred(label)], 0)
        row.addWidget(plate, 1)
    return row


def _side_by_side(tables: Sequence[Sheet]) -> QHBoxLayout:
    row = QHBoxLayout()
    for table in tables:
        sheet = ScoreSheet()
        row.addWidget(_plate([sheet], 1), len(table.headings))
        sheet.fill(table)
    return row
