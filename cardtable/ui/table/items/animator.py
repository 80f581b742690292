"""One timer that drives all motion, and stops when nothing moves."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, QTimer, Signal

FRAME_MILLISECONDS = 15


@dataclass
class _Motion:
    start: float
    seconds: float
    advance: Callable[[float], None]


class Animator(QObject):
    """Runs motions from progress 0 to 1. A motion replaces any other with its key."""

    rested = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = 1.0
        self.reduced = False
        """With reduced motion, every animation jumps to its end."""
        self._motions: dict[Hashable, _Motion] = {}
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def busy(self) -> bool:
        return bool(self._motions)

    def run(
        self, key: Hashable, seconds: float, advance: Callable[[float], None], delay: float = 0
    ) -> None:
        if self.reduced or seconds <= 0:
            self.drop(key)
            advance(1.0)
            return
        start = time.monotonic() + delay / self.speed
        self._motions[key] = _Motion(start, seconds / self.speed, advance)
        if not self._timer.isActive():
            self._timer.start()

    def drop(self, key: Hashable) -> None:
        self._motions.pop(key, None)

    def _tick(self) -> None:
        now = time.monotonic()
        for key, motion in list(self._motions.items()):
            if now >= motion.start and self._motions.get(key) is motion:
                progress = min(1.0, (now - motion.start) / motion.seconds)
                if progress == 1:
                    del self._motions[key]
                motion.advance(progress)
        if not self._motions:
            self._timer.stop()
            self.rested.emit()
