"""Tells the player what went wrong with stored data, and keeps what is damaged."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardtable.api import tr
from cardtable.storage.database.connections import code_of
from cardtable.support.files import cause_of

Report = Callable[[str], None]

# With less than this, SQLite has no room for a move's journal.
_NO_ROOM_BYTES = 64 * 1024


class UnavailableError(Exception):
    """The work was not done. The text tells the player why."""

    def __init__(self, message: str, may_pass: bool = True) -> None:
        super().__init__(message)
        self.may_pass = may_pass


class ArrivingError(OSError):
    """Another program is still writing the file."""


class Reporter:
    """A reporter passes on the first message of each kind."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._told: set[Hashable] = set()

    def tell(self, kind: Hashable, message: str) -> None:
        if kind not in self._told:
            self._told.add(kind)
            self._report(message)


def obstacle(error: Exception, folder: Path) -> str:
    """Say why a write failed, in a player's words where it is one of the usual causes."""
    code, number = code_of(error), getattr(error, "errno", None)
    if isinstance(error, ArrivingError):
        return tr("another program is replacing the file")
    # The settings' lock raises a TimeoutError without a number, unlike a disk that does not answer.
    if code == sqlite3.SQLITE_BUSY or (isinstance(error, TimeoutError) and number is None):
        return tr("another program has locked the file")
    if code == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES, errno.EPERM):
        return tr("the folder or a file in it is read-only")
    is_vague = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    if code == sqlite3.SQLITE_FULL or number == errno.ENOSPC or (is_vague and _is_full(folder)):
        return tr("the disk is full")
    if is_vague and not os.access(folder, os.W_OK):
        return tr("the folder or a file in it is read-only")
    return cause_of(error)


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _NO_ROOM_BYTES
    return False


def set_aside(path: Path, companions: Iterable[str] = (), label: str = "damaged") -> Path:
    """Move a file, and those named like it but for these endings, to a name of their own."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_stem(f"{path.stem}-{label}-{stamp}-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in companions:
        if Path(f"{path}{ending}").exists():
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return path.rename(kept)
