"""Our own two decks, laid out on a card of 250 by 350."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6 import QtCore
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QTransform

from cardtable.api import hookimpl, tr
from cardtable.ui.art.courts import paint_bust
from cardtable.ui.art.deck import JOKER, Deck
from cardtable.ui.art.files import picture
from cardtable.ui.art.glyphs import rank_path
from cardtable.ui.art.outlines import suit_path

CARD = QRectF(0, 0, 250, 350)
_RADIUS = 15.0
_UPSIDE_DOWN = QTransform(-1, 0, 0, -1, CARD.width(), CARD.height())

# Inks by (four colours, high contrast). With four, the red suits stay warm and the black ones
# cool, so that games which build in alternate colours can still be read.
_INKS = {
    (False, False): {"S": "#1a1b28", "C": "#1a1b28", "H": "#c4182b", "D": "#c4182b"},
    (True, False): {"S": "#1a1b28", "C": "#06705a", "H": "#c4123a", "D": "#bd5700"},
    (False, True): {"S": "#000000", "C": "#000000", "H": "#b00010", "D": "#b00010"},
    (True, True): {"S": "#000000", "C": "#00604d", "H": "#b0002c", "D": "#964000"},
}
_JOKER_INK = "#5b2a86"

# Pips as (column, row), each from -1 to 1. Those below the middle stand on their heads.
_CORNERS = [(-1.0, -1.0), (1, -1), (-1, 1), (1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "T": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def _sign(suit: str, x: float, y: float, size: float) -> QPainterPath:
    """Return a suit sign centred on a point, upside down if the size is negative."""
    path = rank_path("*").translated(-0.02, 0) if suit == "*" else suit_path(suit)
    return QTransform(size, 0, 0, size, x - size / 2, y - size / 2).map(path)


def _rank(rank: str, x: float, top: float, height: float, widest: float) -> QPainterPath:
    """Return a rank's outline centred on x, condensed if it would be too wide."""
    path = rank_path(rank)
    natural = path.boundingRect().width()
    stretch = min(height, widest / natural)
    return QTransform(stretch, 0, 0, height, x - natural * stretch / 2, top).map(path)


class OwnDeck(Deck):
    """The paper, inks and backs that our decks share."""

    aspect = CARD.height() / CARD.width()
    corner = _RADIUS / CARD.width()

    def __init__(self, back: str, four_colour: bool, high_contrast: bool) -> None:
        self.key = (type(self).__name__, back, four_colour, high_contrast)
        self._back = back
        self._inks = {**_INKS[four_colour, high_contrast], "*": _JOKER_INK}
        self._high_contrast = high_contrast

    def paint_face(self, painter: QPainter, rect: QRectF, code: str) -> None:
        rank, suit = ("*", "*") if code == JOKER else (code[0], code[1])
        with self._card(painter, rect):
            painter.setBrush(QColor(self._inks[suit]))
            self._paint_body(painter, code, rank, suit)
            self._paint_indexes(painter, rank, suit)

    def paint_back(self, painter: QPainter, rect: QRectF) -> None:
        with self._card(painter, rect):
            picture(f"backs/{self._back}").render(painter, CARD)

    @abstractmethod
    def _paint_body(self, painter: QPainter, code: str, rank: str, suit: str) -> None: ...

    @abstractmethod
    def _paint_indexes(self, painter: QPainter, rank: str, suit: str) -> None: ...

    @contextmanager
    def _card(self, painter: QPainter, rect: QRectF) -> Iterator[None]:
        """Lay the paper, let the caller paint on it in card units, then draw its edge."""
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(rect.topLeft())
            painter.scale(rect.width() / CARD.width(), rect.height() / CARD.height())
            painter.setPen(QtCore.Qt.PenStyle.NoPen)
            paper = QLinearGradient(0, 0, 0, CARD.height())
            paper.setColorAt(0, QColor("#ffffff" if self._high_contrast else "#fffefb"))
            paper.setColorAt(1, QColor("#ffffff" if self._high_contrast else "#f9f5ea"))
            painter.setBrush(paper)
            painter.drawRoundedRect(CARD, _RADIUS, _RADIUS)
            painter.save()
            try:
                yield
            finally:
                painter.restore()
            self._paint_edge(painter)
        finally:
            painter.restore()

    def _paint_edge(self, painter: QPainter) -> None:
        # The edge is at least a pixel wide, since it separates the cards of a squeezed column.
        pixel = 1 / max(abs(painter.deviceTransform().determinant()) ** 0.5, 0.05)
        width = max(pixel, 3.0 if self._high_contrast else 1.0)
        inset = width / 2
        painter.setPen(QPen(QColor("#000000" if self._high_contrast else "#a9a499"), width))
        painter.setBrush(QtCore.Qt.BrushStyle.NoBrush)
        edge = CARD.adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(edge, _RADIUS - inset, _RADIUS - inset)


class ClassicDeck(OwnDeck):
    """A deck with the usual pips and double-headed court cards."""

    index_height = 0.16
    index_width = 0.23

    def _paint_body(self, painter: QPainter, code: str, rank: str, suit: str) -> None:
        if rank in _PIPS:
            size, reach = (48, 94) if rank in "9T" else (53, 92)
            for column, row in _PIPS[rank]:
                facing = -size if row > 0 else size
                painter.drawPath(_sign(suit, 125 + 42 * column, 175 + reach * row, facing))
        elif code == "AS":
            picture("aces/spades").render(painter, CARD)
        elif rank == "A":
            picture("aces/wreath").render(painter, CARD)
            painter.drawPath(_sign(suit, 125, 180 if suit == "H" else 174, 98))
        else:
            paint_bust(painter, code, _UPSIDE_DOWN, QTransform())

    def _paint_indexes(self, painter: QPainter, rank: str, suit: str) -> None:
        for _ in range(2):
            painter.drawPath(_rank(rank, 31, 10, 42, 44))
            painter.drawPath(_sign(suit, 220, 31, 40))
            if rank != "*":
                painter.drawPath(_sign(suit, 31, 76, 34))
            painter.setTransform(_UPSIDE_DOWN, True)


class LargeDeck(OwnDeck):
    """A deck with one big index over one big pip or portrait, for small screens or low vision."""

    index_height = 0.2
    index_width = 0.33

    def _paint_body(self, painter: QPainter, code: str, rank: str, suit: str) -> None:
        if rank in "JQK*":
            paint_bust(painter, code, QTransform(1.21, 0, 0, 1.21, -26.25, 100))
        else:
            painter.drawPath(_sign(suit, 125, 240, 168))

    def _paint_indexes(self, painter: QPainter, rank: str, suit: str) -> None:
        painter.drawPath(_rank(rank, 46, 8, 61, 72))
        painter.drawPath(_sign(suit, 209, 38, 60))
        if rank != "*":
            painter.drawPath(_sign(suit, 42, 107, 52))


class DrawnDeck(NamedTuple):
    """A deck that code paints, so it follows the player's back and colours, unlike a `DeckFile`."""

    id: str
    title: str
    kind: type[OwnDeck]


@hookimpl
def cardtable_decks() -> list[DrawnDeck]:
    return [
        DrawnDeck("classic", tr("Classic"), ClassicDeck),
        DrawnDeck("large", tr("Large index"), LargeDeck),
    ]
