"""Open an SQLite file for reading or writing, on any kind of disk.

The database uses a rollback journal. Between transactions the file is then complete by itself, and
closing it writes nothing, so it can be copied or replaced.
"""

import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from cardtable.storage.database import schema
from cardtable.storage.database.journals import Header

T = TypeVar("T")

_NO_LOCKS = "vfs=win32-none" if sys.platform == "win32" else "vfs=unix-none"


def connect(path: Path, mode: str, patience_ms: int = 0) -> sqlite3.Connection:
    # SQLite refuses a host in the address, so a share's name must stay a part of the path. `as_uri`
    # is avoided, since under Python 3.14 it imports all of urllib into the launch.
    address = quote(os.fsencode(path.absolute().as_posix()), safe="/:")
    address = f"//{address}" if address.startswith("/") else f"///{address}"
    connection = sqlite3.connect(
        f"file:{address}?{mode}", timeout=patience_ms / 1000, isolation_level=None, uri=True
    )
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def code_of(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def peek(
    path: Path,
    work: Callable[[sqlite3.Connection], T],
    patience_ms: int = 0,
    ignores_journals: bool = False,
) -> T:
    """Read a file without changing it, even where SQLite cannot make its index of a log."""
    try:
        if not ignores_journals:
            with closing(connect(path, "mode=ro", patience_ms)) as connection:
                return work(connection)
    except sqlite3.OperationalError as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise
    log = Path(f"{path}-wal")
    has_log = not ignores_journals and log.exists() and log.stat().st_size > 0
    with closing(connect(path, f"mode=ro&{_NO_LOCKS}" if has_log else "immutable=1")) as connection:
        # The index is then kept in memory.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return work(connection)


def open_for_writing(path: Path, patience_ms: int) -> sqlite3.Connection:
    _match_permissions(path)
    if path.exists() and Path(f"{path}-wal").exists():
        # A connection that may write would fold this log into a file that is not ours to touch.
        peek(path, schema.check_version, patience_ms)
    connection = connect(path, "mode=rwc", patience_ms)
    try:
        if Header.read(path).uses_log:
            # Only a connection that has the file to itself can fold in a log without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            schema.check_version(connection)
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("PRAGMA locking_mode = NORMAL")
            connection.execute("PRAGMA journal_mode = DELETE")
            Path(f"{path}-shm").unlink(missing_ok=True)
        connection.execute("PRAGMA synchronous = NORMAL")
        # The file is then not written before the commit, by when the journal holds its header.
        connection.execute("PRAGMA cache_spill = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def stamp(connection: sqlite3.Connection) -> int:
    """Give the file a random number that no copy of it has, and return that.

    Only the header changes, so this needs no journal, which could be taken for a copy's.
    """
    number = int.from_bytes(os.urandom(4)) >> 1
    connection.execute("PRAGMA journal_mode = MEMORY")
    connection.execute(f"PRAGMA application_id = {number}")
    connection.execute("PRAGMA journal_mode = DELETE")
    return number


def _match_permissions(path: Path) -> None:
    """Make the log's files writable again.

    SQLite makes them read-only beside a read-only database.
    """
    for companion in (Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            if os.access(path, os.W_OK) and not os.access(companion, os.W_OK):
                companion.chmod(path.stat().st_mode)
