"""Queues changes, in order, until they have been written where they belong.

    SAVED ──a write fails──▶ RESCUED ◀──a copy can be made, or cannot──▶ UNSAVED
      ▲─────────────────a write works, from either──────────────────────────┘

Every change and every `retry` makes one whole attempt, whatever the state was.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, Generic, Protocol, TypeVar

from cardtable.api import tr
from cardtable.storage.database.trouble import Report, UnavailableError
from cardtable.storage.rescue import Rescue

T = TypeVar("T")

Watch = Callable[["Saving[Any]"], None]


class SavingState(Enum):
    SAVED = auto()
    RESCUED = auto()
    """The waiting changes are in a rescue file, which the next launch takes in."""
    UNSAVED = auto()
    """The waiting changes are in memory alone."""


class Destination(Protocol[T]):
    name: str

    def write(self, changes: Sequence[T]) -> None:
        """Write all of the changes, or write none and raise UnavailableError."""

    def encode(self, changes: Iterable[T], afresh: bool) -> Iterator[object]:
        """Yield the changes as JSON values, which go on from the earlier ones unless `afresh`."""

    def decode(self, entries: Sequence[Any]) -> list[T]:
        """Turn JSON values back into changes. Raise ValueError if they are damaged."""


class Saving(Generic[T]):
    """`watch` hears of each change of `message`. Without one, each failure goes to `report`."""

    def __init__(self, destination: Destination[T], report: Report, watch: Watch | None) -> None:
        self.state = SavingState.SAVED
        self.message = ""
        """What the player should know, or nothing while all is saved."""
        self._destination = destination
        self._report = report
        self._watch = watch
        self._rescue = Rescue(destination.name)
        self.waiting: list[T] = self._rescue.take_in(destination.decode, report)
        self._copied = len(self.waiting)
        self._attempting = False

    @property
    def is_at_risk(self) -> bool:
        """Return whether something would be lost if the process ended now."""
        return self._copied < len(self.waiting)

    def add(self, change: T) -> None:
        self.waiting.append(change)
        self.retry()

    def retry(self) -> None:
        # A report may open a dialog, under which the window's timer saves again.
        if self._attempting:
            return
        self._attempting = True
        try:
            while self.waiting or self.state is not SavingState.SAVED:
                batch = self.waiting.copy()
                self._destination.write(batch)
                del self.waiting[: len(batch)]
                self._copied = 0
                self._rescue.discard()
                self._enter(SavingState.SAVED, "")
        except UnavailableError as error:
            self.fail(error)
        finally:
            self._attempting = False

    def fail(self, error: UnavailableError) -> None:
        if self.is_at_risk and error.may_pass:
            self._copy()
        if not (error.may_pass and self.waiting):
            self._enter(SavingState.UNSAVED, str(error))
        elif self.is_at_risk:
            outlook = tr("Saving is tried again by itself. What is new is lost if you quit first.")
            self._enter(SavingState.UNSAVED, f"{error} {outlook}")
        else:
            outlook = tr(
                "Until that works again, what is new is kept in {folder}, also if you quit.",
                folder=self._rescue.folder,
            )
            self._enter(SavingState.RESCUED, f"{error} {outlook}")

    def close(self) -> None:
        self.retry()
        self._rescue.release()

    def _copy(self) -> None:
        encode, waiting = self._destination.encode, self.waiting
        if self._rescue.append(encode(waiting[self._copied :], False)) or self._rescue.rewrite(
            lambda: encode(waiting, True)
        ):
            self._copied = len(waiting)

    def _enter(self, state: SavingState, message: str) -> None:
        self.state, is_news, self.message = state, message != self.message, message
        if is_news and self._watch:
            self._watch(self)
        elif is_news and message:
            self._report(message)
