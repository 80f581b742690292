"""The decks in files: those of plugins, and those that other card games have installed."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import qVersion

from cardtable.plugin_loading.hooks import Hooks
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.cache import Cache
from cardtable.ui.art import desktop_decks
from cardtable.ui.art.deck import Deck
from cardtable.ui.art.svg_deck import SvgDeck

_VERDICTS = Cache("decks", most=100)


@dataclass(frozen=True)
class InstalledDeck:
    """A deck's file, which Qt may or may not be able to draw."""

    title: str
    file: Path
    naming: str

    def load(self, spare: Deck) -> SvgDeck:
        return SvgDeck(self.file, self.naming, spare)

    def is_usable(self, spare: Deck) -> bool:
        """Return whether Qt draws the deck correctly. The slow check is cached on disk."""
        try:
            status = self.file.stat()
        except OSError:
            return False
        key = f"{self.file} {status.st_size} {status.st_mtime_ns} Qt {qVersion()}"
        verdict = _VERDICTS.get(key)
        if verdict is None:
            verdict = b"usable" if self.load(spare).draws_correctly() else b""
            _VERDICTS.put({key: verdict})
        return bool(verdict)


def installed_decks() -> dict[str, InstalledDeck]:
    """Return the decks by name. A deck in the player's folders hides the system's of that name."""
    decks: dict[str, InstalledDeck] = {}
    for deck in Hooks(desktop_decks).gather("cardtable_decks"):
        decks.setdefault(deck.id, InstalledDeck(deck.title, deck.file, deck.naming))
    for plugin in Catalog(probe=False).plugins():
        for deck in plugin.decks if plugin.enabled else ():
            brought = InstalledDeck(f"{deck.title} ({plugin.name})", Path(deck.file), deck.naming)
            decks.setdefault(f"{plugin.name}:{deck.id}", brought)
    return decks
