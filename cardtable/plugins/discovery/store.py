"""Keeps the plugins that the app has installed, and notes which plugins are switched off.

    plugins/NAME/plugin.json   says where NAME came from, and which folder holds it
    plugins/NAME/FOLDER/       its code and dependencies; empty for a pack, which runs in place
    plugins/NAME.disabled      switches off any plugin of that name

Only `plugin.json` makes a folder count, and it is replaced in one step. So an install that stops
half-way changes nothing.
"""

import json
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cardtable.api import tr
from cardtable.plugin_loading.origins import Origin, scan_environment
from cardtable.plugin_loading.shipped import ShippedPack, pack_of, shipped_packs
from cardtable.plugins.discovery import leases
from cardtable.support.errors import InputError
from cardtable.support.folders import data_folder

_MANIFEST = "plugin.json"
_DISABLED = ".disabled"
_ABANDONED_SECONDS = 3600


def plugins_folder() -> Path:
    return data_folder() / "plugins"


def scan_store() -> tuple[list[Origin], set[str]]:
    """Return the installed plugins, and the names that are disabled."""
    try:
        entries = sorted(plugins_folder().iterdir(), key=str)
    except OSError:
        return [], set()
    disabled = {entry.stem for entry in entries if entry.suffix == _DISABLED}
    return [origin for entry in entries if (origin := _read(entry))], disabled


def _read(home: Path) -> Origin | None:
    """Read a plugin's manifest. If it is damaged, the origin has no targets."""
    try:
        manifest = json.loads((home / _MANIFEST).read_bytes())
        folder, file = str(home / manifest["folder"]), manifest["file"]
        origin = Origin(
            name=home.name,
            version=str(manifest["version"]),
            kind="installed",
            location=folder,
            targets=tuple(map(str, manifest["targets"])),
            file=file and str(Path(folder, file)),
            source=str(manifest["source"]),
            editable=bool(manifest["editable"]),
            since=float(manifest["since"]),
        )
        pack = pack_of(origin)
        return replace(pack.origin, since=origin.since) if pack else origin
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return Origin(home.name, "", "installed", str(home))


def commit(staged: Origin) -> None:
    """Move a plugin in from where it was made ready, in place of any of the same name."""
    home = plugins_folder() / staged.name
    previous = _read(home)
    folder = home / os.urandom(6).hex()
    manifest = {
        "format": 1,
        "version": staged.version,
        "folder": folder.name,
        "targets": staged.targets,
        "file": staged.file if staged.editable else Path(staged.file).name,
        "source": staged.source,
        "editable": staged.editable,
        "since": (previous and previous.since) or time.time(),
    }
    with _writing():
        home.mkdir(parents=True, exist_ok=True)
        try:
            if pack_of(staged):
                folder.mkdir()
            else:
                shutil.move(staged.location, folder)
            draft = folder / f".{_MANIFEST}"
            with draft.open("w", encoding="utf-8") as file:
                json.dump(manifest, file, indent=1)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(home / _MANIFEST)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    with suppress(OSError):
        for other in list(home.iterdir()):
            replaced = previous is not None and str(other) == previous.location
            # A young folder may belong to another install that is just finishing.
            abandoned = time.time() - other.stat().st_mtime > _ABANDONED_SECONDS
            if other != folder and other.is_dir() and (replaced or abandoned):
                leases.retire(other)
    leases.sweep(plugins_folder())


def delete(name: str) -> None:
    home = plugins_folder() / name
    with _writing():
        (home / _MANIFEST).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in [entry for entry in home.iterdir() if entry.is_dir()]:
            leases.retire(folder)
        home.rmdir()
    switch(name, enabled=True)


def switch(name: str, enabled: bool) -> None:
    marker = plugins_folder() / f"{name}{_DISABLED}"
    with _writing():
        if enabled:
            marker.unlink(missing_ok=True)
        else:
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()


def cause_of(error: OSError) -> str:
    """Name an error's cause in a few words.

    A folder that cannot be copied raises a list with an error for each file.
    """
    if error.args and isinstance(failures := error.args[0], list) and failures:
        first = str(failures[0][-1])
        return re.sub(r"^\[\w+ \d+\] |: ['\"].*", "", first)[:200]
    return error.strerror or str(error)[:200]


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = cause_of(error)
        raise InputError(
            tr("{folder} cannot be changed: {cause}", folder=plugins_folder(), cause=cause)
        ) from None


@dataclass(frozen=True)
class Pack(ShippedPack):
    installed: bool


def offered_packs() -> list[Pack]:
    present = {origin.name for origin in scan_environment()[0] + scan_store()[0]}
    return [Pack(**vars(pack), installed=pack.plugin in present) for pack in shipped_packs()]
