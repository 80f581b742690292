"""Signals when the window is minimised, and when it is restored."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

LOOK_MILLISECONDS = 500


class Presence(QObject):
    """Wayland never says that a window is minimised. It stops asking for its frames, and Qt then
    calls it unexposed. A slow frame looks the same, so it takes two looks in a row.
    """

    left = Signal()
    returned = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_away = False
        self._looks_unseen = 0
        window.installEventFilter(self)
        if QGuiApplication.platformName().startswith("wayland"):
            timer = QTimer(self, interval=LOOK_MILLISECONDS)
            timer.timeout.connect(self._look)
            timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            self._settle()
        elif event.type() == QEvent.Type.WindowActivate:
            self._looks_unseen = 0
            self._settle()
        return False

    def _look(self) -> None:
        surface = self._window.windowHandle()
        self._looks_unseen = self._looks_unseen + 1 if surface and not surface.isExposed() else 0
        if not self._window.isActiveWindow():
            self._window.update(0, 0, 1, 1)  # Qt notices only when a frame goes unanswered.
        self._settle()

    def _settle(self) -> None:
        is_away = self._window.isMinimized() or self._looks_unseen > 1
        if is_away != self._is_away:
            self._is_away = is_away
            (self.left if is_away else self.returned).emit()
