"""Draws card pictures at their final size, since scaling or shading them each frame is slow."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6 import QtCore
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform

from cardtable.plugin_loading.cache import stamp
from cardtable.ui.art import files
from cardtable.ui.art.deck import Deck
from cardtable.ui.art.picture_cache import PictureCache

Paint = Callable[[QPainter, QRectF], None]

BACK = "back"
SHADOW = "shadow"
LIFTED_SHADOW = "lifted shadow"
SHADE = "shade"
# Each shadow has a spread, in card widths, and an opacity.
SHADOWS = {SHADOW: (0.045, 95), LIFTED_SHADOW: (0.15, 105)}
SHADOW_RISE = 0.45
"""The share of its spread that a shadow shows above the card."""
_CACHE = PictureCache("cards", most=250)


def painted(size: QSizeF, ratio: float, paint: Paint) -> QPixmap:
    """Paint a picture that is sharp at a device pixel ratio."""
    pixmap = QPixmap((size * ratio).toSize().expandedTo(QSize(1, 1)))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(QtCore.Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QtCore.Qt.PenStyle.NoPen)
        paint(painter, QRectF(0, 0, size.width(), size.height()))
    return pixmap


@cache
def _art_stamp() -> int:
    return stamp([str(Path(files.__file__).parent), __file__])


class Sprites:
    """This keeps the faces by card code, and the back, shade and shadows by their names."""

    def __init__(self, deck: Deck, ratio: float) -> None:
        self.deck = deck
        self.ratio = ratio
        self._pixmaps: dict[tuple[str, float, bool], QPixmap] = {}
        self._uncached: dict[tuple[str, float, bool], object] = {}

    def get(self, name: str, size: QSizeF, paint: Paint | None = None) -> QPixmap:
        """Return a picture by its name.

        With `paint`, any other picture of a card's size can be kept.
        """
        turned = self.is_turned(size)
        key = (name, size.height() if turned else size.width(), turned)
        if key in self._pixmaps:
            return self._pixmaps[key]
        label = (name, size.toTuple(), float(self.ratio), self.deck.key, _art_stamp())
        if paint:
            pixmap = painted(size, self.ratio, paint)
        elif kept := _CACHE.get_raw(label):
            kept.setDevicePixelRatio(self.ratio)
            pixmap = QPixmap(kept)
        else:
            pixmap, self._uncached[key] = self._draw(name, size), label
        self._pixmaps[key] = pixmap
        return pixmap

    def shelve(self) -> None:
        """Put the pictures that had to be drawn in the disk cache, for the next launch."""
        drawn, self._uncached = self._uncached, {}
        if drawn:
            _CACHE.put_raw({drawn[key]: self._pixmaps[key].toImage() for key in drawn})

    def is_turned(self, size: QSizeF) -> bool:
        """Return whether a card of this size lies on its side."""
        return (size.width() - size.height()) * (self.deck.aspect - 1) > 0

    def spread(self, shadow: str, size: QSizeF) -> float:
        """Return how far a shadow's picture reaches past the card on every side."""
        return round(SHADOWS[shadow][0] * size.width() * self.ratio + 1) / self.ratio

    def keep_only(self, widths: set[float]) -> None:
        self._pixmaps = {key: pixmap for key, pixmap in self._pixmaps.items() if key[1] in widths}
        self._uncached = {key: label for key, label in self._uncached.items() if key[1] in widths}

    def _draw(self, name: str, size: QSizeF) -> QPixmap:
        if name in SHADOWS:
            return self._shadow(name, size)
        if self.is_turned(size):
            return self.get(name, size.transposed()).transformed(QTransform().rotate(90))
        if name == BACK:
            return painted(size, self.ratio, self.deck.paint_back)
        if name == SHADE:
            return painted(size, self.ratio, self._shade)
        return painted(
            size, self.ratio, lambda painter, rect: self.deck.paint_face(painter, rect, name)
        )

    def _shade(self, painter: QPainter, rect: QRectF) -> None:
        radius = self.deck.corner * rect.width()
        painter.setBrush(QColor(16, 22, 30, 92))
        painter.drawRoundedRect(rect, radius, radius)

    def _shadow(self, name: str, size: QSizeF) -> QPixmap:
        spread, layers = self.spread(name, size), 10

        def paint(painter: QPainter, rect: QRectF) -> None:
            for layer in range(1, layers + 1):
                inset = 1.5 * spread * layer / layers
                radius = self.deck.corner * size.width() + max(0, spread - inset)
                alpha = SHADOWS[name][1] * 2 * layer // layers**2
                painter.setBrush(QColor(0, 0, 0, alpha))
                painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)
            # Clear pixels cost almost nothing to draw, and the card hides these.
            radius = self.deck.corner * size.width()
            card = QRectF(QPointF(spread, spread * SHADOW_RISE), size)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.drawRoundedRect(card.adjusted(2, 2, -2, -2), radius, radius)

        return painted(size + QSizeF(2 * spread, 2 * spread), self.ratio, paint)
