"""A game's gauge, large at the top left of the table. It grows with its level."""

import math

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from cardtable.api import Gauge, tr
from cardtable.ui.art.themes import blend
from cardtable.ui.table.items.lettering import font, readable_on
from cardtable.ui.table.scene import TableScene

_SMALLEST, _MARGIN = 72, 6
_SHARE_OF_HEIGHT = 0.36
_AT_REST = 0.56
"""The disc's size at level 0, where 1 is that at level 1."""
_MILLISECONDS = 420


class GaugeView(QWidget):
    def __init__(self, scene: TableScene, parent: QWidget) -> None:
        super().__init__(parent)
        self.gauge: Gauge | None = None
        self._scene = scene
        self._level = 0.0
        self._swell = 0.0
        self._from = self._to = 0.0
        self._has_risen = False
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._motion.valueChanged.connect(self._advance)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def diameter(self) -> float:
        return self.width() * 0.78 * (_AT_REST + (1 - _AT_REST) * self._level) * (1 + self._swell)

    def show_gauge(self, gauge: Gauge | None) -> None:
        earlier, self.gauge = self.gauge, gauge
        self.setVisible(gauge is not None)
        if gauge is None:
            return
        self._place()
        if gauge == earlier:
            return
        self.setAccessibleName(f"{tr(gauge.label)}: {gauge.value}")
        self._from, self._to = self._level, max(0.0, min(1.0, gauge.level))
        self._has_risen = earlier is not None and gauge.level >= earlier.level
        self._motion.stop()
        if earlier is None or self._scene.animator.reduced:
            self._advance(1.0)
        else:
            self._motion.setDuration(round(_MILLISECONDS / self._scene.animator.speed))
            self._motion.start()

    def _place(self) -> None:
        """Make the gauge as large as the free corner. Without one, it overlaps the piles' edge."""
        scene = self._scene
        height = scene.sceneRect().height()
        piles = (scene.arrangement.extent(pile) for pile in scene.piles)
        taken = (*piles, *scene.geometry.plates().values())
        free = (max(rect.left(), rect.top()) - _MARGIN for rect in taken if rect.bottom() > 0)
        side = max(_SMALLEST, round(min([height * _SHARE_OF_HEIGHT, *free])))
        self.setGeometry(_MARGIN, _MARGIN, side, side)

    def _advance(self, progress: float) -> None:
        self._level = self._from + (self._to - self._from) * progress
        self._swell = 0.16 * math.sin(math.pi * progress) * self._has_risen
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.gauge is None:
            return
        theme, size = self._scene.theme, self.diameter
        disc = QRectF(0, 0, size, size)
        disc.moveCenter(QRectF(self.rect()).center())
        # It lights up at once, since no lettering reads well on a colour halfway.
        fill = blend(theme.bar, theme.accent, 0.75 + self._level / 4) if self._to else theme.bar
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_glow(painter, disc, theme.accent)
            painter.setBrush(fill)
            painter.setPen(QPen(theme.outline, 1.5))
            painter.drawEllipse(disc)
            ink, ring = readable_on(fill), disc.adjusted(*(size * 0.06 * s for s in (1, 1, -1, -1)))
            painter.setPen(QPen(ink, size * 0.03, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, -round(360 * 16 * self._level))
            _write(painter, disc, self.gauge.value, 0.42, -0.06, 0.7)
            _write(painter, disc, tr(self.gauge.label), max(0.1, 11 / size), 0.23, 0.64)

    def _paint_glow(self, painter: QPainter, disc: QRectF, colour: QColor) -> None:
        reach = min(self.width() / 2, disc.width() * 0.7)
        glow, strong, clear = QRadialGradient(disc.center(), reach), QColor(colour), QColor(colour)
        strong.setAlphaF(0.75 * self._level)
        clear.setAlpha(0)
        glow.setColorAt(0.7, strong)
        glow.setColorAt(1, clear)
        painter.fillRect(self.rect(), glow)


def _write(
    painter: QPainter, disc: QRectF, text: str, height: float, down: float, widest: float
) -> None:
    """Write centred text on the disc. `height`, `down` and `widest` are shares of its size."""
    pixels = disc.width() * height
    width = max(1, QFontMetricsF(font(pixels)).horizontalAdvance(text))
    painter.setFont(font(pixels * min(1, disc.width() * widest / width)))
    painter.drawText(disc.translated(0, disc.height() * down), Qt.AlignmentFlag.AlignCenter, text)
