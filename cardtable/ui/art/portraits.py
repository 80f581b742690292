"""The computer players' faces."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from cardtable.ui.art.files import picture

_RIM = QColor("#e6b143")


def paint_portrait(painter: QPainter, rect: QRectF, name: str, mood: str = "") -> None:
    """Paint a computer player's face as a round medallion."""
    side = max(1, round(rect.width() * painter.device().devicePixelRatioF()))
    face = QBrush(_square(name, mood or "calm", side))
    scale, rim = rect.width() / side, max(1.2, rect.width() / 30)
    face.setTransform(QTransform(scale, 0, 0, scale, rect.x(), rect.y()))
    painter.setBrush(face)
    painter.setPen(QPen(_RIM, rim))
    painter.drawEllipse(rect.adjusted(rim / 2, rim / 2, -rim / 2, -rim / 2))


@lru_cache(maxsize=32)
def _square(name: str, mood: str, side: int) -> QImage:
    """Draw a portrait at twice its size and shrink it, so that fine lines do not break up."""
    large = QImage(QSize(side, side) * 2, QImage.Format.Format_ARGB32_Premultiplied)
    large.fill(Qt.GlobalColor.transparent)
    with QPainter(large) as painter:
        picture(f"portraits/{name}-{mood}").render(painter)
    return large.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)
