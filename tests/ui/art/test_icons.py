import gc

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QColor, QIcon, QImage

from cardtable.ui.art.icons import NAMES, app_icon, icon

pytestmark = pytest.mark.usefixtures("qapp")


def alphas(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return bytes(image.constBits())[3::4]


def test_each_icon_is_a_different_drawing_clear_of_its_edges():
    drawings = {name: alphas(icon(name, QColor("red")).pixmap(48, 48)) for name in NAMES}
    assert len(set(drawings.values())) == len(NAMES)
    for name, drawing in drawings.items():
        assert drawing.count(255) > 40, name
        assert not any(drawing[:48] + drawing[-48:] + drawing[::48] + drawing[47::48]), name


@pytest.mark.parametrize("ratio", [1.5, 2, 3])
def test_an_icon_is_drawn_afresh_for_a_dense_screen(ratio):
    undo = icon("undo", QColor("red"))
    side = int(24 * ratio)
    assert alphas(undo.pixmap(QSize(24, 24), ratio)) == alphas(undo.pixmap(side, side))


def test_an_icon_has_its_colour_and_dims_when_disabled():
    cross = icon("new", QColor("#123456"))
    assert cross.pixmap(48, 48).toImage().pixelColor(24, 24).name() == "#123456"
    assert 50 < max(alphas(cross.pixmap(48, 48, QIcon.Mode.Disabled))) < 128


def test_a_changed_copy_outlives_its_original():
    original = icon("hint", QColor("red"))
    expected = alphas(original.pixmap(24, 24))
    copy = QIcon(original)
    copy.setIsMask(True)
    del original
    gc.collect()
    assert alphas(copy.pixmap(24, 24)) == expected


def test_an_action_keeps_its_icon():
    expected = alphas(icon("hint", QColor("red")).pixmap(24, 24))
    action = QAction(icon("hint", QColor("red")), "")
    icon("undo", QColor("red"))
    gc.collect()
    assert alphas(action.icon().pixmap(24, 24)) == expected


def test_the_application_has_an_icon_at_any_size():
    for side in (16, 256):
        assert alphas(app_icon().pixmap(side, side)).count(255) > side * side / 2
