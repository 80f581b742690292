"""The chance of winning, move by move. It is a slider, so keys and screen readers know it."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from cardtable.api import tr
from cardtable.ui.art.themes import blend
from cardtable.ui.dialogs.review.words import per_cent

_MARGIN, _LINES_HIGH, _MARK_RADIUS = 8, 6, 5
_MARK = QColor("#d6452f")
_TOPS = (0.1, 0.2, 0.5, 1)


class Curve(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._chances: Mapping[int, float] = {}
        self._marks: Collection[int] = ()
        self._top: float = 1
        self.setFixedHeight(_LINES_HIGH * self.fontMetrics().height())
        self.setToolTip(tr("The chance of winning, from what you had seen"))

    def plot(self, chances: Mapping[int, float], marks: Collection[int]) -> None:
        self._chances, self._marks = chances, marks
        self._top = next(top for top in _TOPS if top >= max(chances.values(), default=1))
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
            for share in (0, self._top / 2, self._top):
                left = self._point(0, share)
                painter.setPen(blend(ground, ink, 0.15))
                painter.drawLine(left, QPointF(area.right(), left.y()))
                painter.setPen(blend(ground, ink, 0.7))
                room = QRectF(0, left.y() - 20, area.left() - _MARGIN, 40)
                flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(room, flags, per_cent(share))
            self._paint_curve(painter, line)
            painter.setPen(QPen(ink, 1.5))
            painter.drawLine(self._point(self.value(), 0), self._point(self.value(), self._top))
            painter.setPen(QPen(ground, 1.5))
            painter.setBrush(_MARK)
            for at in self._marks:
                centre = self._point(at, self._chances.get(at, 0))
                painter.drawEllipse(centre, _MARK_RADIUS, _MARK_RADIUS)

    def _paint_curve(self, painter: QPainter, colour: QColor) -> None:
        points = [self._point(*entry) for entry in sorted(self._chances.items())]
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

    def _point(self, step: int, share: float) -> QPointF:
        area = self._area()
        x = area.left() + area.width() * step / max(1, self.maximum())
        return QPointF(x, area.bottom() - area.height() * share / self._top)

    def _step_at(self, x: float) -> int:
        area = self._area()
        return round((x - area.left()) / area.width() * self.maximum())
