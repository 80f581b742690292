"""Spreads one pile out over the table, so that the player can look through it."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cardtable.api import card_name, tr, trn
from cardtable.api.text import capital
from cardtable.engine.text.names import place_name
from cardtable.ui.table.items.lettering import draw_line, font
from cardtable.ui.table.sprites import BACK, SHADOW, SHADOW_RISE
from cardtable.ui.table.view import TableView

_MARGIN = 20
_STEP, _ROW = 0.4, 1.1
"""From card to card in card widths, and from row to row in card heights."""


class PileView(QWidget):
    """It shows the cards as the seat's update has them, so a face-down card stays a back."""

    said = Signal(str)
    finished = Signal()

    def __init__(self, view: TableView, pile: str) -> None:
        super().__init__(view)
        self._scene, self._pile = view.table, pile
        self.cards = view.table.state[pile]
        self.at = len(self.cards) - 1
        name = capital(place_name(view.table.geometry.places, pile))
        self.title = f"{name}, {trn('{n} card', '{n} cards', len(self.cards))}"
        self.setAccessibleName(self.title)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def step(self, by: int) -> None:
        self.at = max(0, min(len(self.cards) - 1, self.at + by))
        self.update()
        card, depth = capital(card_name(self.cards[self.at])), len(self.cards) - 1 - self.at
        under = trn("{card}, under {n} card.", "{card}, under {n} cards.", depth, card=card)
        self.said.emit(under if depth else tr("{card}, on top.", card=card))

    def confirm(self) -> None:
        self.finished.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.finished.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, sprites = self._scene.theme, self._scene.sprites
        size, heading = (
            self._scene.geometry.card_size(self._pile),
            2.4 * self.fontMetrics().height(),
        )
        room = QSizeF(self.width() - 4 * _MARGIN, self.height() - 3 * _MARGIN - heading)
        scale, across, spread = self._fit(size, room)
        width = max(spread.width() * scale, min(room.width(), 260)) + 2 * _MARGIN
        panel = QRectF(0, 0, width, spread.height() * scale + heading + _MARGIN)
        panel.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), QColor(0, 0, 0, 70))
            painter.setPen(theme.outline)
            painter.setBrush(theme.bar)
            painter.drawRoundedRect(panel, 14, 14)
            painter.setPen(theme.text)
            painter.setFont(font(heading * 0.42))
            line = QRectF(panel.topLeft(), QSizeF(width, heading))
            draw_line(painter, line, self.title, Qt.AlignmentFlag.AlignHCenter)
            left = panel.center().x() - spread.width() * scale / 2
            painter.translate(round(left), round(line.bottom()))
            painter.scale(scale, scale)
            shadow = QPointF(1, SHADOW_RISE) * sprites.spread(SHADOW, size)
            for position, card in enumerate(self.cards):
                row, place = divmod(position, across)
                x, y = round(place * _STEP * size.width()), round(row * _ROW * size.height())
                painter.drawPixmap(QPointF(x, y) - shadow, sprites.get(SHADOW, size))
                painter.drawPixmap(x, y, sprites.get(card.code if card.face_up else BACK, size))
                if position == self.at:
                    radius = sprites.deck.corner * size.width()
                    painter.setPen(QPen(theme.accent, 4))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(QRectF(QPointF(x, y), size), radius, radius)

    def _fit(self, card: QSizeF, room: QSizeF) -> tuple[float, int, QSizeF]:
        """Return the scale, the cards in a row and the unscaled size, with the largest cards."""

        def in_rows(rows: int) -> tuple[float, int, QSizeF]:
            across = math.ceil(len(self.cards) / rows)
            width = card.width() * (1 + _STEP * (across - 1))
            height = card.height() * (1 + _ROW * (rows - 1))
            scale = min(1.0, room.width() / width, room.height() / height)
            return scale, across, QSizeF(width, height)

        return max(map(in_rows, range(1, 9)), key=lambda fit: fit[0])
