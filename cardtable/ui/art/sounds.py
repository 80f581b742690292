"""Quiet sounds, played if the optional QtMultimedia and a sound device are there."""

import sys
import weakref
from importlib.util import find_spec

from PySide6.QtCore import QProcess

NAMES = ("deal", "place", "flip", "refuse", "win")
_SPEAKER = ["-P", "-m", "cardtable.ui.art.speaker"]
_MOST_STARTS = 3


class Sounds:
    """Plays each of NAMES, or stays silent where it cannot.

    A process of its own does the playing, from the first sound on. QtMultimedia takes a tenth of
    a second to load, and aborts its process if the sound server goes away.
    """

    def __init__(self) -> None:
        self._starts_left = _MOST_STARTS
        self._speaker = QProcess()
        self._speaker.setStandardOutputFile(QProcess.nullDevice())
        self._speaker.setStandardErrorFile(QProcess.nullDevice())
        weakref.finalize(self, _end, self._speaker)

    @staticmethod
    def available() -> bool:
        """Whether the `sound` extra is installed. It imports nothing."""
        return find_spec("PySide6.QtMultimedia") is not None

    def play(self, name: str) -> None:
        """Start a sound and return at once."""
        if name not in NAMES:
            raise ValueError(f"no sound is called {name!r}")
        if self._speaker.state() == QProcess.ProcessState.NotRunning:
            if not self._starts_left or not self.available():
                return
            self._starts_left -= 1
            self._speaker.start(sys.executable, _SPEAKER)
        self._speaker.write(f"{name}\n".encode())


def _end(speaker: QProcess) -> None:
    speaker.kill()
    speaker.waitForFinished(1000)
