"""The counters on piles: the cards or deals left in a stock, and the cards in a long waste."""

from collections.abc import Mapping

from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from cardtable.api import State, trn
from cardtable.engine.layout.exposure import exposed
from cardtable.ui.art.themes import Theme
from cardtable.ui.table.geometry import Arrangement, Geometry
from cardtable.ui.table.items.card_item import IN_THE_AIR
from cardtable.ui.table.items.lettering import pill


class Counters:
    """Holds a counter for each counted pile, and redraws one only when its text changes."""

    def __init__(
        self, scene: QGraphicsScene, geometry: Geometry, theme: Theme, ratio: float
    ) -> None:
        self._scene, self._geometry, self._theme, self._ratio = scene, geometry, theme, ratio
        self._items: dict[str, QGraphicsPixmapItem] = {}
        self.texts: dict[str, str] = {}

    def remove(self) -> None:
        for item in self._items.values():
            self._scene.removeItem(item)
        self._items.clear()
        self.texts.clear()

    def show(self, state: State, arrangement: Arrangement, deals_left: Mapping[str, int]) -> None:
        for pile, place in self._geometry.places.items():
            count = len(state.piles.get(pile, ()))
            if place.counted and deals_left.get(pile):
                self._show(pile, trn("{n} deal", "{n} deals", deals_left[pile]), arrangement)
            elif place.counted:
                self._show(pile, str(count) if count else "", arrangement)
            elif state.role(pile).kind == "waste" and not place.off_table:
                is_long = count > len(exposed(place, range(count)))
                # A bare number on a card's face would be read as its rank.
                text = trn("{n} card", "{n} cards", count) if is_long else ""
                self._show(pile, text, arrangement, on_edge=True)

    def _show(self, pile: str, text: str, arrangement: Arrangement, on_edge: bool = False) -> None:
        if pile not in self._items:
            self._items[pile] = QGraphicsPixmapItem()
            self._items[pile].setZValue(IN_THE_AIR - 1)
            self._scene.addItem(self._items[pile])
        item, card = self._items[pile], arrangement.rect(arrangement.top(pile))
        if self.texts.get(pile) != text:
            pixels = max(11.0, card.width() * 0.12) if on_edge else max(12.0, card.width() * 0.15)
            item.setPixmap(pill(text, pixels, self._theme.bar, self._theme.text, self._ratio))
            self.texts[pile] = text
        size = item.pixmap().deviceIndependentSize()
        top = card.bottom() - size.height() - card.width() * 0.07
        if on_edge:
            top = card.bottom() - size.height() / 2
        left = min(card.center().x() - size.width() / 2, self._geometry.area.right() - size.width())
        item.setPos(round(max(0, left)), round(top))
        item.setVisible(bool(text))
