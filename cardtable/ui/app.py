"""Starting Qt and running the window."""

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6 import QtCore
from PySide6.QtCore import (
    QMessageLogContext,
    QSocketNotifier,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from cardtable.engine.game.session import Session
from cardtable.ui.services import Services
from cardtable.ui.window.main_window import MainWindow

Start = Callable[[MainWindow], None]
_COMPILE_AFTER_MILLISECONDS = 1000


def run(start: Start | None, first: Session | None, cannot_start: Callable[[str], None]) -> int:
    """`cannot_start` must end the process. `Shell` has the others."""
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            cannot_start("\n".join(said))

    # Qt aborts when it finds no screen or lacks a library, unless its handler never returns.
    qInstallMessageHandler(listen)
    application = QApplication([*sys.argv[:1], "-style", "Fusion"])
    qInstallMessageHandler(None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application.setApplicationName("Card Table")
    application.setDesktopFileName("cardtable")
    shell = Shell(start, first)
    # What exists by now lasts, and going through it all would cost a frame at each collection.
    gc.freeze()
    QTimer.singleShot(_COMPILE_AFTER_MILLISECONDS, _compile_ahead)
    with _exiting_on_signals():
        code = application.exec()
    # Nobody is there to answer a question about what is not saved.
    QApplication.setQuitOnLastWindowClosed(False)
    shell.window.close()
    shell.services.store.close()
    return code


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Make Ctrl+C and SIGTERM end the event loop. A second one ends the process at once."""
    numbers = (signal.SIGINT, signal.SIGTERM)

    def restore(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    # Python runs no handler while Qt waits, but it does write the signal's number to a socket.
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)

        def exit_if_asked() -> None:
            if (number := reader.recv(1)[0]) in numbers:
                QApplication.exit(128 + number)

        notifier.activated.connect(exit_if_asked)
        earlier = signal.set_wakeup_fd(writer.fileno())
        for number in numbers:
            signal.signal(number, restore)
        try:
            yield
        finally:
            restore()
            signal.set_wakeup_fd(earlier)
            notifier.setEnabled(False)


def _compile_ahead() -> None:
    from cardtable.ui.worker_client import compile_ahead  # Not before the cards are in sight.

    compile_ahead()


class Shell:
    """Holds the window, and makes it anew when the language changes."""

    def __init__(self, start: Start | None = None, first: Session | None = None) -> None:
        """`start` puts something on the table: `first`, if that is known, or else the last game."""
        self.services = Services()
        if start is None:
            first = self.services.last_session()
        window = MainWindow(self.services, first)
        from cardtable.ui.art.icons import app_icon  # Not before the cards are in sight.

        QApplication.setWindowIcon(app_icon())
        self._open(window, start or (lambda window: window.open_last(first)))
        QTimer.singleShot(0, window, window.plugins.check)
        QTimer.singleShot(0, window, window.prepare_next_launch)

    def _open(self, window: MainWindow, start: Start) -> None:
        self.window = window
        window.language_changed.connect(self._translate, QtCore.Qt.ConnectionType.QueuedConnection)
        # Shown first, so that the cards are drawn once, at their true size.
        window.show()
        start(window)
        if window.client is None:
            window.show_gallery()

    def _translate(self) -> None:
        old, session = self.window, self.window.dealer.session
        QApplication.setQuitOnLastWindowClosed(False)
        old.close()
        old.deleteLater()
        self.services.apply_language()
        self._open(
            MainWindow(self.services), lambda new: new.dealer.start(session) if session else None
        )
        QApplication.setQuitOnLastWindowClosed(True)
