"""What is known about plugins and their games without importing them."""

from dataclasses import dataclass
from typing import Any, Literal

from cardtable.api import tr
from cardtable.engine.language import current_language

Kind = Literal["bundled", "environment", "installed"]
"""Came with the app, was put beside it by pip or the like, or was installed by the app."""

FaultKind = Literal[
    "error", "exit", "hang", "crash", "missing", "newer", "declaration", "duplicate", "damaged"
]


@dataclass(frozen=True)
class GameInfo:
    """What the gallery needs to know without importing the game."""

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

    def tr(self, text: str) -> str:
        """The title, summary or family in the current language."""
        return self.translations.get(current_language(), {}).get(text, tr(text))


@dataclass(frozen=True)
class Fault:
    """Something wrong with a plugin. It is put into words late, as the language may change."""

    kind: FaultKind
    subject: str = ""
    details: str = ""

    @property
    def cause(self) -> str:
        what = " ".join(self.subject.split())[:200]
        return {
            "error": tr("It failed while loading: {error}", error=what),
            "exit": tr("It tried to quit the app while loading."),
            "hang": tr("It did not finish loading within {seconds} seconds.", seconds=what),
            "crash": tr("It crashed or quit while loading (exit code {code}).", code=what),
            "missing": tr("It needs the module {module}, which is not installed.", module=what),
            "newer": tr("It needs a newer Card Table (plugin API {version}).", version=what),
            "declaration": tr("It declares its games wrongly: {problem}", problem=what),
            "duplicate": tr("The game id {id} already belongs to another plugin.", id=what),
            "damaged": tr("Its files are damaged. Install it again, or remove it."),
        }[self.kind]


@dataclass(frozen=True)
class Report:
    """What a plugin declared when it was last examined."""

    games: tuple[GameInfo, ...] = ()
    faults: tuple[Fault, ...] = ()
    roots: tuple[str, ...] = ()
    """The folders or files of its code."""
    stamp: int = 0
    """Of the roots, just before they were imported."""
    setting: str = ""
    """Stands for the packages that were installed around it."""
    ids: tuple[str, ...] = ()
    """Its games' ids, or while it is broken those that it last had."""


@dataclass(frozen=True)
class PluginInfo:
    name: str
    version: str
    kind: Kind
    source: str
    editable: bool
    enabled: bool
    checked: bool
    """False while it is new or changed, until the catalog is refreshed."""
    games: tuple[GameInfo, ...]
    faults: tuple[Fault, ...]

    @property
    def error(self) -> str | None:
        """What is wrong, on one line."""
        return " ".join(dict.fromkeys(fault.cause for fault in self.faults)) or None

    @property
    def details(self) -> str:
        """All that its author would want in a bug report."""
        heading = " ".join(filter(None, (self.name, self.version, self.source)))
        faults = [f"{fault.cause}\n{fault.details}".strip() for fault in self.faults]
        return "\n".join([heading, *faults])

    @property
    def state(self) -> str:
        if not self.enabled:
            return tr("Disabled")
        if not self.checked:
            return tr("Being checked")
        if self.faults:
            return tr("Partly broken") if self.games else tr("Broken")
        return tr("Working")

    @property
    def provenance(self) -> str:
        """Its source, in a player's words."""
        if self.kind == "bundled":
            return tr("Comes with Card Table")
        if self.kind == "environment":
            return tr("Installed beside Card Table")
        return tr("{source} (editable)", source=self.source) if self.editable else self.source
