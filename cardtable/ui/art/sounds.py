"""Quiet sounds, played if the optional QtMultimedia and a sound device are there."""

from importlib.util import find_spec
from typing import Any

from PySide6.QtCore import QUrl

from cardtable.ui.art.files import resource

NAMES = ("deal", "place", "flip", "refuse", "flourish", "win")


class Sounds:
    """Plays each of NAMES, or stays silent where it cannot."""

    def __init__(self) -> None:
        self._effects: dict[str, Any] | None = None

    @staticmethod
    def available() -> bool:
        """Whether the `sound` extra is installed. It imports nothing."""
        return find_spec("PySide6.QtMultimedia") is not None

    def play(self, name: str) -> None:
        """Start a sound and return at once."""
        if name not in NAMES:
            raise ValueError(f"no sound is called {name!r}")
        if self._effects is None:
            self._effects = _load_effects()
        if name in self._effects:
            self._effects[name].play()


def _load_effects() -> dict[str, Any]:
    try:
        from PySide6.QtMultimedia import QMediaDevices, QSoundEffect
    except ImportError:
        return {}
    if QMediaDevices.defaultAudioOutput().isNull():
        return {}
    effects = {name: QSoundEffect() for name in NAMES}
    for name, effect in effects.items():
        effect.setSource(QUrl.fromLocalFile(resource(f"sounds/{name}.wav")))
    return effects
