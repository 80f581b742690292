"""Text on the table, drawn as pictures. It is never read as markup."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap

from cardtable.ui.table.sprites import painted

_NARROWEST = 80


def font(pixels: float, bold: bool = True) -> QFont:
    result = QFont()
    result.setPixelSize(max(1, round(pixels)))
    result.setBold(bold)
    return result


def fitted(text: str, pixels: float, width: float, bold: bool = True) -> QFont:
    """Return a font made smaller and then narrower until the text fits, while it stays readable."""
    result, least = font(pixels, bold), max(9, round(pixels * 0.75))
    while QFontMetricsF(result).horizontalAdvance(text) > width:
        if result.pixelSize() > least:
            result.setPixelSize(result.pixelSize() - 1)
        elif (stretch := result.stretch() or 100) > _NARROWEST:
            result.setStretch(stretch - 5)
        else:
            break
    return result


def readable_on(colour: QColor) -> QColor:
    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    return QColor("#1d1a12") if brightness > 0.5 else QColor("white")


def pill(text: str, pixels: float, fill: QColor, ink: QColor, ratio: float) -> QPixmap:
    """Draw a line of text on a rounded plate."""
    height = round(pixels * 1.6)
    width = round(QFontMetricsF(font(pixels)).horizontalAdvance(text) + pixels * 1.1)

    def paint(painter: QPainter, rect: QRectF) -> None:
        painter.setBrush(fill)
        painter.drawRoundedRect(rect, height / 2, height / 2)
        painter.setFont(font(pixels))
        painter.setPen(ink)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

    return painted(QSizeF(max(width, height), height), ratio, paint)


def draw_line(painter: QPainter, rect: QRectF, text: str, align: Qt.AlignmentFlag) -> None:
    """Draw text on one line, shortened to fit."""
    metrics = QFontMetricsF(painter.font())
    line = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter, line)
