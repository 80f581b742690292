"""The statistics dialog."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from cardtable.api import tr, trn
from cardtable.formats.record import Record
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.storage.saves.store import Store
from cardtable.storage.statistics import export
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from cardtable.support.errors import InputError
from cardtable.support.files import write_text
from cardtable.ui.statistics.history import History
from cardtable.ui.statistics.names import StoredNames, person_name
from cardtable.ui.statistics.overview import Overview
from cardtable.ui.widgets import free_memory_after

_Role = QDialogButtonBox.ButtonRole


class StatisticsDialog(QDialog):
    """Shows the overview and the history. It closes just before it emits either signal."""

    replay_requested = Signal(Record)
    play_again_requested = Signal(Record)

    def __init__(
        self, store: Store, catalog: Catalog, game_id: str | None, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Statistics"))
        free_memory_after(self)
        self._statistics = Statistics(store, catalog.load)
        self._names = StoredNames(catalog)
        self._played = 0
        self._listed: Scope | None = None
        layout = QVBoxLayout(self)
        choices = QHBoxLayout()
        layout.addLayout(choices)
        self.game_box = _add_choice(choices, tr("&Game:"), tr("Game"), 2)
        choices.addSpacing(12)
        self.options_box = _add_choice(choices, tr("&Options:"), tr("Options"), 3)
        self._people = QWidget()
        choices.addWidget(self._people, 2)
        row = QHBoxLayout(self._people)
        row.setContentsMargins(12, 0, 0, 0)
        self.person_box = _add_choice(row, tr("Per&son:"), tr("Person"), 1)
        self.overview = Overview(self._statistics, self._names)
        self.history = History(self._statistics, self._names)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Statistics"))
        self.tabs.addTab(self.overview, tr("O&verview"))
        self.tabs.addTab(self.history, tr("&History"))
        layout.addSpacing(4)
        layout.addWidget(self.tabs)
        self._add_buttons(layout)
        self.resize(780, 520)

        self._list_games(game_id)
        self.game_box.currentIndexChanged.connect(self._list_options)
        self.options_box.activated.connect(self._show_scope)
        self.person_box.activated.connect(self._show_scope)
        self.tabs.currentChanged.connect(self._show_history)
        self.history.replay_requested.connect(self.accept)
        self.history.replay_requested.connect(self.replay_requested)
        self.history.play_again_requested.connect(self.accept)
        self.history.play_again_requested.connect(self.play_again_requested)

    @property
    def scope(self) -> Scope:
        boxes = (self.game_box, self.options_box, self.person_box)
        return Scope(*(box.currentData() for box in boxes))

    def _add_buttons(self, layout: QVBoxLayout) -> None:
        buttons = QDialogButtonBox()
        layout.addWidget(buttons)
        self.reset_button = buttons.addButton(tr("&Reset…"), _Role.ResetRole)
        self.reset_button.clicked.connect(self._ask_to_reset)
        self.export_button = buttons.addButton(tr("&Export CSV"), _Role.ActionRole)
        menu = QMenu(self.export_button)
        menu.addAction(tr("&Figures…"), lambda: self._ask_where(every_game=False))
        menu.addAction(tr("&Every game…"), lambda: self._ask_where(every_game=True))
        self.export_button.setMenu(menu)
        buttons.addButton(tr("Close"), _Role.RejectRole).setDefault(True)
        buttons.rejected.connect(self.reject)

    def _list_games(self, game_id: str | None) -> None:
        games = {*self._statistics.games(), *([game_id] if game_id else [])}
        for game in [None, *sorted(games, key=lambda game: self._names.game(game).casefold())]:
            self.game_box.addItem(self._names.game(game), game)
        self.game_box.setCurrentIndex(self.game_box.findData(game_id) if game_id else 0)
        self._list_options()

    def _list_options(self) -> None:
        game = self.game_box.currentData()
        scopes = self._statistics.option_sets(game) if game else []
        self.options_box.clear()
        self.options_box.addItem(tr("Any options"), None)
        for scope in sorted(scopes, key=self._names.options):
            self.options_box.addItem(self._names.options(scope), scope.options)
        self.options_box.setEnabled(bool(scopes))
        people = self._statistics.people(Scope(game)) if game else []
        self.person_box.clear()
        self.person_box.addItem(tr("Everyone"), None)
        for person in people:
            self.person_box.addItem(person_name(person.name), person.name)
        self._people.setVisible(len(people) > 1)
        self._show_scope()

    def _show_scope(self) -> None:
        summary = self.overview.show_scope(self.scope)
        self._played = summary.played
        # A deal is in the statistics of all who played it.
        has_results = bool(summary.played or summary.tournaments)
        self.reset_button.setEnabled(has_results and self.scope.person is None)
        self.export_button.setEnabled(bool(summary.played))
        self._listed = None
        self._show_history()

    def _show_history(self) -> None:
        if self.tabs.currentWidget() is self.history and self._listed != self.scope:
            self._listed = self.scope
            self.history.show_scope(self.scope)

    def _ask_to_reset(self) -> None:
        scope = self.scope
        name = self._names.game(scope.game)
        if scope.options:
            name = f"{name} ({self._names.options(scope)})"
        if scope.game:
            question = tr("Reset the statistics of {game}?", game=name)
        else:
            question = tr("Reset the statistics of all games?")
        consequence = trn(
            "The result and history of {n} game will be deleted for good.",
            "The results and history of {n} games will be deleted for good.",
            self._played,
        )
        box = self._message(f"{question}\n\n{consequence}")
        reset = box.addButton(tr("&Reset"), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
        reset.clicked.connect(lambda: self._reset(scope))
        box.open()

    def _reset(self, scope: Scope) -> None:
        if not self._statistics.reset(scope):
            self._message(tr("The statistics cannot be changed now, and stay as they were.")).open()
        self._list_options()

    def _ask_where(self, every_game: bool) -> None:
        chooser = QFileDialog(self, tr("Export CSV"), "", tr("CSV files (*.csv)"))
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("csv")
        kind = "history" if every_game else "statistics"
        chooser.selectFile(f"{self.scope.game or 'cardtable'}-{kind}.csv")
        chooser.fileSelected.connect(lambda name: self._export(Path(name), every_game))
        chooser.open()

    def _export(self, path: Path, every_game: bool) -> None:
        scope, statistics, titles = self.scope, self._statistics, self._names.titles
        if every_game:
            text = export.history_csv(statistics.whole_history(scope), titles)
        else:
            scopes = [scope] if scope.options else statistics.option_sets(scope.game)
            text = export.summaries_csv(
                ((each, statistics.summary(replace(each, person=scope.person))) for each in scopes),
                titles,
            )
        try:
            # Excel reads UTF-8 only after a byte order mark.
            write_text(path, "\ufeff" + text)
        except InputError as error:
            self._message(str(error)).open()

    def _message(self, text: str) -> QMessageBox:
        box = QMessageBox(QMessageBox.Icon.Warning, tr("Statistics"), "", parent=self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        return box


def _add_choice(row: QHBoxLayout, label_text: str, name: str, stretch: int) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    # A long title must not widen the dialog.
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(12)
    label = QLabel(label_text)
    label.setBuddy(box)
    row.addWidget(label)
    row.addWidget(box, stretch)
    return box
