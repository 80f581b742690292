"""The interface that every deck implements."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

JOKER = "JK"


class Deck(ABC):
    """Paints cards at any size, and leaves the painter as it was."""

    key: object
    """The cache key: all that the deck's pictures depend on, besides the app's code."""
    aspect: float
    """A card's height divided by its width."""
    corner: float
    """A card's corner radius divided by its width."""
    index_height: float
    """The share of a card's height, from the top, that must show for it to be read."""
    index_width: float
    """The share of a card's width, from the left, that must show for it to be read."""

    @abstractmethod
    def paint_face(self, painter: QPainter, rect: QRectF, code: str) -> None:
        """Paint a card, such as "TH" or "JK", to fill the rectangle."""

    @abstractmethod
    def paint_back(self, painter: QPainter, rect: QRectF) -> None:
        """Paint a face-down card to fill the rectangle."""
