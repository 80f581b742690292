"""A bar for trouble that the player should know of, but that need not stop the game."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout

from cardtable.api import tr
from cardtable.ui.table.accessible import announce
from cardtable.ui.widgets import ButtonRow, Choice, plain_label


class AlertBar(QFrame):
    """Shows one alert at a time, until it is dismissed. A status is shown before any alert."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._waiting: deque[tuple[str, Sequence[Choice]]] = deque()
        self._status = ""
        self._is_good = False
        self.sign = plain_label(scale=1.5)
        self.text = plain_label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices = ButtonRow()
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 12, 6)
        row.addWidget(self.sign)
        row.addWidget(self.text, 1)
        row.addWidget(self.choices)
        self.hide()

    def add(
        self, text: str, details: Callable[[], object] | None = None, ways_on: Sequence[Choice] = ()
    ) -> None:
        if all(text != waiting for waiting, _ in self._waiting):
            more = [Choice(tr("Details…"), details)] if details else []
            self._waiting.append((text, [*ways_on, *more]))
            announce(self, text)
            self._show_first()

    def withdraw(self, text: str) -> None:
        """Remove an alert that is no longer true."""
        self._waiting = deque(alert for alert in self._waiting if alert[0] != text)
        self._show_first()

    def show_status(self, text: str, is_good: bool = False) -> None:
        """Show a status in place of the last one. An empty text removes it."""
        self._status, self._is_good = text, is_good
        if text:
            announce(self, text)
        self._show_first()

    def _dismiss(self) -> None:
        if self._status:
            self._status = ""
        else:
            self._waiting.popleft()
        self._show_first()

    def _show_first(self) -> None:
        if not (self._status or self._waiting):
            self.choices.offer(())
            self.hide()
            return
        text, more = (self._status, ()) if self._status else self._waiting[0]
        self.sign.setText("✓" if self._status and self._is_good else "⚠")
        self.text.setText(text)
        self.choices.offer([*more, Choice(tr("Dismiss"), self._dismiss, main=True)])
        self.show()
