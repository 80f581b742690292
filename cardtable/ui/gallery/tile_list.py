"""The grid of tiles, and what the mouse and the keys do to them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QMenu

from cardtable.api import tr
from cardtable.ui.gallery.tile_painter import TILE_ROLE, TilePainter
from cardtable.ui.gallery.tiles import Tile
from cardtable.ui.table.view import CONFIRM_KEYS

FAVOURITE_KEY = "*"
_NARROWEST, _USUAL_WIDTH, _USUAL_COLUMNS = 180, 262, 4


class TileList(QListWidget):
    chosen = Signal(object)
    starred = Signal(object)
    """The player wants this tile to become a favourite, or to stop being one."""
    typed = Signal(str)

    def __init__(self, painter: TilePainter) -> None:
        super().__init__()
        self._painter = painter
        self._sized_for: Sequence[Tile] = ()
        self._on_star = False
        self.setAccessibleName(tr("Games"))
        self.setAccessibleDescription(favourite_tip())
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(40)
        self.verticalScrollBar().rangeChanged.connect(self._show_scrolling)
        self.setUniformItemSizes(True)
        self.setItemDelegate(painter)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._clicked)

    @property
    def tiles(self) -> list[Tile]:
        return [self.item(row).data(TILE_ROLE) for row in range(self.count())]

    @property
    def current(self) -> Tile | None:
        item = self.currentItem()
        return item.data(TILE_ROLE) if item else None

    def make_room_for(self, tiles: Sequence[Tile]) -> None:
        """Size the grid for all these tiles, so that filtering does not change their size."""
        self._sized_for = tiles
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        columns = min(room // _NARROWEST, max(_USUAL_COLUMNS, room // _USUAL_WIDTH))
        self._painter.fit(room // max(1, columns), tiles)
        self.setGridSize(self._painter.size)

    def show_tiles(self, tiles: Sequence[Tile], current: object) -> None:
        self.clear()
        for tile in tiles:
            _fill(QListWidgetItem(self), tile)
        self.setCurrentRow(next((row for row, t in enumerate(tiles) if t.key == current), 0))

    def renew(self, old: Tile, new: Tile) -> None:
        _fill(self.item(self.tiles.index(old)), new)

    def choose_current(self) -> None:
        if self.current:
            self.chosen.emit(self.current)

    def _show_scrolling(self, top: int, bottom: int) -> None:
        """Disable an idle scroll bar. Hiding it would change the size of the tiles."""
        self.verticalScrollBar().setEnabled(bottom > top)

    def _star_current(self) -> None:
        if self.current and self.current.game:
            self.starred.emit(self.current)

    def _clicked(self, item: QListWidgetItem) -> None:
        tile = item.data(TILE_ROLE)
        (self.starred if self._on_star and tile.game else self.chosen).emit(tile)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        cell = self.visualRect(self.indexAt(point))
        self._on_star = self._painter.star_in(cell).contains(point)
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CONFIRM_KEYS:
            self.choose_current()
        elif event.text() == FAVOURITE_KEY:
            self._star_current()
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        tile = self.current
        if tile is None or tile.game is None or (by_mouse and not self.itemAt(event.pos())):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Play"), self.choose_current)
        star = tr("Remove from favourites") if tile.is_favourite else tr("Add to favourites")
        menu.addAction(f"{star}\t{FAVOURITE_KEY}", self._star_current)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.make_room_for(self._sized_for)
        return super().event(event)


def favourite_tip() -> str:
    return tr("The star, or the key {key}, marks a favourite.", key=FAVOURITE_KEY)


def _fill(item: QListWidgetItem, tile: Tile) -> None:
    name = tr("{game}, favourite", game=tile.title) if tile.is_favourite else tile.title
    facts = filter(None, (tile.summary, tile.family, tile.facts, tile.players))
    item.setText(tile.title)
    item.setData(TILE_ROLE, tile)
    item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
    item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, " · ".join(facts))
