"""Keeps a plugin's files for as long as an open window plays them.

A window holds a lock on a file `FOLDER.RANDOM.lease` beside the folder, and the system releases it
however the window ends. An update or a removal marks the folder as `FOLDER.retired`, and it is
deleted once none of those locks is held.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.plugin_loading.origins import Origin
from cardtable.plugin_loading.shipped import pack_of

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LEASE = ".lease"
_RETIRED = ".retired"

_held: dict[str, "BaseFileLock"] = {}


def take(origin: Origin) -> None:
    if origin.kind == "installed" and not pack_of(origin) and origin.location not in _held:
        lock = _lock(Path(f"{origin.location}.{os.urandom(6).hex()}{_LEASE}"))
        with suppress(OSError):
            lock.acquire()
            _held[origin.location] = lock


def retire(folder: Path) -> None:
    """Delete a folder of code, now or as soon as it is no longer played."""
    if _is_leased(folder):
        with suppress(OSError):
            folder.with_suffix(_RETIRED).touch()
        return
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(_RETIRED).unlink(missing_ok=True)
        # The plugin's own folder goes only if it is empty, as after a removal.
        folder.parent.rmdir()


def sweep(plugins: Path) -> None:
    """Delete the folders and leases that closed windows were keeping."""
    with suppress(OSError):
        for marker in list(plugins.glob(f"*/*{_RETIRED}")):
            retire(marker.with_suffix(""))
        for lease in list(plugins.glob(f"*/*{_LEASE}")):
            _holds(lease)


def _is_leased(folder: Path) -> bool:
    return any([_holds(lease) for lease in folder.parent.glob(f"{folder.name}.*{_LEASE}")])  # noqa: C419


def _holds(lease: Path) -> bool:
    """Return whether a process holds this lease, and delete it if none does."""
    try:
        with _lock(lease):
            pass
        lease.unlink(missing_ok=True)
    except OSError:
        return True
    return False


def _lock(lease: Path) -> "BaseFileLock":
    from filelock import FileLock  # It is slow to import, and most launches need no lease.

    return FileLock(lease, blocking=False, thread_local=False)
