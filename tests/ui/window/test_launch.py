"""The first picture: what may come before it, that it is true, and that no key is lost to it."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QApplication

from cardtable.support.folders import cache_folder
from cardtable.ui.app import Shell
from cardtable.ui.art.faces import OwnDeck
from cardtable.ui.window.main_window import MainWindow
from tests.cli.running import lines

TOO_SLOW_FOR_THE_FIRST_PICTURE = {
    "numba",
    "numpy",
    "pluggy",
    "cardtable.isolation.guard.child",
    "cardtable.plugins.install.installer",
    "cardtable.ui.table.scene",
}
FITS_THE_SCREEN = QSize(720, 560)
LIST_IMPORTS = """
import os, sys
from cardtable.cli import main
from cardtable.ui.table.sketch import Sketch

def paint(sketch, event, paint=Sketch.paintEvent):
    paint(sketch, event)
    print(*sys.modules, *vars(sys.modules["PySide6.QtCore"]), flush=True)
    os._exit(0 if sketch.arrangement else 1)

Sketch.paintEvent = paint
main()
"""
PRESS_KEYS_MEANWHILE = """
import os, subprocess, sys
from PySide6.QtCore import QTimer
from cardtable.cli import main
from cardtable.ui.table.sketch import Sketch
from cardtable.ui.window.parts import WindowParts

def press(*keys):
    subprocess.run(["xdotool", "key", *keys], check=True)

def paint(sketch, event, paint=Sketch.paintEvent):
    if not sketch.arrangement:
        subprocess.run(["xdotool", "windowfocus", str(sketch.window().winId())], check=True)
        press("d", "d", "ctrl+z")
    paint(sketch, event)

def show_deal(parts, show_deal=WindowParts._show_deal):
    press("d", "d", "ctrl+q")
    show_deal(parts)

Sketch.paintEvent, WindowParts._show_deal = paint, show_deal
main()
"""


@pytest.mark.parametrize("words", [[], ["play", "klondike", "--deal", "2"]])
def test_nothing_heavy_is_imported_before_the_first_picture(me, words):
    me.start("klondike")
    me.leave()
    command = [sys.executable, "-c", LIST_IMPORTS, *words]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    # A first launch has plugins to examine and faces to draw.
    subprocess.check_output([sys.executable, "-m", "cardtable", "games"], timeout=60)
    subprocess.check_output(command, env=environment, timeout=60)
    modules = subprocess.check_output(command, env=environment, text=True, timeout=60).split()
    assert not TOO_SLOW_FOR_THE_FIRST_PICTURE.intersection(modules)
    assert "Qt" not in modules, "importing Qt from QtCore builds its enums, which takes 30 ms"
    assert all(map(find_spec, TOO_SLOW_FOR_THE_FIRST_PICTURE)), "a module has been renamed"


@pytest.fixture
def relaunch(qapp, monkeypatch):
    """Opens the app as a player would, and gives the sketch and the table that followed it."""
    pictures = []

    def sketch(window, session, sketch=MainWindow._show_sketch):
        sketch(window, session)
        pictures.append(window.grab().toImage())

    def relaunch():
        shell = Shell()
        with closing(shell.services.store), closing(shell.window) as window:
            QApplication.processEvents()
            view, arrangement = window.parts.page.view, window.parts.page.scene.arrangement
            corner = view.mapTo(window, QPoint())
            cards = [r.toRect().translated(corner) for p in arrangement.rects.values() for r in p]
            window.parts.page.notice.hide()
            table = window.grab().toImage()
        window.deleteLater()
        # Each card's index: the sketch has no counters or marks, which lie lower down.
        spots = [
            card.topLeft() + QPoint(x, y) for card in cards for x in (6, 9, 12) for y in (6, 9)
        ]
        return [[image.pixelColor(at).green() for at in spots] for image in (pictures.pop(), table)]

    monkeypatch.setattr(MainWindow, "_show_sketch", sketch)
    return relaunch


@pytest.mark.parametrize(
    ("game", "players"), [("spider", ()), ("kolmonen", ("human", "human", "human", "human"))]
)
def test_the_sketch_has_the_cards_that_the_table_then_has(launch, relaunch, game, players):
    for deal in (1, 2):
        me = launch()
        me.window.resize(FITS_THE_SCREEN)
        me.start(game, deal, players=players)
        me.parts.client.move(me.session.legal_moves[0])
        me.leave()
        sketch, table = relaunch()
        assert sketch == pytest.approx(table, abs=25) and len(set(sketch)) > 5


def test_faces_come_from_the_disk_unless_they_are_damaged(launch, relaunch, monkeypatch):
    me = launch()
    me.window.resize(FITS_THE_SCREEN)
    me.start("freecell")
    me.leave()
    with monkeypatch.context() as patch:
        patch.setattr(OwnDeck, "paint_face", lambda *_: pytest.fail("a face was drawn"))
        kept, _ = relaunch()
    for file in (cache_folder() / "pictures" / "cards").iterdir():
        whole = file.read_bytes()
        file.write_bytes(whole[:300].ljust(len(whole), b"\xff"))
    assert relaunch()[0] == kept


@pytest.mark.skipif(not all(map(shutil.which, ("xvfb-run", "xdotool"))), reason="needs Xvfb")
def test_keys_pressed_before_the_window_is_whole_are_kept_in_order():
    command = ["xvfb-run", "-a", sys.executable, "-c", PRESS_KEYS_MEANWHILE, "play", "tripeaks"]
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}, check=True, timeout=60)
    assert lines("saved", "tripeaks")[0]["moves"] == ["stock-waste"] * 3
