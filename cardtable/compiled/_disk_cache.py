"""Compiled kernels on disk, one file each. Any trouble here costs only a compilation."""

import re
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardtable.support.files import replace_file
from cardtable.support.folders import compiled_folder

KEPT_VERSIONS = 8
"""How many versions of each kernel are kept.

A kernel has one for each set of argument types, and several installs may share a home.
"""
KEPT_SECONDS = 60 * 24 * 3600
_SUFFIX = ".kernel"
_CHECKSUM_SIZE = sha256().digest_size


def read(name: str, key: str) -> bytes | None:
    path = _path(name, key)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    if checksum != _checksum(key, code):  # Damaged machine code would crash the process.
        return None
    with suppress(OSError):
        path.touch()
    return code


def write(name: str, key: str, code: bytes) -> None:
    path = _path(name, key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _prune(path)
        replace_file(path, _checksum(key, code) + code)


def _prune(coming: Path) -> None:
    """Drop what has long been unused, and the least used versions of the kernel to come."""
    used = {}
    for path in coming.parent.glob(f"*{_SUFFIX}"):
        with suppress(OSError):
            used[path] = path.stat().st_mtime
    name = coming.name.partition("-")[0]
    versions = sorted((p for p in used if p.name.startswith(f"{name}-")), key=used.__getitem__)
    unused = [path for path in used if used[path] < time.time() - KEPT_SECONDS]
    for path in (*versions[: 1 - KEPT_VERSIONS], *unused):
        with suppress(OSError):
            path.unlink()


def _path(name: str, key: str) -> Path:
    plain = re.sub(r"[^A-Za-z0-9.]", "_", name)[-60:]
    return compiled_folder() / f"{plain}-{key}{_SUFFIX}"


def _checksum(key: str, code: bytes) -> bytes:
    return sha256(key.encode() + code).digest()
