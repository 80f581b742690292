"""Keeps one person's held key or double click from acting for the next."""

import time

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from cardtable.ui.table.view import CONFIRM_KEYS

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class RepeatGuard(QObject):
    """An event filter for a whole window, so that the cards and the buttons are guarded alike.

    It goes by the events' own timestamps, since a busy app may handle them at any later time.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.has_seats = False
        """In a game with seats, Enter never repeats, and a double press counts as a held key."""
        self._last = ""
        """What was last pressed: `mouse`, `enter` or `other`."""
        self._last_at = 0
        """The timestamp of that press, or of its key's release."""
        self._released: tuple[int, int] | None = None
        """The scan code and the timestamp of the last key that came up."""
        self._demanded_at: float | None = None

    def demand(self) -> None:
        """Ignore a repeat of the last press until a pause, because the screen has changed hands."""
        self._demanded_at = time.monotonic()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._stops_key(event)
        if event.type() in _CLICKS and isinstance(event, QInputEvent):
            return self._stops_press("mouse", event.timestamp())
        return False

    def _stops_key(self, event: QKeyEvent) -> bool:
        kind, at = "enter" if event.key() in CONFIRM_KEYS else "other", event.timestamp()
        code = event.nativeScanCode()
        if event.type() == QEvent.Type.KeyRelease:
            # A key that no keyboard sent has no scan code, and does not repeat.
            self._released = (code, at) if code else None
            if kind == self._last:
                self._last_at = at
            return False
        # X11 repeats a key as a release and a press with one timestamp. Qt marks them as a repeat
        # only if both have arrived when it reads the first.
        if event.isAutoRepeat() or (code, at) == self._released:
            self._last, self._last_at = kind, at
            stops = self._demanded_at is not None or (self.has_seats and kind == "enter")
            if stops:
                self.demand()
                event.accept()  # An accepted ShortcutOverride keeps the key from its command.
            return stops
        if event.type() == QEvent.Type.ShortcutOverride and kind == "enter":
            return False  # Enter's KeyPress is still to come, unlike a shortcut's.
        return self._stops_press(kind, at)

    def _stops_press(self, kind: str, at: int) -> bool:
        is_same, gap = kind == self._last != "other", abs(at - self._last_at)
        self._last, self._last_at = kind, at
        if self.has_seats and is_same and self._demanded_at is not None:
            # A press that waited behind the change was made before anybody could see the change.
            since_change = 1000 * (time.monotonic() - self._demanded_at)
            if min(gap, since_change) < QApplication.doubleClickInterval():
                return True
        self._demanded_at = None
        return False
