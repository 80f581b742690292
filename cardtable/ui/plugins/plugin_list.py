"""The table of plugins, and what can be done with the chosen one."""

from html import escape
from textwrap import shorten

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from cardtable.api import tr, trn
from cardtable.plugin_loading.descriptions import PluginInfo
from cardtable.ui.plugins.parts import Details, Tone, button, ink, label

_NAME, _VERSION, _GAMES, _SOURCE, _STATE = range(5)


class PluginList(QWidget):
    update_asked = Signal(object)
    repair_asked = Signal(object)
    remove_asked = Signal(object)
    switch_asked = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._plugins: list[PluginInfo] = []
        self._idle = True
        self.table = _table()
        self.table.currentItemChanged.connect(self._describe)
        self.about = label()
        self.details = Details()
        self.retry_button = button(
            tr("&Try again"), lambda: self.switch_asked.emit(self.chosen, True)
        )
        self.repair_button = button(tr("Re&pair"), lambda: self.repair_asked.emit(self.chosen))
        self.update_button = button(tr("&Update"), lambda: self.update_asked.emit(self.chosen))
        self.switch_button = button("", self._switch)
        self.remove_button = button(tr("&Remove"), lambda: self.remove_asked.emit(self.chosen))
        buttons = QHBoxLayout()
        for widget in (self.update_button, self.switch_button, self.remove_button):
            buttons.addWidget(widget)
        buttons.addStretch()
        buttons.addWidget(self.repair_button)
        buttons.addWidget(self.retry_button)
        buttons.addWidget(self.details.copy_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table, 1)
        column.addWidget(self.about)
        column.addWidget(self.details)
        column.addLayout(buttons)

    @property
    def chosen(self) -> PluginInfo | None:
        row = self.table.currentIndex().row()
        return self._plugins[row] if 0 <= row < len(self._plugins) else None

    def present(self, plugins: list[PluginInfo], choose: str = "") -> None:
        choose = choose or (self.chosen.name if self.chosen else "")
        self.table.clear()
        self._plugins = plugins
        items = [self._item(plugin) for plugin in plugins]
        self.table.addTopLevelItems(items)
        if plugins:
            # Select the plugin that was asked for, or else one that needs attention.
            best = max(plugins, key=lambda plugin: (plugin.name == choose, bool(plugin.faults)))
            self.table.setCurrentItem(items[plugins.index(best)])
        self._describe()

    def set_idle(self, idle: bool) -> None:
        """Disable the buttons and hide the details while the dialog asks or works."""
        self._idle = idle
        self._describe()

    def _item(self, plugin: PluginInfo) -> QTreeWidgetItem:
        count = len(plugin.games)
        games = _titles(plugin) if count < 3 else trn("{n} game", "{n} games", count)
        item = QTreeWidgetItem(
            [plugin.name, plugin.version, games or "–", plugin.provenance, plugin.state]
        )
        item.setSizeHint(_VERSION, QSize(0, self.fontMetrics().height() + 12))
        for column, text in enumerate((plugin.name, "", _titles(plugin), plugin.provenance)):
            item.setToolTip(column, text and f"<p>{escape(text)}</p>")
        if plugin.enabled and plugin.checked:
            tone: Tone = "good" if not plugin.faults else "warning" if plugin.games else "bad"
            item.setForeground(_STATE, ink(tone, self.palette()))
        # A screen reader reads one cell of the row.
        spoken = ", ".join(item.text(column) for column in range(item.columnCount()))
        item.setData(_NAME, Qt.ItemDataRole.AccessibleTextRole, spoken)
        item.setData(_NAME, Qt.ItemDataRole.AccessibleDescriptionRole, plugin.error or "")
        return item

    def _describe(self) -> None:
        plugin = self.chosen
        is_own = self._idle and plugin is not None and plugin.kind == "installed"
        is_faulty = self._idle and plugin is not None and bool(plugin.faults)
        self.update_button.setEnabled(is_own)
        self.remove_button.setEnabled(is_own)
        self.switch_button.setEnabled(self._idle and plugin is not None)
        self.switch_button.setText(
            tr("&Enable") if plugin and not plugin.enabled else tr("&Disable")
        )
        needs_repair = is_faulty and plugin is not None and plugin.needs_repair
        self.repair_button.setVisible(needs_repair)
        self.retry_button.setVisible(is_faulty and not needs_repair)
        self.details.present(plugin.details if plugin and is_faulty else "")
        about = plugin and (plugin.error or tr("Games: {titles}", titles=_titles(plugin) or "–"))
        self.about.setText(shorten(about or "", 260))

    def _switch(self) -> None:
        if self.chosen:
            self.switch_asked.emit(self.chosen, not self.chosen.enabled)


def _titles(plugin: PluginInfo) -> str:
    return ", ".join([game.tr(game.title) for game in plugin.games] + plugin.extras)


def _table() -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName(tr("Installed plugins"))
    table.setHeaderLabels([tr("Plugin"), tr("Version"), tr("Games"), tr("Source"), tr("State")])
    table.setRootIsDecorated(False)
    table.setAlternatingRowColors(True)
    table.setAllColumnsShowFocus(True)
    table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    table.setMinimumHeight(5 * table.fontMetrics().height())
    header = table.header()
    header.setStretchLastSection(False)
    header.setSectionsMovable(False)
    header.setSectionResizeMode(_SOURCE, QHeaderView.ResizeMode.Stretch)
    for column, characters in ((_NAME, 22), (_VERSION, 9), (_GAMES, 20), (_STATE, 16)):
        header.resizeSection(column, characters * table.fontMetrics().averageCharWidth())
    return table
