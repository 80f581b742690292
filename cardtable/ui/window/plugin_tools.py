"""Checks, installs and reloads plugins for the main window, and reports the broken ones."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from cardtable.api import Game, tr
from cardtable.plugin_loading.descriptions import PluginInfo
from cardtable.plugin_loading.origins import Origin
from cardtable.plugins.discovery import leases
from cardtable.plugins.discovery.store import plugins_folder
from cardtable.support.errors import InputError
from cardtable.ui.services import Services
from cardtable.ui.widgets import Choice
from cardtable.ui.window.alerts import AlertBar

if TYPE_CHECKING:
    from cardtable.ui.plugins import PluginsDialog
    from cardtable.ui.plugins.job import BackgroundJob


class PluginTools(QObject):
    changed = Signal()
    reloaded = Signal(object)
    """Carries the game's new class, or the error."""

    def __init__(self, services: Services, window: QWidget, alerts: AlertBar) -> None:
        super().__init__(window)
        self._catalog = services.catalog
        self._window = window
        self._alerts = alerts
        self._dialog: PluginsDialog | None = None
        self._known: list[Origin] | None = None
        self._named: set[str] = set()
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.applicationStateChanged.connect(self.look_again)

    def look_again(self) -> None:
        """Take in what a command has installed, updated or removed meanwhile."""
        if self._known is None:
            return
        self._catalog.rescan()
        if self._known != self._enabled():
            self.changed.emit()
            self.check()

    def check(self) -> None:
        """Examine new and changed plugins in the background, and name those that are broken."""
        self._known = self._enabled()
        leases.sweep(plugins_folder())
        if self._catalog.needs_refresh:
            job = self._job()
            job.ended.connect(self._checked)
            job.start(partial(self._catalog.refresh, job.cancelled))
        else:
            self._name_broken()

    def install_pack_of(self, game: Game) -> None:
        """Install the pack of a game that is being played. The game goes on if that fails."""
        try:
            self._catalog.install_pack_of(game)
        except InputError as error:
            self._alerts.add(str(error))

    def dialog(self) -> "PluginsDialog":
        if self._dialog is None:
            # This imports the installer, which most launches never need.
            from cardtable.ui.plugins import PluginsDialog

            self._dialog = PluginsDialog(self._catalog, self._window)
            self._dialog.changed.connect(self.changed)
            self._dialog.changed.connect(self._withdraw_mended)
        return self._dialog

    def reload(self, game_id: str) -> None:
        job = self._job()
        job.ended.connect(self.reloaded)
        job.start(partial(self._catalog.reload, game_id))

    def show_plugin(self, name: str) -> None:
        self.dialog().show_plugin(name)

    def _enabled(self) -> list[Origin]:
        names = {plugin.name for plugin in self._catalog.plugins() if plugin.enabled}
        return [origin for origin in self._catalog.origins() if origin.name in names]

    def _job(self) -> "BackgroundJob":
        # Its package imports the installer too.
        from cardtable.ui.plugins.job import BackgroundJob

        job = BackgroundJob(self)
        job.ended.connect(job.deleteLater)
        return job

    def _checked(self) -> None:
        self.changed.emit()
        self._name_broken()

    def _broken(self) -> dict[str, PluginInfo]:
        """Return the broken plugins by the text of their alerts."""
        return {
            tr("The plugin {name} is broken. {cause}", name=plugin.name, cause=plugin.error): plugin
            for plugin in self._catalog.broken()
        }

    def _withdraw_mended(self) -> None:
        for text in self._named - self._broken().keys():
            self._named.remove(text)
            self._alerts.withdraw(text)

    def _name_broken(self) -> None:
        self._withdraw_mended()
        for text, plugin in self._broken().items():
            if text not in self._named:
                self._named.add(text)
                repair = Choice(tr("Repair"), partial(self._repair, plugin))
                details = partial(self.show_plugin, plugin.name)
                self._alerts.add(text, details, [repair] if plugin.needs_repair else [])

    def _repair(self, plugin: PluginInfo) -> None:
        self.dialog().repair(plugin)
