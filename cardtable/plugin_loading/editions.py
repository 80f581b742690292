"""Imports game classes, and remembers which edition of a plugin's code each came from."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from cardtable.api import Game
from cardtable.plugin_loading import importing
from cardtable.plugin_loading.descriptions import PluginReport
from cardtable.plugin_loading.origins import Edition, Origin
from cardtable.plugin_loading.shipped import pack_of

# This holds each plugin's imported version and games. Modules belong to the process, so all its
# catalogs share it.
_imported: dict[str, tuple[tuple[str, int], dict[str, type[Game]]]] = {}

sources: WeakKeyDictionary[type[Game], Edition] = WeakKeyDictionary()
"""The edition that each class came from, so that another process can load the same game."""


class NotLoaded(Exception):
    """A game that was there when its plugin was examined is not there now."""

    def __init__(self, report: PluginReport) -> None:
        super().__init__(" ".join(fault.cause for fault in report.faults))
        self.report = report


def is_own(origin: Origin) -> bool:
    return origin.kind == "bundled" or pack_of(origin) is not None


def edition_of(origin: Origin, report: PluginReport) -> Edition:
    return Edition(origin, 0 if origin.kind == "bundled" else report.stamp, is_own(origin))


def import_game(edition: Edition, game_id: str) -> type[Game]:
    origin, version = edition.origin, (edition.origin.key, edition.stamp)
    imported, classes = _imported.get(origin.name, (None, {}))
    if imported != version or game_id not in classes:
        if imported:
            forget(origin)
        classes = _own_games(origin) if edition.is_own else {}
        if game_id not in classes:
            # This imports pluggy, which the first picture does not need.
            from cardtable.plugin_loading.inspection import examine

            report, classes = examine(origin)
        _imported[origin.name] = (version, classes)
        if game_id not in classes:
            raise NotLoaded(report)
    elif not edition.is_own:
        importing.add_paths(origin)
    sources[classes[game_id]] = edition
    return classes[game_id]


def _own_games(origin: Origin) -> dict[str, type[Game]]:
    """Import a plugin of the app's own without checking it again, which would slow the launch."""
    importing.add_paths(origin)
    try:
        modules = map(importing.import_target, origin.targets)
        return {game.id: game for module in modules for game in module.cardtable_games()}
    except Exception:
        return {}  # A full examination then names the fault.


load_game: Callable[[Edition, str], type[Game]] = import_game
"""A guarded process replaces this function, to watch every game that it loads."""


def forget(origin: Origin) -> None:
    _imported.pop(origin.name, None)
    importing.forget(origin)
