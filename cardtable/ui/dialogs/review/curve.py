"""A plot of the chance or the score by move. It is a slider, so keys and screen readers know it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from cardtable.api import tr
from cardtable.search.analysis.review.findings import Mark, Review
from cardtable.search.analysis.review.words import per_cent
from cardtable.ui.art.themes import blend

_MARGIN, _LINES_HIGH, _MARK_RADIUS = 8, 5, 5
_COLOURS = {"inaccuracy": "#d9a400", "mistake": "#e5751a", "blunder": "#d6452f"}
_LOST = "#8e3fc7"
_TOPS = (0.1, 0.2, 0.5, 1)


def colour_of(mark: Mark) -> QColor:
    return QColor(_LOST if mark.win or not mark.grade else _COLOURS[mark.grade])


class Curve(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._values: Mapping[int, float] = {}
        self._marks: Mapping[int, QColor] = {}
        self._scale: tuple[float, float] = (0, 1)
        self._label: Callable[[float], str] = per_cent
        self.setFixedHeight(_LINES_HIGH * self.fontMetrics().height())

    def plot(self, review: Review) -> None:
        self._marks = {mark.step: colour_of(mark) for mark in review.marks}
        if scores := review.scores:
            self._values, self._label = dict(enumerate(scores)), "{:g}".format
            self._scale = min(0, *scores), max(2, *scores)
            self.setToolTip(tr("Score"))
        else:
            self._values = {step: chance.share for step, chance in review.chances.items()}
            highest = max(self._values.values(), default=1)
            self._scale = 0, next(top for top in _TOPS if top >= highest)
            self.setToolTip(tr("The chance of winning, from what you had seen"))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Go to the pressed step, or to a mark if the press is near one."""
        x = event.position().x()
        near = [at for at in self._marks if abs(self._point(at, 0).x() - x) <= _MARK_RADIUS]
        self.setValue(near[0] if near else self._step_at(x))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.setValue(self._step_at(event.position().x()))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = self.palette(), self._area()
        ground, ink, line = (
            b.color() for b in (palette.base(), palette.text(), palette.highlight())
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(line, 2) if self.hasFocus() else QPen(blend(ground, ink, 0.2)))
            painter.setBrush(ground)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 6, 6)
            low, high = self._scale
            for value in (low, (low + high) / 2, high):
                left = self._point(0, value)
                painter.setPen(blend(ground, ink, 0.15))
                painter.drawLine(left, QPointF(area.right(), left.y()))
                painter.setPen(blend(ground, ink, 0.7))
                room = QRectF(0, left.y() - 20, area.left() - _MARGIN, 40)
                flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(room, flags, self._label(value))
            self._paint_curve(painter, line)
            painter.setPen(QPen(ink, 1.5))
            painter.drawLine(self._point(self.value(), low), self._point(self.value(), high))
            painter.setPen(QPen(ground, 1.5))
            for at, colour in self._marks.items():
                painter.setBrush(colour)
                nearest = min(self._values, key=lambda step: abs(step - at), default=at)
                centre = self._point(at, self._values.get(nearest, low))
                painter.drawEllipse(centre, _MARK_RADIUS, _MARK_RADIUS)

    def _paint_curve(self, painter: QPainter, colour: QColor) -> None:
        points = [self._point(*entry) for entry in sorted(self._values.items())]
        if points:
            wash, floor = QColor(colour), self._area().bottom()
            wash.setAlpha(50)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon([*points, *(QPointF(points[i].x(), floor) for i in (-1, 0))])
            painter.setPen(QPen(colour, 2))
            painter.drawPolyline(points)

    def _area(self) -> QRectF:
        scale, edge = self.fontMetrics().horizontalAdvance(per_cent(1)), _MARGIN + 4
        return QRectF(self.rect()).adjusted(scale + 2 * _MARGIN, edge, -edge, -edge)

    def _point(self, step: int, value: float) -> QPointF:
        area, (low, high) = self._area(), self._scale
        x = area.left() + area.width() * step / max(1, self.maximum())
        return QPointF(x, area.bottom() - area.height() * (value - low) / (high - low))

    def _step_at(self, x: float) -> int:
        area = self._area()
        return round((x - area.left()) / area.width() * self.maximum())
