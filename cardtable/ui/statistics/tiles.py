"""The main figures, side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cardtable.ui.statistics.chart import ink, paint_panel

_PADDING = 10
_LARGE = 1.7


class Tiles(QWidget):
    """Shows the figures as one stop for the Tab key, where a screen reader hears them all."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: Sequence[tuple[str, str]] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_figures(self, figures: Sequence[tuple[str, str]]) -> None:
        self.figures = figures
        self.setAccessibleName("; ".join(f"{label}: {value}" for label, value in figures))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, round(self.fontMetrics().height() * (1.2 + _LARGE)) + 2 * _PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), self.palette(), self.hasFocus())
            width = self.width() / max(1, len(self.figures))
            bottom = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            for index, (label, value) in enumerate(self.figures):
                tile = QRectF(index * width, _PADDING, width, self.height() - 2 * _PADDING)
                if index:
                    painter.fillRect(
                        tile.toRect().left(),
                        _PADDING + 2,
                        1,
                        int(tile.height()) - 4,
                        ink(self.palette(), 0.15),
                    )
                painter.setPen(ink(self.palette(), 0.7))
                painter.setFont(self._fitted(label, 1, width))
                painter.drawText(tile, bottom, label)
                painter.setPen(self.palette().text().color())
                painter.setFont(self._fitted(value, _LARGE, width))
                above = tile.adjusted(0, 0, 0, -self.fontMetrics().height())
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, value)

    def _fitted(self, text: str, scale: float, width: float) -> QFont:
        font = QFont(self.font())
        font.setBold(scale > 1)
        natural = max(1, QFontMetrics(font).horizontalAdvance(text))
        size = self.fontInfo().pointSizeF() * min(scale, (width - 2 * _PADDING) / natural)
        font.setPointSizeF(max(1, size))
        return font
