"""Finds plugins among the installed packages.

`importlib.metadata` would add tens of milliseconds to every launch, so the two small files that
matter are read directly.
"""

import os
import re
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

from cardtable.plugin_loading.descriptions import Kind

GROUP = HOST = "cardtable"

added_paths: dict[str, list[str]] = {}
"""What this process has appended to `sys.path`, by the name of the plugin that needed it."""


@dataclass(frozen=True)
class Origin:
    """An origin says where a plugin is, and how to import it."""

    name: str
    version: str
    kind: Kind
    location: str
    """The folder that it is installed in."""
    targets: tuple[str, ...] = ()
    """Its entry points' values, each of which names a module."""
    file: str = ""
    """The path of a one-file plugin."""
    source: str = ""
    editable: bool = False
    since: float = 0
    """When it was first installed. Of two plugins, the earlier keeps a game id."""

    @property
    def key(self) -> str:
        return f"{self.name} {self.version} {self.location} {self.targets}"

    @property
    def modules(self) -> set[str]:
        """Return the top-level modules that hold the plugin's code."""
        return {re.split(r"[.:\s]", target)[0] for target in self.targets}


@dataclass(frozen=True)
class Edition:
    """An edition is a plugin's code as it stood when it was examined. Any process can import it."""

    origin: Origin
    stamp: int
    is_own: bool
    """Whether the plugin is bundled or is one of the app's packs, and so not third-party."""


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def host_path() -> list[str]:
    """Return `sys.path` without the folders that were added for plugins."""
    added = {entry for entries in list(added_paths.values()) for entry in entries}
    return [entry for entry in sys.path if entry not in added]


def scan_environment() -> tuple[list[Origin], str]:
    """Return the plugins on `sys.path`, and a text that changes when any package there does."""
    origins: list[Origin] = []
    packages: dict[str, str] = {}
    for folder in host_path():
        try:
            entries = sorted(os.listdir(folder or "."))  # noqa: PTH208
        except OSError:
            continue
        for entry in entries:
            if entry.endswith((".dist-info", ".egg-info")):
                name = normal_name(entry.rpartition(".")[0].partition("-")[0])
                if name not in packages:
                    packages[name] = entry
                    origins += _plugins_of(name, Path(folder, entry))
    return origins, f"{zlib.crc32(ascii((sys.version, sorted(packages.values()))).encode()):x}"


def _plugins_of(name: str, metadata: Path) -> list[Origin]:
    try:
        points = entry_points(metadata)
        if not points:
            return []
        version, since = _version(metadata), metadata.stat().st_mtime
    except OSError:
        return []
    folder = str(metadata.parent)
    if name == HOST:
        return [Origin(key, version, "bundled", folder, (value,)) for key, value in points.items()]
    targets = tuple(points.values())
    return [Origin(name, version, "environment", folder, targets, source=folder, since=since)]


def entry_points(metadata: Path) -> dict[str, str]:
    points, section = {}, ""
    text = (metadata / "entry_points.txt").read_text("utf-8", "replace")
    for line in map(str.strip, text.splitlines() if GROUP in text else ()):
        if line.startswith("["):
            section = line
        elif section == f"[{GROUP}]" and "=" in line and not line.startswith(("#", ";")):
            key, _, value = line.partition("=")
            points[key.strip()] = value.partition("[")[0].strip()
    return points


def _version(metadata: Path) -> str:
    if metadata.suffix == ".dist-info":
        return metadata.stem.partition("-")[2]
    found = re.search(r"^Version: *(\S+)", (metadata / "PKG-INFO").read_text("latin-1"), re.M)
    return found[1] if found else ""
