"""How much memory each dialog leaves behind, when it is opened and closed in the real window.

python benchmarks/dialogs.py [COMMAND ...] [--times N]

It reads the resident size from /proc, so it needs Linux.
"""

import argparse
import mmap
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget
from storage import fill, use_folder

from cardtable.cli.window import open_window
from cardtable.ui.window.main_window import MainWindow

COMMANDS = ("statistics", "settings", "options", "enter", "rules", "keys", "about", "plugins")
WARM_UP = 10
MOST_KB = 30


def resident_kb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1000


def settle() -> None:
    loop = QEventLoop()
    QTimer.singleShot(1, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def visit(window: MainWindow, command: str) -> None:
    window.parts.run(command)
    settle()
    (dialog,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
    for tabs in dialog.findChildren(QTabWidget):
        tabs.setCurrentIndex(tabs.count() - 1)
        settle()
    dialog.reject()
    settle()


def measure(window: MainWindow, command: str, times: int) -> float:
    for _ in range(WARM_UP):
        visit(window, command)
    before = resident_kb()
    for _ in range(times):
        visit(window, command)
    grown = (resident_kb() - before) / times
    print(f"{command}: {grown:.0f} kB an opening")
    return grown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", metavar="COMMAND", nargs="*", help=", ".join(COMMANDS))
    parser.add_argument("--times", type=int, default=40)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    grown: list[float] = []

    def run(window: MainWindow) -> None:
        try:
            commands = arguments.commands or COMMANDS
            grown.extend(measure(window, command, arguments.times) for command in commands)
        finally:
            window.close()

    def start(window: MainWindow) -> None:
        window.parts.dealer.resume("tripeaks")
        QTimer.singleShot(0, window, lambda: run(window))

    with tempfile.TemporaryDirectory() as root:
        use_folder(root)
        fill(300)
        open_window(start)
    if max(grown) > MOST_KB:
        sys.exit(f"A dialog leaves more than {MOST_KB} kB behind.")


if __name__ == "__main__":
    main()
