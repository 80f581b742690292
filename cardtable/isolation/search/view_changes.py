"""Sends a view as its change from the last one, since its history grows with the game."""

import pickle
from dataclasses import fields
from typing import Any, NamedTuple

from cardtable.api import View


class ViewChange(NamedTuple):
    seat: int
    kept: dict[str, int]
    """For each field that is a tuple, how much of the seat's last view still holds."""
    rest: bytes
    """The rest of the view, pickled apart since reading it may need the plugin."""


class ViewSender:
    """A sender remembers the views of one game that one worker process was sent."""

    def __init__(self) -> None:
        self._sent: dict[int, View] = {}

    def change_to(self, view: View) -> ViewChange:
        last, kept = self._sent.get(view.seat), {}
        rest = {field.name: getattr(view, field.name) for field in fields(view) if field.init}
        for name, value in rest.items():
            # Moves with one text are equal, though their gestures may differ.
            if isinstance(value, tuple) and name != "moves":
                kept[name] = _shared(getattr(last, name, ()), value)
                rest[name] = value[kept[name] :]
        change = ViewChange(view.seat, kept, pickle.dumps(rest))
        self._sent[view.seat] = view
        return change


class ViewReceiver:
    """A receiver must be given every change in order, also those of jobs that are skipped."""

    def __init__(self) -> None:
        self._fields: dict[int, dict[str, Any]] = {}
        self._unread: dict[int, list[ViewChange]] = {}

    def note(self, change: ViewChange) -> None:
        if not any(change.kept.values()):
            self._unread[change.seat] = []
        self._unread[change.seat].append(change)

    def latest(self, seat: int) -> View:
        unread = self._unread[seat]
        while unread:
            values, last = pickle.loads(unread[0].rest), self._fields.get(seat, {})
            for name, count in unread.pop(0).kept.items():
                values[name] = last.get(name, ())[:count] + values[name]
            self._fields[seat] = values
        return View(**self._fields[seat])


def _shared(old: tuple[object, ...], new: tuple[object, ...]) -> int:
    """Count the leading items that two tuples share. Play and undo change only the end."""
    count = min(len(old), len(new))
    while count and old[count - 1] is not new[count - 1]:
        count -= 1
    return count if old[:count] == new[:count] else 0
