"""The ways to add games: the packs on offer, and a field for any other source."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from cardtable.api import tr, trn
from cardtable.plugins.discovery.store import Pack, offered_packs
from cardtable.ui.plugins.parts import Panel, button, label

_OFFERS_IN_SIGHT, _LINES_AN_OFFER = 2.4, 4.4


class AddPanel(QWidget):
    source_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(label(tr("Add games"), bold=True))
        self._offers: dict[str, QWidget] = {}
        self.pack_buttons: dict[str, QPushButton] = {}
        offers = QWidget()
        rows = QVBoxLayout(offers)
        rows.setContentsMargins(0, 0, 0, 0)
        for pack in offered_packs():
            self._offers[pack.plugin] = self._offer(pack)
            rows.addWidget(self._offers[pack.plugin])
        self._scroll_area = QScrollArea(widgetResizable=True)
        self._scroll_area.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll_area.setWidget(offers)
        column.addWidget(self._scroll_area)
        self.field = QLineEdit()
        self.field.setAccessibleName(tr("Plugin to install"))
        self.field.setPlaceholderText(tr("Package name, git URL or path"))
        self.field.setAcceptDrops(False)
        self.field.returnPressed.connect(self._submit)
        self.install_button = button(tr("&Install…"), self._submit)
        self.install_button.setEnabled(False)
        self.field.textChanged.connect(lambda t: self.install_button.setEnabled(bool(t.strip())))
        row = QHBoxLayout()
        row.addWidget(self.field, 1)
        row.addWidget(self.install_button)
        row.addWidget(button(tr("&File…"), self._choose_file))
        row.addWidget(button(tr("F&older…"), self._choose_folder))
        column.addLayout(row)

    def hide_installed(self, plugins: set[str]) -> None:
        for plugin, offer in self._offers.items():
            offer.setVisible(plugin not in plugins)
        shown = min(len(self._offers.keys() - plugins), _OFFERS_IN_SIGHT)
        self._scroll_area.setVisible(shown > 0)
        self._scroll_area.setFixedHeight(
            round(shown * _LINES_AN_OFFER * self.fontMetrics().height())
        )

    def _offer(self, pack: Pack) -> QWidget:
        install = button(
            trn("Get {n} game…", "Get {n} games…", pack.games),
            partial(self.source_chosen.emit, pack.name),
        )
        install.setAccessibleDescription(f"{tr(pack.title)}. {tr(pack.summary)}")
        self.pack_buttons[pack.name] = install
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(label(tr(pack.title), bold=True))
        words.addWidget(label(tr(pack.summary)))
        panel = Panel()
        row = QHBoxLayout(panel)
        row.setContentsMargins(12, 8, 12, 8)
        row.addLayout(words, 1)
        row.addWidget(install)
        return panel

    def _submit(self) -> None:
        if self.field.text().strip():
            self.source_chosen.emit(self.field.text())

    def _choose_file(self) -> None:
        kinds = f"{tr('Plugins')} (*.py *.whl *.tar.gz *.zip)"
        if path := QFileDialog.getOpenFileName(self, tr("Choose a plugin"), filter=kinds)[0]:
            self.source_chosen.emit(path)

    def _choose_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self, tr("Choose a plugin")):
            self.source_chosen.emit(path)
