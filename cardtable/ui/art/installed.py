"""Finds the decks that KDE's and GNOME's card games have installed."""

import json
from collections.abc import Iterator
from configparser import ConfigParser
from configparser import Error as ConfigError
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QStandardPaths, qVersion

from cardtable.engine.folders import cache_folder
from cardtable.ui.art.deck import Deck
from cardtable.ui.art.svg_deck import SvgDeck


@dataclass(frozen=True)
class InstalledDeck:
    """A deck's file, which Qt may or may not be able to draw."""

    title: str
    maker: str
    file: Path
    naming: str

    def load(self, spare: Deck) -> SvgDeck:
        return SvgDeck(self.file, self.naming, spare)

    def is_usable(self, spare: Deck) -> bool:
        """Whether it draws correctly. That is slow to find, so the verdict is kept on disk."""
        try:
            status = self.file.stat()
        except OSError:
            return False
        key = f"{self.file} {status.st_size} {status.st_mtime_ns} Qt {qVersion()}"
        store = cache_folder() / "decks.json"
        verdicts = {}
        with suppress(OSError, ValueError, TypeError):
            verdicts = dict(json.loads(store.read_bytes()))
        if key not in verdicts:
            verdicts[key] = self.load(spare).draws_correctly()
            with suppress(OSError):
                store.parent.mkdir(parents=True, exist_ok=True)
                store.write_text(json.dumps(verdicts), encoding="utf-8")
        return verdicts[key] is True


def installed_decks() -> dict[str, InstalledDeck]:
    """The decks by name. One in the player's own folders hides the system's of that name."""
    decks: dict[str, InstalledDeck] = {}
    for name, deck in (*_kde_decks(), *_aisleriot_decks()):
        decks.setdefault(name, deck)
    return decks


def _data_files(folder: str, pattern: str) -> Iterator[Path]:
    for root in QStandardPaths.standardLocations(
        QStandardPaths.StandardLocation.GenericDataLocation
    ):
        with suppress(OSError):
            yield from sorted(Path(root, folder).glob(pattern))


def _kde_decks() -> Iterator[tuple[str, InstalledDeck]]:
    for index in _data_files("carddecks", "*/index.desktop"):
        config = ConfigParser(interpolation=None, strict=False)
        try:
            config.read(index, encoding="utf-8")
            entry = config["KDE Backdeck"]
            deck = InstalledDeck(entry["Name"], "KDE", index.parent / entry["SVG"], "{rank}_{suit}")
        except (ConfigError, KeyError, UnicodeError):
            continue
        yield f"kde:{index.parent.name}", deck


def _aisleriot_decks() -> Iterator[tuple[str, InstalledDeck]]:
    for file in _data_files("aisleriot/cards", "*.svg*"):
        title = file.stem.replace("_", " ").replace("-", " ").title()
        yield f"aisleriot:{file.stem}", InstalledDeck(title, "AisleRiot", file, "{suit}_{rank}")
