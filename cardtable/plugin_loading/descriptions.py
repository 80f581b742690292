"""Describes plugins and their games without importing them."""

from dataclasses import dataclass
from typing import Any, Literal

from cardtable.api import tr
from cardtable.plugin_loading.plugin_faults import Fault
from cardtable.support.language import current_language
from cardtable.support.terminal import printable

Kind = Literal["bundled", "environment", "installed"]
"""A plugin came with the app, was put beside it by pip or the like, or was installed by the app."""


@dataclass(frozen=True)
class GameInfo:
    """This holds what the gallery needs to know without importing the game."""

    id: str
    title: str
    summary: str
    family: str
    minutes: int
    difficulty: str
    seats: int
    plugin: str
    translations: dict[str, dict[str, str]]
    options: dict[str, dict[str, Any]]
    """The `default`, `values` and `label` of each option."""
    other_names: str = ""
    sample: str = ""
    """A deal and its layout as the probe saw them, so that a thumbnail needs no plugin code."""
    stamp: int = 0
    """A number that changes when the plugin's code does."""

    def is_called(self, name: str) -> bool:
        """Return whether a name is the game's id, or its title in any language."""
        titles = [said.get(self.title, self.title) for said in self.translations.values()]
        return name.strip().casefold() in map(str.casefold, (self.id, self.title, *titles))

    def tr(self, text: str) -> str:
        """Translate the title, summary or family into the current language."""
        return self.translations.get(current_language(), {}).get(text, tr(text))


@dataclass(frozen=True)
class DeckInfo:
    id: str
    title: str
    file: str
    naming: str


@dataclass(frozen=True)
class PluginReport:
    """A report holds what a plugin declared when it was last examined."""

    games: tuple[GameInfo, ...] = ()
    faults: tuple[Fault, ...] = ()
    roots: tuple[str, ...] = ()
    """The folders or files of its code."""
    stamp: int = 0
    """The stamp of the roots, taken just before they were imported."""
    setting: str = ""
    """A checksum of Python's version and the packages that were installed around it."""
    ids: tuple[str, ...] = ()
    """Its games' ids, or while it is broken those that it last had."""
    decks: tuple[DeckInfo, ...] = ()
    reads_deals: bool = False


@dataclass(frozen=True)
class PluginInfo:
    name: str
    version: str
    kind: Kind
    source: str
    editable: bool
    enabled: bool
    checked: bool
    """This is false for a new or changed plugin, until the catalog is refreshed."""
    games: tuple[GameInfo, ...]
    faults: tuple[Fault, ...]
    decks: tuple[DeckInfo, ...] = ()
    reads_deals: bool = False

    @property
    def extras(self) -> list[str]:
        """List what the plugin brings besides games, in a player's words."""
        decks = [tr("the deck {title}", title=deck.title) for deck in self.decks]
        return decks + ([tr("a reader of deals")] if self.reads_deals else [])

    @property
    def error(self) -> str | None:
        """Say on one line what is wrong, if anything is."""
        return " ".join(dict.fromkeys(fault.cause for fault in self.faults)) or None

    @property
    def needs_repair(self) -> bool:
        return any(fault.kind == "outdated" for fault in self.faults)

    @property
    def details(self) -> str:
        """Return all that the plugin's author would want in a bug report."""
        heading = " ".join(filter(None, (self.name, self.version, self.source)))
        faults = [f"{fault.cause}\n{fault.details}".strip() for fault in self.faults]
        return printable("\n".join([heading, *faults]))

    @property
    def state(self) -> str:
        if not self.enabled:
            return tr("Disabled")
        if not self.checked:
            return tr("Being checked")
        if self.faults:
            return tr("Partly broken") if self.games or self.extras else tr("Broken")
        return tr("Working")

    @property
    def provenance(self) -> str:
        """Say where the plugin came from, in a player's words."""
        if self.kind == "bundled":
            return tr("Comes with Card Table")
        if self.kind == "environment":
            return tr("Installed beside Card Table")
        return tr("{source} (editable)", source=self.source) if self.editable else self.source
