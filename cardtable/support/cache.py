"""The disk cache, for whatever is slow to make and can be made again."""

import os
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardtable.support.files import replace_file
from cardtable.support.folders import cache_folder

_KEPT_SECONDS = 60 * 24 * 3600


class Cache:
    """A cache keeps bytes under keys, one file each. A damaged file counts as missing.

    A key is any value whose `repr` describes it fully. `folder` lies in the app's cache folder,
    unless it is absolute. The `most` entries that were last used are kept, for 60 days after
    their last use. Caches that share a folder need different file `names`, such as "sum-*.kernel".
    """

    def __init__(self, folder: str | Path, most: int, names: str = "*") -> None:
        self._folder = folder
        self._most = most
        self._names = names

    def get(self, key: object) -> bytes | None:
        path = self._path(key)
        try:
            header, _, data = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if header != _header(key, data):
            return None
        with suppress(OSError):
            os.utime(path)
        return data

    def put(self, entries: Mapping[Any, bytes]) -> bool:
        """Store data by key, and return whether all of it could be written."""
        folder = cache_folder() / self._folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for key, data in entries.items():
                replace_file(self._path(key), b"%b\n%b" % (_header(key, data), data))
        except OSError:
            return False
        self._prune(folder)
        return True

    def _path(self, key: object) -> Path:
        name = self._names.replace("*", f"{zlib.crc32(ascii(key).encode()):08x}")
        return cache_folder() / self._folder / name

    def _prune(self, folder: Path) -> None:
        """Delete this cache's surplus, and the expired files of its kind in the folder."""
        used = {}
        with suppress(OSError):  # Another process may be pruning too.
            for path in folder.glob(f"[!.]*{Path(self._names).suffix}"):
                used[path] = path.stat().st_mtime
        own = sorted((path for path in used if path.match(self._names)), key=used.__getitem__)
        expired = [path for path in used if used[path] < time.time() - _KEPT_SECONDS]
        for path in own[: -self._most] + expired:
            with suppress(OSError):
                path.unlink()


def _header(key: object, data: bytes) -> bytes:
    """Return a file's first line. It has the whole key, since two keys may share a file name."""
    return b"%08x %a" % (zlib.crc32(data), key)
