"""Run transactions on the SQLite file, which may be locked, damaged or replaced at any time."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from cardtable.api import tr
from cardtable.storage.database import schema
from cardtable.storage.database.connections import code_of, connect, open_for_writing, peek, stamp
from cardtable.storage.database.journals import Header, has_foreign_journal, has_foreign_log
from cardtable.storage.database.trouble import (
    ArrivingError,
    Reporter,
    UnavailableError,
    obstacle,
    set_aside,
)
from cardtable.support.folders import cache_folder

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_PATIENCE_MS = 1000
# A file that is not whole counts as still being copied until it has been left alone for this long.
_COPYING_SECONDS = 10
_TROUBLE = (sqlite3.Error, OSError, schema.NewerSchemaError)
# The statements are fixed, so a plain SQLITE_ERROR means that a table or a column is missing.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@dataclass(frozen=True)
class _Version:
    """A version identifies one state of the file. Any write or replacement gives another."""

    header: Header
    inode: int
    size: int
    modified_ns: int

    @classmethod
    def of(cls, path: Path) -> "_Version | None":
        try:
            status = path.stat()
            return cls(Header.read(path), status.st_ino, status.st_size, status.st_mtime_ns)
        except (FileNotFoundError, NotADirectoryError):
            return None


class Database:
    """The file is opened at first use, and again after a replacement or a failed write."""

    def __init__(
        self, path: Path, reporter: Reporter, unreadable: Callable[[UnavailableError], None]
    ) -> None:
        self.path = path
        self.generation = 0
        """A count that rises when the file is replaced, after which what was written may be gone.
        """
        self._reporter = reporter
        self._unreadable = unreadable
        self._connection: sqlite3.Connection | None = None
        self._seen: _Version | None = None
        self._stamp: int | None = None
        """The file's stamp, while only windows on this computer have written to it since."""
        self._note = cache_folder() / f"{path.name}.version"
        """A file with the version that the last write left, by which windows know each other's."""
        self._is_failing = False

    def write(self, work: Work[T]) -> T:
        """Do the work in one transaction, or raise UnavailableError."""
        try:
            if self._is_failing:
                # The work may have piled up, so first find out cheaply whether it has a chance.
                self._repairing(_touch, writes=True)
                self._is_failing = False
            return self._repairing(work, writes=True)
        except _TROUBLE as error:
            self._is_failing = True
            unavailable = self._unavailable(error)
            # A connection that was opened on a read-only file would never write again.
            self.close()
            raise unavailable from error

    def read(self, work: Work[T]) -> T:
        """Do the work on what is stored, or on empty tables if nothing can be read."""

        def checked(connection: sqlite3.Connection) -> T:
            schema.check_version(connection)
            return work(connection)

        try:
            if self.path.exists():
                return self._repairing(work, writes=False)
        except _TROUBLE as error:
            self.close()
            with suppress(*_TROUBLE):
                is_alone = has_foreign_journal(self.path) or has_foreign_log(self.path)
                return peek(self.path, checked, ignores_journals=is_alone)
            self._unreadable(self._unavailable(error))
        return on_empty_tables(work)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _repairing(self, work: Work[T], writes: bool) -> T:
        try:
            return self._transact(work, writes)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not _is_damage(error):
                raise
        self._start_afresh()
        return self._transact(work, writes)

    def _transact(self, work: Work[T], writes: bool) -> T:
        # After one wait in vain, later moves are not held up.
        patience_ms = 0 if self._is_failing else _PATIENCE_MS
        self._notice_replacement(patience_ms)
        is_new = self._connection is None
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = open_for_writing(self.path, patience_ms)
        connection = self._connection
        connection.execute(f"PRAGMA busy_timeout = {patience_ms}")
        is_old = schema.check_version(connection) < len(schema.MIGRATIONS)
        if self._stamp is None and (writes or is_old):
            self._stamp = stamp(connection)
            self._note_version()
        elif is_new:
            # Opening may have rolled back a journal, or folded in a log.
            self._seen = _Version.of(self.path)
        if is_old:
            schema.migrate(connection)
            self._note_version()
        if is_new:
            schema.check_tables(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            schema.check_version(connection)
            result = work(connection)
        if writes:
            self._note_version()
        return result

    def _notice_replacement(self, patience_ms: int) -> None:
        """Make the file safe to open, and find out whether it is still the one last seen."""
        if has_foreign_journal(self.path):
            # The journal holds only what the other file was before an unfinished transaction.
            Path(f"{self.path}-journal").unlink(missing_ok=True)
        found = _Version.of(self.path)
        if found == self._seen and self._connection:
            return
        self.close()
        if has_foreign_log(self.path):
            self._set_log_aside()
        if found == self._seen:
            return
        is_noted = False
        with suppress(OSError):
            is_noted = self._note.read_bytes().strip() == repr(found).encode()
        if found and self._seen and not is_noted and _is_arriving(self.path, found, patience_ms):
            raise ArrivingError
        if self._seen and not (found and is_noted and found.header.stamp == self._stamp):
            self.generation += 1
        self._seen, self._stamp = found, found.header.stamp if found and is_noted else None

    def _note_version(self) -> None:
        with suppress(OSError):
            found = _Version.of(self.path)
            if found and found.header.stamp == self._stamp:
                self._seen = found
                self._note.parent.mkdir(parents=True, exist_ok=True)
                # It is overwritten in place, since truncating a file waits for some disks.
                with os.fdopen(os.open(self._note, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as note:
                    note.write(repr(found).encode().ljust(256))

    def _set_log_aside(self) -> None:
        kept = set_aside(Path(f"{self.path}-wal"), label="replaced")
        message = tr(
            "The saved games and statistics were replaced. The last changes to the earlier ones "
            "are left out, and kept as {path}.",
            path=kept,
        )
        self._reporter.tell(kept, message)

    def _start_afresh(self) -> None:
        self.close()
        found = _Version.of(self.path)
        # Another window may just have set the damaged file aside.
        if found is None or (self._seen and found.inode != self._seen.inode):
            return
        kept = set_aside(self.path, ("-wal", "-shm", "-journal"))
        try:
            self._transact(lambda fresh: _salvage(kept, fresh), writes=True)
        finally:
            self._reporter.tell(
                kept,
                tr(
                    "The saved games and statistics were damaged. What could be read is still "
                    "here, and the damaged file is kept as {path}.",
                    path=kept,
                ),
            )

    def _unavailable(self, error: Exception) -> UnavailableError:
        if isinstance(error, schema.NewerSchemaError):
            message = tr(
                "The saved games and statistics in {path} are from a newer release of Card Table. "
                "They are left as they are, and what you play now is not saved.",
                path=self.path,
            )
            return UnavailableError(message, may_pass=False)
        folder = self.path.parent
        cause = obstacle(error, folder)
        return UnavailableError(
            tr("Games cannot be saved in {folder}: {cause}.", folder=folder, cause=cause)
        )


def on_empty_tables(work: Work[T]) -> T:
    with closing(connect(Path(), "mode=memory")) as empty:
        schema.migrate(empty)
        return work(empty)


def _touch(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {schema.check_version(connection)}")


def _is_arriving(path: Path, found: _Version, patience_ms: int) -> bool:
    """Return whether the file is one that another program has copied only a part of so far."""
    if abs(time.time() - found.modified_ns / 1e9) > _COPYING_SECONDS:
        return False
    try:
        with closing(connect(path, "mode=rw", patience_ms)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not _is_damage(error):
            raise
        return True
    return verdict != "ok" or not found.size


def _is_damage(error: Exception) -> bool:
    # SQLite quotes a garbled schema in its message, which then cannot be decoded.
    garbled = isinstance(error, UnicodeDecodeError | schema.GarbledSchemaError)
    return garbled or code_of(error) in _DAMAGE


def _salvage(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Copy the rows that can be read: from each end of each table, as far as the damage."""
    unreadable = (sqlite3.Error, UnicodeDecodeError)
    mode = "mode=ro" if Path(f"{damaged}-wal").exists() else "immutable=1"
    with suppress(*unreadable), closing(connect(damaged, mode)) as old:
        # This lets SQLite read a file that was cut short.
        old.execute("PRAGMA writable_schema = ON")
        for table in schema.TABLES:
            info = f"PRAGMA table_info({table})"
            columns = [column["name"] for column in fresh.execute(info)]
            with suppress(*unreadable):
                # An older schema has fewer columns.
                had = {column[1] for column in old.execute(info)}
                columns = [name for name in columns if name in had] or columns
            names = ", ".join(columns)
            insert = (
                f"INSERT OR IGNORE INTO {table} ({names}) VALUES (?{', ?' * (len(columns) - 1)})"
            )
            select = f"SELECT {names} FROM {table} NOT INDEXED"
            keys = {"steps": "slot DESC, number DESC", "people": "number DESC"}
            backwards = keys.get(table, "rowid DESC")
            for query in (select, f"{select} ORDER BY {backwards}"):
                with suppress(*unreadable):
                    fresh.executemany(insert, old.execute(query))
                    break
