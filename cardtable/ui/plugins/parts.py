"""Small widgets that the dialog's panels share."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QGuiApplication,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextCursor,
)
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QPushButton, QWidget

from cardtable.api import tr
from cardtable.ui.table.view import ENTER_KEYS
from cardtable.ui.widgets import plain_label

Tone = Literal["plain", "good", "warning", "bad"]

# Each tone has one colour for light backgrounds and one for dark.
_INKS = {
    "good": ("#17692f", "#7bd88f"),
    "warning": ("#8a5a00", "#f2c14e"),
    "bad": ("#b3261e", "#ff9a90"),
}


def ink(tone: Tone, palette: QPalette) -> QColor:
    if tone == "plain":
        return palette.text().color()
    return QColor(_INKS[tone][palette.base().color().lightness() < 128])


def label(text: str = "", bold: bool = False) -> QLabel:
    widget = plain_label(text, wrap=True)
    # A long path must not widen the dialog.
    widget.setMinimumWidth(1)
    font = widget.font()
    font.setBold(bold)
    widget.setFont(font)
    return widget


def button(text: str, action: Callable[[], object]) -> QPushButton:
    """Return a button that Enter presses, as Space does, while it has the focus."""
    widget = _Button(text)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class Panel(QWidget):
    """A rounded box, tinted by its tone."""

    def __init__(self) -> None:
        super().__init__()
        self._tone: Tone = "plain"

    def set_tone(self, tone: Tone) -> None:
        self._tone = tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = ink(self._tone, self.palette())
        fill = QColor(edge)
        edge.setAlpha(40 if self._tone == "plain" else 130)
        fill.setAlpha(10 if self._tone == "plain" else 24)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(edge)
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class Details(QPlainTextEdit):
    """Shows a fault in full. The owner places its `copy_button`, and both hide when empty."""

    def __init__(self) -> None:
        super().__init__()
        self.copy_button = button(tr("Copy details"), self._copy)
        self.setAccessibleName(tr("Details"))
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)

    def present(self, text: str) -> None:
        self.setPlainText(text.strip())
        # A traceback ends with what matters most.
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setVisible(bool(text))
        self.copy_button.setVisible(bool(text))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.toPlainText())
