"""Tell whether a journal or a log beside the database was written for that very file.

SQLite applies whatever bears the right name, and so ruins a backup that was copied in after a
crash. See sections 1.4 and 2.5 of https://sqlite.org/howtocorrupt.html, and for the offsets
https://sqlite.org/fileformat2.html.
"""

import sqlite3
import struct
from bisect import bisect_left
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

_SIGNATURE = b"SQLite format 3\0"
_JOURNAL_SIGNATURE = bytes.fromhex("d9d505f920a163d7")
_HEADER_BYTES = 100
_LOG_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24


@dataclass(frozen=True)
class Header:
    """These fields of a database's header say which file it is."""

    stamp: int
    """The application id, which is drawn anew before a file from elsewhere is first written."""
    commits: int
    uses_log: bool

    @classmethod
    def parse(cls, data: bytes) -> "Header":
        stamp, commits = int.from_bytes(data[68:72]), int.from_bytes(data[24:28])
        return cls(stamp, commits, uses_log=data[18:19] == b"\2")

    @classmethod
    def read(cls, path: Path) -> "Header":
        with path.open("rb", buffering=0) as file:
            return cls.parse(file.read(_HEADER_BYTES))

    def follows(self, earlier: "Header") -> bool:
        """Return whether this is the same file, at most one commit later."""
        return self.stamp == earlier.stamp and self.commits - earlier.commits in (0, 1)


def has_foreign_journal(path: Path) -> bool:
    """Return whether SQLite would roll back another file's transaction into this one."""
    try:
        with Path(f"{path}-journal").open("rb") as file:
            header, journal = Header.read(path), file.read()
    except (FileNotFoundError, NotADirectoryError):
        return False
    # Without its signature a journal is still being written, and SQLite ignores it.
    if not journal.startswith(_JOURNAL_SIGNATURE) or header != Header.read(path):
        return False
    # Each commit changes page 1, so the journal holds the header as it was before.
    page_one = journal.partition(b"\0\0\0\1" + _SIGNATURE)[2]
    return not (page_one and header.follows(Header.parse(_SIGNATURE + page_one[:_HEADER_BYTES])))


def has_foreign_log(path: Path) -> bool:
    """Return whether a write-ahead log, as earlier releases kept, is another file's.

    Nothing in a log names its database, so this applies the log to a copy in memory. The file's
    own log leaves it sound, and takes no played game away but by a reset of the statistics.
    """
    try:
        log = Path(f"{path}-wal").read_bytes()
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return False
    if not (log and data):
        return False
    if not Header.parse(data).uses_log:
        return True
    commits = _commits(log)
    alone, whole = _contents(data, []), _contents(data, commits)
    if alone is None or whole is None:
        # A kill in a checkpoint leaves a file that is sound only with its log.
        return alone is not None
    if alone.played <= whole.played:
        return False

    def has_lost(count: int) -> bool:
        found = _contents(data, commits[:count])
        return found is None or not alone.played <= found.played

    count = bisect_left(range(len(commits)), True, key=has_lost)
    before, after = _contents(data, commits[: count - 1]), _contents(data, commits[:count])
    if before is None or after is None:
        return True
    # A reset is a transaction of its own, which only deletes results.
    return not (after.saves and after.saves == before.saves and after.played < before.played)


@dataclass(frozen=True)
class _Commit:
    pages: dict[int, bytes]
    """The new pages, by their offset in the file."""
    file_size: int


@dataclass(frozen=True)
class _Contents:
    played: set[str]
    """The ids of the games that count or are under way."""
    saves: set[tuple[int, float]]


def _commits(log: bytes) -> list[_Commit]:
    """Return the transactions in a log, up to the first frame that fails its checksum."""
    page_size = int.from_bytes(log[8:12])
    if len(log) < _LOG_HEADER_BYTES or page_size % 8:
        return []
    pairs = struct.Struct(">II" if log[3] & 1 else "<II")
    low, high = struct.unpack_from(">II", log, 24)
    commits: list[_Commit] = []
    pages: dict[int, bytes] = {}
    frame_size = _FRAME_HEADER_BYTES + page_size
    for start in range(_LOG_HEADER_BYTES, len(log) - frame_size + 1, frame_size):
        number, page_count, salt, *checksum = struct.unpack_from(">II8sII", log, start)
        page = log[start + _FRAME_HEADER_BYTES : start + frame_size]
        for first, second in pairs.iter_unpack(log[start : start + 8] + page):
            low = (low + first + high) & 0xFFFFFFFF
            high = (high + second + low) & 0xFFFFFFFF
        if salt != log[16:24] or checksum != [low, high]:
            break
        pages[(number - 1) * page_size] = page
        if page_count:
            commits.append(_Commit(pages, page_count * page_size))
            pages = {}
    return commits


def _contents(data: bytes, commits: list[_Commit]) -> _Contents | None:
    """Return what a file holds after these commits, or None if it is not sound."""
    image = bytearray(data)
    for commit in commits:
        del image[commit.file_size :]
        image += bytes(commit.file_size - len(image))
        for offset, page in commit.pages.items():
            image[offset : offset + len(page)] = page
    # A database in memory cannot be marked as using a log.
    image[18:20] = b"\1\1"
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(image)
            if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return None
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'saves'").fetchone():
                return _Contents(set(), set())
            played = db.execute(
                """SELECT identity FROM results
                UNION SELECT identity FROM saves WHERE started AND outcome = 'playing'"""
            )
            # The checksum after the id changes when a game gains an option.
            ids = {str(identity).partition("-")[0] for (identity,) in played}
            return _Contents(ids, set(db.execute("SELECT slot, touched FROM saves")))
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return None
