"""Finds the packs of games that are shipped beside the app.

An installed pack runs from there, so installing one needs no builder and no network, and it is
upgraded with the app.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cardtable
from cardtable.plugin_loading.origins import GROUP, HOST, Origin, normal_name, scan_environment

# The packs lie in the first folder in an installed app, and in the second in a checkout.
_FOLDERS = [Path(cardtable.__file__).parents[1] / name for name in ("cardtable-packs", "plugins")]
_APP_NAMES = (
    "card-table",
    HOST,
    *[f"{HOST}-{n}" for n in ("packs", "resources", "seeds", "window")],
)


@dataclass(frozen=True)
class ShippedPack:
    """A pack's title and summary are in English, for `tr`."""

    name: str
    """The name that `cardtable plugins install` takes."""
    title: str
    summary: str
    ids: tuple[str, ...]
    """The ids of its games."""
    plugin: str
    folder: Path
    origin: Origin
    featured: tuple[str, ...]
    """The ids of its games that belong on the gallery's first screen."""

    @property
    def games(self) -> int:
        return len(self.ids)


def shipped_packs() -> list[ShippedPack]:
    names = {path.name for folder in _FOLDERS for path in folder.glob("cardtable-*")}
    return [pack for name in sorted(names) if (pack := _shipped(name))]


def pack_of(origin: Origin) -> ShippedPack | None:
    """Return the pack that a plugin was installed as, if any."""
    pack = _shipped(origin.name) if origin.kind == "installed" and not origin.file else None
    return pack if pack and pack.name == origin.source else None


def own_names() -> dict[str, Origin | None]:
    """Map each name of the app, its packs and its games to its plugin, or to None for the app.

    Anyone may publish a package under such a name, so no index is ever asked for one.
    """
    plugins = {origin.name: origin for origin in scan_environment()[0] if origin.kind == "bundled"}
    plugins |= {name: pack.origin for pack in shipped_packs() for name in (*pack.ids, pack.name)}
    return dict.fromkeys(_APP_NAMES) | {
        normal_name(prefix + name): origin
        for name, origin in plugins.items()
        for prefix in ("", f"{HOST}-")
    }


@cache
def _shipped(plugin: str) -> ShippedPack | None:
    """Read a pack: a project, in a folder of its name, with a `[tool.cardtable.pack]` table."""
    paths = (folder / plugin / "pyproject.toml" for folder in _FOLDERS)
    path = next(filter(Path.is_file, paths), None)
    if path is None:
        return None
    settings = tomllib.loads(path.read_text(encoding="utf-8"))
    table = settings.get("tool", {}).get("cardtable", {}).get("pack")
    if not table:
        return None
    project, name = settings["project"], table["name"]
    targets = tuple(project["entry-points"][GROUP].values())
    origin = Origin(plugin, project["version"], "installed", str(path.parent), targets, source=name)
    texts, featured = (name, table["title"], project["description"]), table.get("featured", ())
    return ShippedPack(*texts, tuple(table["games"]), plugin, path.parent, origin, tuple(featured))
