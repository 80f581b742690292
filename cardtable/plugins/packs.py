"""Plugins that come with the app as data, for the player to install."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import cardtable
from cardtable.plugins.origins import normal_name, scan_environment
from cardtable.plugins.store import scan_store

# Beside the package: the first in an installed app, the second in a checkout.
_FOLDERS = ("cardtable-packs", "plugins")


@dataclass(frozen=True)
class Pack:
    """Its title and summary are in English, for `tr`."""

    name: str
    """What `cardtable plugins install` takes."""
    title: str
    summary: str
    games: int
    installed: bool
    plugin: str
    folder: Path


def offered_packs() -> list[Pack]:
    """Each is a project whose pyproject.toml has a `[tool.cardtable.pack]` table."""
    present = {origin.name for origin in scan_environment()[0] + scan_store()[0]}
    beside = Path(cardtable.__file__).parents[1]
    packs: dict[str, Pack] = {}
    for folder in _FOLDERS:
        for path in sorted((beside / folder).glob("cardtable-*/pyproject.toml")):
            settings = tomllib.loads(path.read_text(encoding="utf-8"))
            if table := settings.get("tool", {}).get("cardtable", {}).get("pack"):
                plugin = normal_name(settings["project"]["name"])
                packs[plugin] = Pack(
                    name=table["name"],
                    title=table["title"],
                    summary=settings["project"]["description"],
                    games=table["games"],
                    installed=plugin in present,
                    plugin=plugin,
                    folder=path.parent,
                )
    return list(packs.values())
