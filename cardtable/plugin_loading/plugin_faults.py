"""Describes what has gone wrong in a plugin, while it loaded or ran, and puts that into words."""

from dataclasses import dataclass
from typing import Literal

from cardtable.api import tr
from cardtable.support.errors import GameFault
from cardtable.support.terminal import printable

FaultKind = Literal[
    "error", "exit", "hang", "crash", "memory", "answer",
    "missing", "newer", "declaration", "duplicate", "damaged", "outdated",
]  # fmt: skip


LOADING = "import"
"""The method name in a fault that arose while a plugin was imported and examined."""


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
