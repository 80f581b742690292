"""A bar chart that the mouse and the arrow keys can read."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from cardtable.ui.art.themes import blend

_MARGIN = 12
_WIDEST_BAR = 36
_GRID_STEPS = 4


@dataclass(frozen=True)
class Bar:
    label: str
    whole: float
    part: float
    """The part of the whole that is drawn in the strong colour."""
    caption: str


@dataclass(frozen=True)
class Series:
    bars: Sequence[Bar]
    format_tick: Callable[[int], str]
    """Formats a value on the scale."""
    legend: tuple[str, str] | None = None
    """The names of the part and of the rest."""


def win_colour(palette: QPalette) -> QColor:
    return QColor("#1d7a4d" if palette.base().color().lightness() > 127 else "#56c28d")


def ink(palette: QPalette, strength: float) -> QColor:
    """Return the text colour, blended toward the background."""
    return blend(palette.base().color(), palette.text().color(), strength)


def paint_panel(painter: QPainter, area: QRectF, palette: QPalette, focused: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(palette.highlight().color(), 2) if focused else QPen(ink(palette, 0.2), 1))
    painter.setBrush(palette.base())
    inset = 1 if focused else 0.5
    painter.drawRoundedRect(area.adjusted(inset, inset, -inset, -inset), 6, 6)


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.series = Series((), str)
        self.current = 0
        self._empty_text = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(300, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_series(self, series: Series, empty_text: str) -> None:
        self.series, self._empty_text = series, empty_text
        filled = [index for index, bar in enumerate(series.bars) if bar.whole]
        self._select(filled[-1] if filled else len(series.bars) - 1)

    @property
    def caption(self) -> str:
        return self.series.bars[self.current].caption if self.series.bars else self._empty_text

    def keyPressEvent(self, event: QKeyEvent) -> None:
        targets: dict[int, int] = {
            Qt.Key.Key_Left: self.current - 1,
            Qt.Key.Key_Right: self.current + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.series.bars) - 1,
        }
        if event.key() in targets:
            self._select(targets[event.key()])
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot = self._plot()
        share = (event.position().x() - plot.left()) / plot.width()
        self._select(int(share * len(self.series.bars)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), self.palette(), self.hasFocus())
            if not self.series.bars:
                painter.setPen(ink(self.palette(), 0.7))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(20, 0, -20, 0), flags, self._empty_text)
                return
            self._paint_heading(painter)
            self._paint_scale(painter)
            self._paint_bars(painter)

    def _select(self, index: int) -> None:
        self.current = max(0, min(index, len(self.series.bars) - 1))
        self.setAccessibleName(self.caption)
        self.update()

    def _ticks(self) -> range:
        """Return round values for the scale that cover zero and every bar."""
        values = [0, *(bar.whole for bar in self.series.bars)]
        rough = max(1, (max(values) - min(values)) / _GRID_STEPS)
        power = 10 ** int(math.log10(rough))
        steps = (power, 2 * power, 25 * power // 10, 5 * power, 10 * power)
        step = next(step for step in steps if step >= rough)
        top = max(1, math.ceil(max(values) / step))
        return range(math.floor(min(values) / step) * step, top * step + 1, step)

    def _plot(self) -> QRectF:
        metrics = self.fontMetrics()
        scale = max(
            metrics.horizontalAdvance(self.series.format_tick(tick)) for tick in self._ticks()
        )
        top, bottom = _MARGIN + 2 * metrics.height(), _MARGIN + metrics.height() + 2
        return QRectF(self.rect()).adjusted(_MARGIN + scale + 8, top, -_MARGIN, -bottom)

    def _height_of(self, value: float, plot: QRectF, ticks: range) -> float:
        return plot.bottom() - plot.height() * (value - ticks[0]) / (ticks[-1] - ticks[0])

    def _colours(self) -> tuple[QColor, QColor]:
        return win_colour(self.palette()), ink(self.palette(), 0.28)

    def _paint_heading(self, painter: QPainter) -> None:
        metrics = self.fontMetrics()
        right, baseline = self.width() - _MARGIN, _MARGIN + metrics.ascent()
        legend = zip(self.series.legend or (), self._colours(), strict=False)
        for name, colour in reversed(list(legend)):
            right -= metrics.horizontalAdvance(name)
            painter.setPen(ink(self.palette(), 0.7))
            painter.drawText(right, baseline, name)
            painter.fillRect(right - 14, baseline - 9, 9, 9, colour)
            right -= 26
        painter.setPen(self.palette().text().color())
        caption = metrics.elidedText(self.caption, Qt.TextElideMode.ElideRight, right - _MARGIN)
        painter.drawText(_MARGIN, baseline, caption)

    def _paint_scale(self, painter: QPainter) -> None:
        plot, ticks, metrics = self._plot(), self._ticks(), self.fontMetrics()
        for tick in ticks:
            y = round(self._height_of(tick, plot, ticks)) + 0.5
            painter.setPen(ink(self.palette(), 0.1 if tick else 0.4))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(ink(self.palette(), 0.7))
            text = self.series.format_tick(tick)
            left = plot.left() - 8 - metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text)

    def _paint_bars(self, painter: QPainter) -> None:
        plot, ticks, metrics, bars = (
            self._plot(),
            self._ticks(),
            self.fontMetrics(),
            self.series.bars,
        )
        room = plot.width() / len(bars)
        width = min(_WIDEST_BAR, room * 0.72)
        floor = self._height_of(0, plot, ticks)
        lit = QColor(self.palette().text().color())
        lit.setAlpha(18)
        painter.fillRect(
            QRectF(plot.left() + self.current * room, plot.top(), room, plot.height()), lit
        )
        widest = max(metrics.horizontalAdvance(bar.label) for bar in bars)
        every = math.ceil((widest * 1.5 + 8) / room)
        painter.setPen(ink(self.palette(), 0.7))
        for index, bar in enumerate(bars):
            middle = plot.left() + (index + 0.5) * room
            for value, colour in zip((bar.whole, bar.part), self._colours()[::-1], strict=True):
                height = self._height_of(value, plot, ticks) - floor
                painter.fillRect(
                    QRectF(middle - width / 2, floor, width, height).normalized(), colour
                )
            if (len(bars) - 1 - index) % every == 0:
                span = metrics.horizontalAdvance(bar.label)
                left = max(_MARGIN, min(middle - span / 2, plot.right() - span))
                painter.drawText(QPointF(left, plot.bottom() + 5 + metrics.ascent()), bar.label)
