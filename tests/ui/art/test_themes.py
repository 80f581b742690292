import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from cardtable.ui.art.themes import load_theme, theme_choices

pytestmark = pytest.mark.usefixtures("qapp")


def luminance(colour):
    parts = colour.redF(), colour.greenF(), colour.blueF()
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def surface(theme, plate=None):
    image = QImage(800, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        theme.paint(painter, QRectF(image.rect()))
        if plate is not None:
            painter.fillRect(image.rect(), plate)
    return image


def extremes(image):
    colours = [image.pixelColor(x, y) for x in range(0, 800, 17) for y in range(0, 600, 13)]
    return min(colours, key=luminance), max(colours, key=luminance)


@pytest.mark.parametrize("name", list(theme_choices()))
def test_text_and_marks_stand_out_everywhere(name):
    theme = load_theme(name, False)
    table = extremes(surface(theme))
    for ground in (*table, *extremes(surface(theme, theme.panel)), theme.bar):
        for text in (theme.text, theme.muted_text):
            assert contrast(text, ground) >= (7 if theme.high_contrast else 4.5)
    for ground in table:
        for mark in (theme.accent, theme.target, theme.focus):
            assert contrast(mark, ground) >= 3
    assert theme.bar.alpha() == 255
    assert theme.dark == (luminance(theme.text) > luminance(theme.bar))


@pytest.mark.parametrize("name", [name for name in theme_choices() if name != "contrast"])
def test_grain_breaks_up_the_bands_of_the_vignette(name):
    image = surface(load_theme(name, False))
    assert len({image.pixel(400, y) for y in range(240, 264)}) > 4


def test_auto_comes_first_and_follows_the_desktop():
    assert next(iter(theme_choices())) == "auto"
    for name in ("auto", "no such table"):
        assert load_theme(name, False) == load_theme("green", True)
        assert load_theme(name, True) == load_theme("night", False)


def test_every_choice_is_a_table_of_its_own():
    names = list(theme_choices())[1:]
    assert len({load_theme(name, False).lit.name() for name in names}) == len(names)
    assert [name for name in names if load_theme(name, False).high_contrast] == ["contrast"]
