"""Reads text as other programs write it, and writes files that are never left half done."""

import json
import os
from contextlib import suppress
from pathlib import Path

from cardtable.api import tr
from cardtable.support.errors import InputError, located

MAX_BYTES = 5_000_000

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# chardet tests pure ASCII for UTF-7, which takes minutes on a long run of base64. So it is shown
# the bytes with this ending, which is not ASCII, is the start of a UTF-8 character and so counts
# neither for nor against UTF-8, and keeps UTF-32's units whole.
_ENDING = b"   \xf0"


def read_text(path: Path) -> str:
    """Read a player's text file, in any encoding that the manual lists. An error names the file."""
    import chardet  # It is slow to import, and a launch reads no such file.

    with located(path):
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(tr("It cannot be read: {cause}.", cause=cause_of(error))) from None
        check_size(len(data))
        found = chardet.detect(
            data + _ENDING, include_encodings=_ENCODINGS, max_bytes=2 * MAX_BYTES
        )
        return _as_text(data, found["encoding"])


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(tr("It is larger than the limit of {size} MB.", size=MAX_BYTES // 10**6))


def decode(data: bytes) -> str:
    """Decode a JSON file of the app's own, such as the settings, as `json` does."""
    return _as_text(data, json.detect_encoding(data))


def _as_text(data: bytes, encoding: str | None) -> str:
    with suppress(UnicodeDecodeError):
        if encoding:
            return data.decode(encoding)
    raise InputError(tr("It is not text in UTF-8 or UTF-16, or it is cut short."))


def write_text(path: Path, text: str) -> None:
    """Write a file that the player asked for. An error names the file."""
    try:
        replace_file(path, text.encode(errors="replace"))
    except OSError as error:
        with located(path):
            raise InputError(tr("It cannot be written: {cause}.", cause=cause_of(error))) from None


def replace_file(path: Path, data: bytes) -> None:
    """Write a file atomically, so that it holds all of the new data or all of the old."""
    if path.exists() and not path.is_file():
        # A pipe or a device must be written to, not replaced.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
