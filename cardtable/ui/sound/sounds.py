"""The window's sounds, which a child process plays."""

import sys
import weakref

from PySide6.QtCore import QProcess
from shiboken6 import isValid

NAMES = ("deal", "place", "flip", "refuse", "win")
_PLAYER = ["-P", "-m", "cardtable.ui.sound.sound_player"]
_MOST_STARTS = 3


class Sounds:
    """Plays each of NAMES, or stays silent where it cannot.

    A process of its own does the playing, from the first sound on. A sound system can be slow
    to load, and can hang or abort its process if the sound server goes away.
    """

    def __init__(self) -> None:
        self._starts_left = _MOST_STARTS
        self._process = QProcess()
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.setStandardErrorFile(QProcess.nullDevice())
        weakref.finalize(self, _end, self._process)

    def play(self, name: str) -> None:
        """Start a sound and return at once."""
        if name not in NAMES:
            raise ValueError(f"no sound is called {name!r}")
        if self._process.state() == QProcess.ProcessState.NotRunning:
            if not self._starts_left:
                return
            self._starts_left -= 1
            self._process.start(sys.executable, _PLAYER)
        self._process.write(f"{name}\n".encode())


def _end(process: QProcess) -> None:
    # At exit, Qt may have ended the process already.
    if isValid(process):
        process.kill()
        process.waitForFinished(1000)
