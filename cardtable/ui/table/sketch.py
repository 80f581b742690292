"""Paints a launch's first picture, the felt and the cards, before the rest of the window exists."""

import json
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from cardtable.engine.table.updates import SeatUpdate
from cardtable.support.cache import Cache
from cardtable.ui.art.deck import Deck
from cardtable.ui.art.themes import Theme
from cardtable.ui.table.geometry import Arrangement, fit_to
from cardtable.ui.table.sprites import BACK, SHADOW, SHADOW_RISE, Sprites

_CACHE = Cache("borders", most=100)


class Borders(NamedTuple):
    """These are the pixels that the window's other parts took when this game was last shown."""

    top: int = 74
    right: int = 0
    bottom: int = 38
    buttons: int = 0
    """The height that the buttons take from the felt, under the cards."""

    @classmethod
    def of(cls, game_id: str) -> "Borders":
        kept = _CACHE.get(game_id)
        return cls(*json.loads(kept)) if kept else cls()

    def keep(self, game_id: str) -> None:
        if self != self.of(game_id):
            _CACHE.put({game_id: json.dumps(self).encode()})


class Sketch(QWidget):
    """The sketch lays the cards out as the table does. Only their faces come from the cache.

    No code that runs before it may touch `QtCore.Qt`, whose enums take a tenth of a launch to make.
    """

    painted = Signal()

    def __init__(self, seen: SeatUpdate, deck: Deck, theme: Theme, borders: Borders) -> None:
        super().__init__()
        self.arrangement: Arrangement | None = None
        self._seen = seen
        self._deck = deck
        self._theme = theme
        self._borders = borders
        self.setPalette(QPalette(theme.bar, theme.bar))
        self.setAutoFillBackground(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, right, bottom, _ = self._borders
        felt = QRectF(0, 0, self.width() - right, self.height() - top - bottom)
        sprites = Sprites(self._deck, self.devicePixelRatioF())
        # The real table will say what is wrong with a layout that cannot be drawn.
        with QPainter(self) as painter, suppress(Exception):
            painter.translate(0, top)
            self._theme.paint(painter, felt)
            self._paint_cards(painter, felt.adjusted(0, 0, 0, -self._borders.buttons), sprites)
        sprites.shelve()
        self.painted.emit()

    def _paint_cards(self, painter: QPainter, area: QRectF, sprites: Sprites) -> None:
        seen, position = self._seen, self._seen.position
        geometry = fit_to(position, seen.places, area, self._deck, sprites.ratio)
        self.arrangement = geometry.arrange(position, seen.seat)
        for pile, place in geometry.places.items():
            order, rects = self.arrangement.order[pile], self.arrangement.rects[pile]
            # Of cards in the very same place, the last one shows.
            shown = {(rects[at].x(), rects[at].y()): at for at in order}
            for height, at in enumerate(shown.values()):
                rect, card = rects[at], position[pile][at]
                if not height or place.fan != "stack":
                    spread = sprites.spread(SHADOW, rect.size())
                    corner = rect.topLeft() - QPointF(spread, spread * SHADOW_RISE)
                    painter.drawPixmap(corner, sprites.get(SHADOW, rect.size()))
                face = card.code if card.face_up else BACK
                painter.drawPixmap(rect.topLeft(), sprites.get(face, rect.size()))
