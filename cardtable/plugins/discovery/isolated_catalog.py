"""Loads third-party games for the window as proxies, whose methods another process answers."""

from typing import TYPE_CHECKING

from cardtable.api import Game
from cardtable.plugin_loading.origins import Edition, Origin
from cardtable.plugins.discovery import leases
from cardtable.plugins.discovery.catalog import Catalog

if TYPE_CHECKING:
    from cardtable.isolation.proxy.game_proxy import PluginProcess


class IsolatedCatalog(Catalog):
    """This catalog never imports a third-party plugin.

    Loading a game, or any call to it, may raise GameFault. The files of a loaded game stay until
    this process ends, even if the plugin is updated or removed.
    """

    def __init__(self, probe: bool = True) -> None:
        self._processes: dict[Edition, PluginProcess] = {}
        super().__init__(probe)

    def _load(self, edition: Edition, game_id: str) -> type[Game]:
        leases.take(edition.origin)
        if edition.is_own:
            return super()._load(edition, game_id)
        if edition not in self._processes:
            # The guard is slow to import, and the first picture does not need it.
            from cardtable.isolation.proxy.game_proxy import PluginProcess

            self._processes[edition] = PluginProcess(edition)
        return self._processes[edition].game(game_id)

    def _forget(self, origin: Origin) -> None:
        super()._forget(origin)
        self._processes = {e: p for e, p in self._processes.items() if e.origin.name != origin.name}
