"""What each seat did, beside the table."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cardtable.api import tr
from cardtable.ui.widgets import Index

MUTED = Qt.ItemDataRole.UserRole
"""A line that has True in this role is drawn fainter."""
_PADDING = QSize(6, 3)
_WRAP = int(Qt.TextFlag.TextWordWrap)


class Log(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[str] = ()
        self.setObjectName("log")
        self.setAccessibleName(tr("Log"))
        self.setItemDelegate(_Lines(self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width that the lines were measured for.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(self._show_latest)

    def show_lines(self, lines: Sequence[str]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.clear()
            self.addItems([line for line in lines if line.strip()])
            self.scrollToBottom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()

    def _show_latest(self, top: int, bottom: int) -> None:
        self.verticalScrollBar().setValue(bottom)
        self.verticalScrollBar().setEnabled(bottom > 0)


class _Lines(QStyledItemDelegate):
    """Draws wrapped lines. Qt's own delegate measures them at one width and draws at another."""

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._log = log

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        bounds, _ = self._measured(index.data())
        return QSize(self._log.viewport().width(), bounds.height() + 2 * _PADDING.height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell: Any = option  # The stubs of PySide6 6.9 lack its fields.
        if cell.state & (QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_Selected):
            painter.fillRect(cell.rect, cell.palette.highlight())
        ink = cell.palette.text().color()
        if cell.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(cell.rect.adjusted(0, 0, 3 - cell.rect.width(), 0), ink)
        ink.setAlphaF(0.6 if index.data(MUTED) else 1)
        painter.setPen(ink)
        text = cell.rect.translated(_PADDING.width(), _PADDING.height())
        text.setWidth(self._width())
        painter.drawText(text, self._measured(index.data())[1], index.data())

    def _width(self) -> int:
        return self._log.viewport().width() - _PADDING.width()

    def _measured(self, text: str) -> tuple[QRect, int]:
        """Return the text's bounds and wrap flags. A word longer than the line is broken."""
        room, metrics = QRect(0, 0, self._width(), 0), self._log.fontMetrics()
        bounds = metrics.boundingRect(room, _WRAP, text)
        if bounds.width() <= room.width():
            return bounds, _WRAP
        anywhere = int(Qt.TextFlag.TextWrapAnywhere)
        return metrics.boundingRect(room, anywhere, text), anywhere
