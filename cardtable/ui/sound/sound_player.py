"""The process that plays sounds: a name on each line of standard input, until that closes."""

import os
import sys
import threading
import wave
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from cardtable.ui.art.files import resource
from cardtable.ui.sound.sounds import NAMES
from cardtable.ui.sound.system_sound import play_file

LONGEST_SOUND_MS = 2500
_MOST_AT_ONCE = 6


class SoundPlayer(QObject):
    """Gives each sound an audio sink of its own, so that they can overlap.

    QSoundEffect would be shorter, but with Qt 6.12 on PulseAudio it can spin for ever.
    """

    requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._sinks: dict[str, Any] = {}
        # An open stream costs CPU even while it is silent.
        self._rest = QTimer(self, singleShot=True, interval=LONGEST_SOUND_MS)
        self._rest.timeout.connect(self._close_streams)
        self.requested.connect(self.play)

    def play(self, name: str) -> None:
        """Play a sound from its beginning, on whichever device is the default now."""
        if name not in NAMES:
            return
        path = Path(str(resource(f"sounds/{name}.wav")))
        try:
            self._play_through_qt(name, path)
        except ImportError:
            # A plain install has no QtMultimedia.
            if threading.active_count() < _MOST_AT_ONCE + 3:
                threading.Thread(target=play_file, args=[path], daemon=True).start()

    def _play_through_qt(self, name: str, path: Path) -> None:
        from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices

        if QMediaDevices.defaultAudioOutput().isNull():
            return
        layout = QAudioFormat()
        with wave.open(str(path)) as file:
            layout.setSampleRate(file.getframerate())
            layout.setChannelCount(file.getnchannels())
            layout.setSampleFormat(QAudioFormat.SampleFormat.Int16)
            samples = file.readframes(file.getnframes())
        if name not in self._sinks:
            self._sinks[name] = QAudioSink(layout)
        sink = self._sinks[name]
        sink.reset()
        sink.setBufferSize(2 * len(samples))
        stream = sink.start()
        if stream is not None:
            stream.write(samples)
        self._rest.start()

    def _close_streams(self) -> None:
        for sink in self._sinks.values():
            sink.reset()
        self._sinks.clear()


def _listen(speaker: SoundPlayer) -> None:
    for line in sys.stdin:
        speaker.requested.emit(line.strip())
    # The window has gone. Leave even if the sound system has hung the main thread.
    os._exit(0)


if __name__ == "__main__":
    application = QCoreApplication()
    threading.Thread(target=_listen, args=[SoundPlayer()], daemon=True).start()
    application.exec()
