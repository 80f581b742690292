"""A patience's list of moves, in which a click or an arrow key goes back or forward."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidgetItem

from cardtable.api import tr
from cardtable.engine.table.updates import ListedMove
from cardtable.ui.game.log import MUTED, Log
from cardtable.ui.table.view import CONFIRM_KEYS


def _line(row: ListedMove) -> str:
    numbers = f"{row.number}–{row.number + row.moves - 1}" if row.moves > 1 else row.number
    return f"{numbers}. {row.words}" if row.moves else row.words


class MoveList(Log):
    """The current row is the last move made. The rows below it were undone."""

    step_chosen = Signal(int)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._moves: list[ListedMove] = []
        self.setAccessibleName(tr("Moves"))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.currentRowChanged.connect(self._choose)

    def show_moves(self, moves: Sequence[ListedMove], step: int) -> None:
        rows = [ListedMove(0, 0, tr("The deal"), 0), *moves]
        pairs = enumerate(zip(rows, self._moves, strict=False))
        same = next((at for at, (new, old) in pairs if new != old), min(len(rows), self.count()))
        self._moves = rows
        current = next((at for at, row in enumerate(rows) if row.step >= step), len(rows) - 1)
        with QSignalBlocker(self):
            while self.count() > same:
                self.takeItem(self.count() - 1)
            for row in rows[same:]:
                QListWidgetItem(_line(row), self)
            for at in range(len(rows)):
                self.item(at).setData(MUTED, at > current)
            self.setCurrentRow(current)
        self.scrollToItem(self.item(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, *CONFIRM_KEYS):
            self.left.emit()
        elif not event.text().isalnum():  # Typing would search the list, and so undo moves.
            super().keyPressEvent(event)

    def _show_latest(self, top: int, bottom: int) -> None:
        self.verticalScrollBar().setEnabled(bottom > 0)
        self.scrollTo(self.currentIndex())

    def _choose(self, row: int) -> None:
        if row >= 0:
            self.step_chosen.emit(self._moves[row].step)
