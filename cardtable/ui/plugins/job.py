"""Work that waits for child processes, kept off the window's thread."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QObject, Signal

_QUIT_SECONDS = 2


class BackgroundJob(QObject):
    """Runs one piece of work at a time."""

    progressed = Signal(str)
    ended = Signal(object)
    """The work has ended. The argument is what it returned or raised."""
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()
        self._returned.connect(self._finish)
        self.destroyed.connect(self._stop.set)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._abandon)

    @property
    def running(self) -> bool:
        return self._thread is not None

    def start(self, work: Callable[[], object]) -> None:
        self._stop.clear()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._stop.set()

    def cancelled(self) -> bool:
        return self._stop.is_set()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            result = work()
        except Exception as error:
            result = error
        with suppress(RuntimeError):  # The dialog may have been destroyed meanwhile.
            self._returned.emit(result)

    def _finish(self, result: object) -> None:
        self._thread = None
        self.ended.emit(result)

    def _abandon(self) -> None:
        """Give the thread time to end its child and tidy up."""
        self.cancel()
        if self._thread:
            self._thread.join(_QUIT_SECONDS)
