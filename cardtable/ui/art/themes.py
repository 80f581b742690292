"""The table's surfaces, and the colours that go with each."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QRadialGradient,
    QTransform,
)

from cardtable.api import tr
from cardtable.ui.art.files import resource


@dataclass(frozen=True)
class Theme:
    """A table and what is drawn on it."""

    dark: bool
    """Whether the table and its bar are dark, and so carry light text."""
    high_contrast: bool
    text: QColor
    muted_text: QColor
    outline: QColor
    """The outline of an empty pile."""
    slot: QColor
    """The translucent fill of an empty pile."""
    panel: QColor
    """The translucent plate behind text on the table."""
    bar: QColor
    """The opaque colour of the toolbar."""
    accent: QColor
    """The glow of a hint."""
    target: QColor
    """The glow of a legal target."""
    focus: QColor
    """The ring of the keyboard's focus."""
    lit: QColor
    """The surface under the lamp."""
    shaded: QColor
    """The surface in the far corners."""
    grain: str | None
    """The tile that is laid over the surface."""

    @property
    def key(self) -> object:
        """Return a value that identifies the theme in a cache."""
        return self.lit.name(), self.grain

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        """Paint the table's surface over the whole rectangle."""
        if self.grain is None:
            painter.fillRect(rect, self.lit)
            return
        # `fillRect` would build the enums of `QtCore.Qt`, which the first picture does without.
        surface = QPainterPath()
        surface.addRect(rect)
        painter.fillPath(surface, self._lamplight(rect))
        # One texel to a device pixel keeps the grain fine, and it dithers the gradient's steps.
        texel = 1 / painter.device().devicePixelRatioF()
        grain = QBrush(_tile(self.grain))
        grain.setTransform(QTransform.fromScale(texel, texel))
        painter.fillPath(surface, grain)

    def _lamplight(self, rect: QRectF) -> QBrush:
        light = QRadialGradient(QPointF(0.5, 0.42), 0.8)
        for step in range(9):
            light.setColorAt(step / 8, blend(self.lit, self.shaded, (step / 8) ** 1.8))
        brush = QBrush(light)
        brush.setTransform(QTransform(rect.width(), 0, 0, rect.height(), rect.x(), rect.y()))
        return brush


def blend(base: QColor, other: QColor, share: float) -> QColor:
    return QColor.fromRgbF(
        base.redF() + (other.redF() - base.redF()) * share,
        base.greenF() + (other.greenF() - base.greenF()) * share,
        base.blueF() + (other.blueF() - base.blueF()) * share,
    )


@cache
def _tile(name: str) -> QImage:
    image = QImage(str(resource(f"tables/{name}.png")))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _dark_table(lit: str, shaded: str, bar: str, muted_text: str, grain: str) -> Theme:
    return Theme(
        dark=True,
        high_contrast=False,
        text=QColor("#fffcf2"),
        muted_text=QColor(muted_text),
        outline=QColor(255, 255, 255, 105),
        slot=QColor(0, 0, 0, 38),
        panel=QColor(0, 0, 0, 110),
        bar=QColor(bar),
        accent=QColor("#ffcf4d"),
        target=QColor("#8ff5d2"),
        focus=QColor("#7fd4ff"),
        lit=QColor(lit),
        shaded=QColor(shaded),
        grain=grain,
    )


_THEMES = {
    "green": _dark_table("#176c44", "#083520", "#0b2e1f", "#d9eedf", "felt"),
    "night": _dark_table("#243249", "#0b101b", "#0e1420", "#b9c6dc", "felt"),
    "ocean": _dark_table("#14627f", "#072c42", "#092638", "#d5ebf4", "felt"),
    "wine": _dark_table("#742234", "#320b17", "#2a0c14", "#f0d2d6", "felt"),
    "walnut": _dark_table("#6a4328", "#311b0f", "#26160d", "#f3e2cd", "wood"),
    "linen": Theme(
        dark=False,
        high_contrast=False,
        text=QColor("#26211a"),
        muted_text=QColor("#473e31"),
        outline=QColor(60, 45, 25, 130),
        slot=QColor(70, 50, 20, 24),
        panel=QColor(255, 252, 244, 175),
        bar=QColor("#f1eadb"),
        accent=QColor("#9c3a00"),
        target=QColor("#00684c"),
        focus=QColor("#1049b8"),
        lit=QColor("#e4dac4"),
        shaded=QColor("#c5b699"),
        grain="linen",
    ),
    "contrast": Theme(
        dark=True,
        high_contrast=True,
        text=QColor("#ffffff"),
        muted_text=QColor("#ffffff"),
        outline=QColor("#ffffff"),
        slot=QColor(255, 255, 255, 20),
        panel=QColor(0, 0, 0, 235),
        bar=QColor("#000000"),
        accent=QColor("#ffe600"),
        target=QColor("#00ff85"),
        focus=QColor("#00d5ff"),
        lit=QColor("#000000"),
        shaded=QColor("#000000"),
        grain=None,
    ),
}


def theme_choices() -> dict[str, str]:
    """Return the names and labels of the tables, the default first."""
    return {
        "auto": tr("Follow the desktop"),
        "green": tr("Green felt"),
        "night": tr("Night"),
        "ocean": tr("Blue felt"),
        "wine": tr("Red felt"),
        "walnut": tr("Walnut"),
        "linen": tr("Linen"),
        "contrast": tr("High contrast"),
    }


def load_theme(name: str, desktop_is_dark: bool) -> Theme:
    """Return the chosen theme. "auto", like an unknown name, follows the desktop."""
    return _THEMES.get(name, _THEMES["night" if desktop_is_dark else "green"])
