"""Describes plugins, their games and their faults without importing them."""

from dataclasses import dataclass
from typing import Any, Literal

from cardtable.api import tr
from cardtable.support.errors import GameFault
from cardtable.support.language import current_language
from cardtable.support.terminal import printable

Kind = Literal["bundled", "environment", "installed"]
"""A plugin came with the app, was put beside it by pip or the like, or was installed by the app."""

FaultKind = Literal[
    "error", "exit", "hang", "crash", "memory", "answer",
    "missing", "newer", "declaration", "duplicate", "damaged", "outdated",
]  # fmt: skip

LOADING = "import"
"""The method name in a fault that arose while a plugin was imported and examined."""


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
class Fault:
    """A fault is something wrong with a plugin.

    It is put into words late, as the language may change.
    """

    kind: FaultKind
    subject: str = ""
    details: str = ""
    method: str = LOADING
    """The method that was running, or "" if that is not known."""
    game: str = ""
    """The id of the game that it belongs to."""

    @property
    def cause(self) -> str:
        what = " ".join(printable(self.subject).split())[:200]
        return self._while_loading(what) if self.method == LOADING else self._while_running(what)

    def error(self, plugin: str) -> GameFault:
        message = tr("The plugin {name} failed. {cause}", name=plugin, cause=self.cause)
        return GameFault(message, f"{message}\n{printable(self.details)}".strip(), self.method)

    def _while_running(self, what: str) -> str:
        code = tr("The method {name}()", name=self.method) if self.method else tr("Its code")
        if self.game and self.method:
            code = tr("In {game}, the method {name}()", game=self.game, name=self.method)
        fields = {"code": code, "what": what}
        return {
            "error": tr("{code} raised {what}", **fields),
            "exit": tr("{code} tried to quit the app.", **fields),
            "hang": tr("{code} did not finish within {what} seconds.", **fields),
            "crash": tr("{code} crashed or quit (exit code {what}).", **fields),
            "memory": tr("{code} took more than {what} MB of memory.", **fields),
            "answer": tr("{code} gave an answer that cannot be used: {what}.", **fields),
        }[self.kind]

    def _while_loading(self, what: str) -> str:
        return {
            "error": tr("It failed while loading: {error}", error=what),
            "exit": tr("It tried to quit the app while loading."),
            "hang": tr("It did not finish loading within {seconds} seconds.", seconds=what),
            "crash": tr("It crashed or quit while loading (exit code {code}).", code=what),
            "memory": tr("It took more than {size} MB of memory while loading.", size=what),
            "missing": tr("It needs the module {module}, which is not installed.", module=what),
            "newer": tr("It needs a newer Card Table (plugin API {version}).", version=what),
            "declaration": tr("It declares its games wrongly: {problem}", problem=what),
            "duplicate": tr("The game id {id} already belongs to another plugin.", id=what),
            "damaged": tr("Its files are damaged. Install it again, or remove it."),
            "outdated": tr(
                "Python has changed since it was installed, and {packages} must be fetched again.",
                packages=what,
            ),
        }[self.kind]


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
