"""The page that lists games, fetching them as the player scrolls."""

from PySide6.QtCore import QAbstractTableModel, QDateTime, QLocale, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from cardtable.api import tr
from cardtable.engine.game.clock import format_time
from cardtable.formats.record import Record
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import HistoryEntry, Statistics
from cardtable.support.errors import InputError
from cardtable.ui.client.dates import full_date
from cardtable.ui.statistics.chart import win_colour
from cardtable.ui.statistics.names import StoredNames, level_name, number, person_name
from cardtable.ui.table.view import ENTER_KEYS
from cardtable.ui.widgets import Index, RoomyRows, plain_label

PAGE = 100

_DATE, _GAME, _RESULT, _HELP, _OPPONENTS, _OPTIONS, _DEAL, _SCORE, _TIME, _MOVES = range(10)
_NUMBERS = (_DEAL, _SCORE, _TIME, _MOVES)
_SHORT = QLocale.FormatType.ShortFormat
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class HistoryModel(QAbstractTableModel):
    def __init__(self, statistics: Statistics, names: StoredNames, page: QWidget) -> None:
        super().__init__(page)
        self._statistics, self._names, self._page = statistics, names, page
        self._scope = Scope()
        self._has_more = False
        self._cells: dict[int, list[str]] = {}
        self._headings = [
            *(tr("Date"), tr("Game"), tr("Result"), tr("Helped by"), tr("Opponents")),
            *(tr("Options"), tr("Deal number"), tr("Score"), tr("Time"), tr("Moves")),
        ]
        self.entries: list[HistoryEntry] = []

    def show_scope(self, scope: Scope) -> None:
        self.beginResetModel()
        results = self._statistics.history(scope, PAGE)
        self._scope, self._has_more, self._cells = scope, len(results) == PAGE, {}
        self.entries = self._statistics.unfinished(scope) + results
        self.endResetModel()

    def canFetchMore(self, parent: Index) -> bool:
        return self._has_more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        more = self._statistics.history(self._scope, PAGE, self.entries[-1])
        self._has_more = len(more) == PAGE
        if more:
            self.beginInsertRows(_ROOT, len(self.entries), len(self.entries) + len(more) - 1)
            self.entries += more
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return _alignment(section)
        return self._headings[section] if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        row, column = index.row(), index.column()
        if role == _Role.DisplayRole:
            return self._row(row)[column]
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        if role == _Role.AccessibleTextRole and column == _DATE:
            cells = zip(self._headings, self._row(row), strict=True)
            return "; ".join(f"{heading}: {text}" for heading, text in cells if text)
        if role == _Role.ForegroundRole and column == _RESULT:
            return win_colour(self._page.palette()) if self.entries[row].outcome == "won" else None
        return None

    def _row(self, row: int) -> list[str]:
        if row not in self._cells:
            self._cells[row] = self._format_row(self.entries[row])
        return self._cells[row]

    def _format_row(self, entry: HistoryEntry) -> list[str]:
        try:
            record = entry.record()
            deal, moves = str(record.deal or tr("Typed in")), number(record.move_count)
        except InputError:
            deal = moves = ""
        outcomes = {
            "won": tr("Shown") if entry.kind == "shown" else tr("Won"),
            "lost": tr("Lost"),
            "given up": tr("Given up"),
            "playing": tr("In progress"),
        }
        if for_score := self._names.score_play(entry.scope):
            ends = ["lost", "won"] if for_score.always_wins else ["lost"]
            outcomes |= dict.fromkeys(ends, tr("Finished"))
        aids = {"undo": tr("Undo"), "hint": tr("Hint"), "solver": tr("Solver")}
        moment = QDateTime.fromSecsSinceEpoch(int(entry.time))
        return [
            f"{full_date(moment.date())}  {QLocale().toString(moment.time(), _SHORT)}",
            self._names.game(entry.scope.game),
            outcomes[entry.outcome]
            if entry.winner is None
            else tr("Winner: {name}", name=person_name(entry.winner)),
            ", ".join(aids[aid] for aid in entry.aids),
            level_name(entry.level),
            self._names.options(entry.scope),
            deal,
            number(entry.score),
            format_time(entry.seconds),
            moves,
        ]


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column in _NUMBERS else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class _List(QTreeView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would pass Enter on to the dialog's buttons too, and on macOS do nothing else.
        if event.key() in ENTER_KEYS:
            self.activated.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class History(QWidget):
    replay_requested = Signal(Record)
    play_again_requested = Signal(Record)

    def __init__(self, statistics: Statistics, names: StoredNames) -> None:
        super().__init__()
        self.model = HistoryModel(statistics, names, self)
        self.list = _List()
        self.list.setAccessibleName(tr("Games played, the latest first"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(RoomyRows(self.list))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAlternatingRowColors(True)
        self.list.setAllColumnsShowFocus(True)
        self.list.header().setResizeContentsPrecision(25)
        self.list.header().setSectionsMovable(False)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(_OPTIONS, QHeaderView.ResizeMode.Stretch)
        self.note = plain_label(wrap=True)
        self.replay_button = QPushButton(tr("Re&play"))
        self.replay_button.setToolTip(tr("Go through this game move by move"))
        self.again_button = QPushButton(tr("Play &again"))
        self.again_button.setToolTip(tr("Play the same deal as a new game"))
        row = QHBoxLayout()
        row.addWidget(self.note, 1)
        for button in (self.replay_button, self.again_button):
            button.setAutoDefault(False)
            row.addWidget(button)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list)
        layout.addLayout(row)
        self.list.activated.connect(self._replay)
        self.replay_button.clicked.connect(self._replay)
        self.again_button.clicked.connect(self._play_again)

    def show_scope(self, scope: Scope) -> None:
        self.model.show_scope(scope)
        entries = self.model.entries
        self.list.setColumnHidden(_GAME, scope.game is not None)
        has_opponents = scope.game is not None and any(entry.level for entry in entries)
        self.list.setColumnHidden(_OPPONENTS, not has_opponents)
        self.list.setColumnHidden(_SCORE, has_opponents and not any(e.score for e in entries))
        for column in range(self.model.columnCount()):
            self.list.resizeColumnToContents(column)
        self.list.setCurrentIndex(self.model.index(0, 0))
        self.replay_button.setEnabled(bool(entries))
        self.again_button.setEnabled(bool(entries))
        self.note.setText("" if entries else tr("No games have been played yet."))

    def _replay(self) -> None:
        if record := self._current_record():
            self.replay_requested.emit(record)

    def _play_again(self) -> None:
        if record := self._current_record():
            self.play_again_requested.emit(record.fresh())

    def _current_record(self) -> Record | None:
        index = self.list.currentIndex()
        try:
            return self.model.entries[index.row()].record() if index.isValid() else None
        except InputError as error:
            self.note.setText(tr("This game cannot be opened. {cause}", cause=error))
            return None
