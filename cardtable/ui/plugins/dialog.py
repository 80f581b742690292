"""Listing, installing, updating, disabling and removing plugins."""

import traceback
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from cardtable.api import tr
from cardtable.plugins.discovery.catalog import Catalog, PluginInfo
from cardtable.plugins.discovery.store import offered_packs
from cardtable.plugins.errors import Cancelled
from cardtable.plugins.install.installer import Installer, rights_warning
from cardtable.plugins.install.sources import Source, is_plugin_source, parse_source
from cardtable.support.errors import InputError
from cardtable.ui.plugins.add_panel import AddPanel
from cardtable.ui.plugins.job import BackgroundJob
from cardtable.ui.plugins.parts import button, label
from cardtable.ui.plugins.plugin_list import PluginList
from cardtable.ui.plugins.status_box import StatusBox


class PluginsDialog(QDialog):
    changed = Signal()
    """The catalog's plugins or games are no longer what they were."""

    def __init__(self, catalog: Catalog, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._catalog = catalog
        self._known = catalog.plugins()
        self._tells_outcome = False
        self._job, self._refresh = BackgroundJob(self), BackgroundJob(self)
        self._installer = Installer(catalog, self._job.progressed.emit, self._job.cancelled)
        self.listing, self.adding, self.notice = PluginList(), AddPanel(), StatusBox()
        self._lay_out()
        self.listing.update_asked.connect(self._update)
        self.listing.repair_asked.connect(self.repair)
        self.listing.remove_asked.connect(self._offer_remove)
        self.listing.switch_asked.connect(self._switch)
        self.adding.source_chosen.connect(self.offer_install)
        self.notice.dismissed.connect(self._dismiss)
        self._job.progressed.connect(self.notice.text.setText)
        self._job.ended.connect(self._conclude)
        self._refresh.ended.connect(self._follow_catalog)
        self._present()
        self._dismiss()

    def offer_install(self, source: str) -> None:
        """Show the dialog with its warning, and install if the player agrees."""
        self._come_forward()
        if self._job.running:
            return
        self._set_idle(False)
        try:
            found = parse_source(source)
        except InputError as error:
            self.notice.tell("bad", tr("That cannot be installed"), str(error))
            return
        name = _short_name(found)

        def install() -> None:
            editable = self.notice.editable.isChecked()
            self._start(
                tr("Installing {name}", name=name),
                lambda: self._installer.install(found.text, editable),
                tell=True,
            )

        question = tr("Install {name}?", name=name)
        can_edit = found.kind in ("file", "folder")
        self.notice.ask(question, rights_warning(), tr("&Install"), install, can_edit)

    def show_plugin(self, name: str) -> None:
        """Show the dialog with this plugin chosen, as when it is broken."""
        self._come_forward()
        self._present(name)

    def repair(self, plugin: PluginInfo) -> None:
        """Show the dialog, and install the plugin again for this Python."""
        self.show_plugin(plugin.name)
        if not self._job.running:
            heading = tr("Repairing {name}", name=plugin.name)
            self._start(heading, lambda: self._installer.repair(plugin.name), tell=True)

    def reject(self) -> None:
        """Withdraw a question or stop the work. Close the dialog only if there is neither."""
        if self.notice.isVisible():
            self._dismiss()
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._dismiss()
        super().reject()
        event.accept()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._present()
        if not self._refresh.running:
            self._refresh.start(lambda: self._catalog.refresh(self._refresh.cancelled))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self._job.running and is_plugin_source(_dropped(event.mimeData())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.offer_install(_dropped(event.mimeData()))

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Plugins"))
        self.setAcceptDrops(True)
        self.resize(760, 540)
        tip = label(tr("You can also drop a wheel, a folder or a .py file on the window."))
        foot = QHBoxLayout()
        foot.addWidget(tip, 1)
        foot.addWidget(button(tr("&Close"), self.close))
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 14)
        column.setSpacing(14)
        column.addWidget(self.listing, 1)
        column.addWidget(self.adding)
        column.addWidget(self.notice)
        column.addLayout(foot)

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def _set_idle(self, idle: bool) -> None:
        self.listing.set_idle(idle)
        self.adding.setVisible(idle)
        self.notice.setVisible(not idle)

    def _dismiss(self) -> None:
        if self._job.running:
            self._job.cancel()
            return
        self._set_idle(True)
        (self.adding.field if self.adding.field.text() else self.listing.table).setFocus()

    def _present(self, choose: str = "") -> None:
        plugins = self._catalog.plugins()
        self.listing.present(plugins, choose)
        self.adding.hide_installed({plugin.name for plugin in plugins})

    def _follow_catalog(self) -> None:
        if self._catalog.plugins() != self._known:
            self._known = self._catalog.plugins()
            self._present()
            self.changed.emit()

    def _update(self, plugin: PluginInfo) -> None:
        heading = tr("Updating {name}", name=plugin.name)
        self._start(heading, lambda: self._installer.update(plugin.name), tell=True)

    def _switch(self, plugin: PluginInfo, enabled: bool) -> None:
        self._start(
            tr("Enabling {name}", name=plugin.name)
            if enabled
            else tr("Disabling {name}", name=plugin.name),
            lambda: self._installer.switch(plugin.name, enabled),
        )

    def _offer_remove(self, plugin: PluginInfo) -> None:
        def remove() -> None:
            heading = tr("Removing {name}", name=plugin.name)
            self._start(heading, lambda: self._installer.remove(plugin.name))

        self._set_idle(False)
        self.notice.ask(
            tr("Remove {name}?", name=plugin.name),
            tr("Its saved games and statistics are kept, in case you install it again."),
            tr("&Remove"),
            remove,
        )

    def _start(self, heading: str, work: Callable[[], PluginInfo], tell: bool = False) -> None:
        self._tells_outcome = tell
        self._set_idle(False)
        self.notice.work(heading)
        self._job.start(work)

    def _conclude(self, result: PluginInfo | Exception) -> None:
        if isinstance(result, PluginInfo):
            self._present(result.name)
            if self._tells_outcome:
                self._show_outcome(result)
            else:
                self._dismiss()
        elif isinstance(result, Cancelled):
            self.notice.tell("plain", tr("Cancelled"), tr("Nothing was changed."))
        else:
            is_foreseen = isinstance(result, InputError)
            trace = "" if is_foreseen else "".join(traceback.format_exception(result))
            details = getattr(result, "details", trace)
            self.notice.tell("bad", tr("That did not work"), str(result), details)
        if not self.isVisible():
            self._dismiss()
        self._known = self._catalog.plugins()
        if not isinstance(result, Exception):
            self.changed.emit()

    def _show_outcome(self, plugin: PluginInfo) -> None:
        self.adding.field.clear()
        heading = tr("{name} {version} is installed", name=plugin.name, version=plugin.version)
        if plugin.error:
            self.notice.tell("warning", heading, plugin.error, plugin.details)
        else:
            titles = ", ".join(game.tr(game.title) for game in plugin.games)
            ready = [tr("Ready to play: {titles}", titles=titles)] if titles else []
            if plugin.extras:
                ready.append(tr("It brings {things}.", things=", ".join(plugin.extras)))
            self.notice.tell("good", heading, "\n".join(ready) if plugin.enabled else "")


def _short_name(source: Source) -> str:
    if source.kind == "pack":
        return next(tr(pack.title) for pack in offered_packs() if pack.name == source.text)
    return source.text if source.kind in ("url", "package") else Path(source.text).name


def _dropped(data: QMimeData) -> str:
    if not data.hasUrls():
        return data.text()
    url = data.urls()[0]
    return url.toLocalFile() or url.toString()
