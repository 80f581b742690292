"""The portraits on the court cards and the joker."""

from PySide6 import QtCore
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QTransform

from cardtable.ui.art.files import picture, resource

BUST = QRectF(0, 0, 250, 200)
"""A portrait's place on a card of 250 by 350. It ends in a sash across the card's middle."""

PROOF = QSize(300, 240)
"""The size of the PNG beside each SVG. Shrinking it is several times quicker than drawing the
SVG, and keeps fine lines smoother. Near its own size it would blur, so there the SVG is drawn."""
_WIDEST_FROM_PROOF = 210


def draw_bust(code: str, size: QSize) -> QImage:
    """Draw a portrait from its SVG."""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QtCore.Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        picture(f"courts/{code}").render(painter)
    return image


def paint_bust(painter: QPainter, code: str, *places: QTransform) -> None:
    """Paint a portrait at each place, in order. All must be of one size."""
    first = places[0] * painter.deviceTransform()
    scale = abs(first.determinant()) ** 0.5
    size = (BUST.size() * scale).toSize().expandedTo(QSize(1, 1))
    if size.width() > _WIDEST_FROM_PROOF:
        image = draw_bust(code, size)
    else:
        image = QImage(str(resource(f"courts/{code}.png"))).scaled(
            size,
            QtCore.Qt.AspectRatioMode.IgnoreAspectRatio,
            QtCore.Qt.TransformationMode.SmoothTransformation,
        )
    for place in places:
        painter.save()
        painter.setTransform(place, True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(_on_whole_pixels(painter.deviceTransform(), size), image)
        painter.restore()


def _on_whole_pixels(to_device: QTransform, size: QSize) -> QRectF:
    """Return the portrait's place, nudged so that an upright image is not resampled."""
    if to_device.m12() or to_device.m21():
        return BUST
    corner = to_device.mapRect(BUST).topLeft().toPoint()
    return to_device.inverted()[0].mapRect(QRectF(corner, size))
