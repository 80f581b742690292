"""Decks in the one-file SVG formats of KDE and AisleRiot, and whether Qt can draw them."""

import gzip
import math
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QFileInfo, QLoggingCategory, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from cardtable.ui.art.deck import JOKER, Deck

_RANKS = dict(zip("A23456789TJQK", [*map(str, range(1, 11)), "jack", "queen", "king"], strict=True))
_SUITS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
_JOKERS = ("joker_red", "red_joker", "joker_black", "black_joker")
_ASPECT_TOLERANCE = 0.025
_SAMPLE_WIDTH = 32


class SvgDeck(Deck):
    """Another program's deck. A joker or back that it lacks comes from the spare deck."""

    # The files do not say where their indexes are; these shares hold those of the usual decks.
    index_height = 0.22
    index_width = 0.3

    def __init__(self, file: Path, naming: str, spare: Deck) -> None:
        """`naming` makes a card's element id from its `{rank}` and `{suit}`."""
        # Even good decks hold stray elements, which Qt would report line by line.
        QLoggingCategory.setFilterRules("qt.svg*.warning=false")
        self.key = (str(file), QFileInfo(file).lastModified().toString(), naming, spare.key)
        self._file = file
        self._svg = QSvgRenderer(str(file))
        self._spare = spare
        self._faces = {
            rank + suit: naming.format(rank=rank_name, suit=suit_name)
            for rank, rank_name in _RANKS.items()
            for suit, suit_name in _SUITS.items()
        }
        self.aspect = self._aspect_of(self._faces["2C"])
        self.corner = self._measure_corner() if self._is_card_shaped() else 0

    def paint_face(self, painter: QPainter, rect: QRectF, code: str) -> None:
        element = self._joker if code == JOKER else self._faces[code]
        if element is None:
            self._spare.paint_face(painter, rect, code)
        else:
            self._paint(painter, rect, element)

    def paint_back(self, painter: QPainter, rect: QRectF) -> None:
        if self._is_whole("back"):
            self._paint(painter, rect, "back")
        else:
            self._spare.paint_back(painter, rect)

    def draws_correctly(self) -> bool:
        """Return whether Qt makes 52 different, solid, upright cards of one shape from the file.

        QtSvg reports nothing when it misplaces a <symbol> or ignores a <clipPath>. It shows in
        parts that stick out of the card, in holes, and in cards that come out alike.
        """
        elements = self._faces.values()
        if not self._is_card_shaped() or not all(map(self._fits, elements)):
            return False
        samples = [self._render(element, _SAMPLE_WIDTH) for element in elements]
        different = {bytes(sample.constBits()) for sample in samples}
        return len(different) == len(samples) and all(map(_is_solid, samples))

    @cached_property
    def _joker(self) -> str | None:
        # Qt sets a joker's lettering in another font than was meant, and in the wrong place.
        for element in filter(self._is_whole, _JOKERS):
            if not _has_text(self._file, element):
                return element
        return None

    def _is_card_shaped(self) -> bool:
        return 1.2 <= self.aspect <= 1.8

    def _aspect_of(self, element: str) -> float:
        bounds = self._svg.boundsOnElement(element)
        return 0 if bounds.isEmpty() else bounds.height() / bounds.width()

    def _fits(self, element: str) -> bool:
        return math.isclose(self._aspect_of(element), self.aspect, rel_tol=_ASPECT_TOLERANCE)

    def _is_whole(self, element: str) -> bool:
        return self._fits(element) and _is_solid(self._render(element, _SAMPLE_WIDTH))

    def _measure_corner(self) -> float:
        sample = self._render(self._faces["2C"], 200)
        gap = sum(1 - sample.pixelColor(n, n).alphaF() for n in range(20))
        return gap / (1 - math.sqrt(0.5)) / sample.width()

    def _render(self, element: str, width: int) -> QImage:
        image = QImage(width, round(width * self.aspect), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            self._paint(painter, QRectF(image.rect()), element)
        return image

    def _paint(self, painter: QPainter, rect: QRectF, element: str) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._svg.render(painter, element, rect)
        painter.restore()


def _is_solid(sample: QImage) -> bool:
    inside = sample.copy(sample.rect().adjusted(3, 3, -3, -3))
    pixels = inside.convertToFormat(QImage.Format.Format_RGBA8888)
    return min(bytes(pixels.constBits())[3::4]) > 200


def _has_text(file: Path, element: str) -> bool:
    """Return whether an element, or one that it uses, holds text, or the file is unreadable."""
    try:
        data = file.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if b"<text" not in data:
            return False
        unvisited = {node.get("id"): node for node in ElementTree.fromstring(data).iter()}
    except (OSError, EOFError, ElementTree.ParseError):
        return True
    waiting = [element]
    while waiting:
        group = unvisited.pop(waiting.pop(), None)
        for node in () if group is None else group.iter():
            if node.tag.endswith("}text"):
                return True
            waiting += [link[1:] for key, link in node.items() if key.endswith("href")]
    return False
