"""The first picture: what may come before it, that it is true, and that no key is lost to it."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from fnmatch import fnmatchcase

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtWidgets import QApplication

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import offered_packs
from cardtable.plugins.install.installer import Installer
from cardtable.support.folders import cache_folder
from cardtable.ui.app import Shell
from cardtable.ui.art.faces import OwnDeck
from cardtable.ui.window.frame import WindowFrame
from tests.cli.running import lines

# A launch has about a millisecond to spare. Think before you add to this, and import late instead.
BEFORE_THE_FIRST_PICTURE = """
    PySide6 PySide6.Qt[CGW]* PySide6.support* shiboken* signature_bootstrap __feature__ appdirs
    cardtable cardtable_resources cardtable_classics*
    cardtable.api cardtable.api.* cardtable.engine cardtable.engine.*
    cardtable.storage cardtable.storage.* cardtable.formats cardtable.formats.*
    cardtable.worker cardtable.plugins.discovery.isolated_catalog
    cardtable.cli cardtable.cli.{arguments,code_cache,console,faults,guarded,play,window}
    cardtable.plugins cardtable.plugins.{cache,catalog,editions,importing,info,leases}
    cardtable.plugins.{origins,shipped,store,survey}
    cardtable.ui cardtable.ui.{app,preferences,saving_watch,services}
    cardtable.ui.art cardtable.ui.art.{courts,deck,decks,faces,files,glyphs}
    cardtable.ui.art.{paths,shelf,suits,themes}
    cardtable.ui.table cardtable.ui.table.{boxes,geometry,sketch,sprites}
    cardtable.ui.window cardtable.ui.window.{frame,main_window}
"""
SLOW_TO_IMPORT = {"concurrent", "ctypes", "hashlib", "pickle", "socket", "subprocess", "uuid"}
if sys.platform == "win32":
    SLOW_TO_IMPORT.remove("ctypes")  # The way to ask Windows for its folders.
FITS_THE_SCREEN = QSize(720, 560)
LIST_IMPORTS = """
import json, os, sys
before = set(sys.modules)
from cardtable.cli import main
from cardtable.ui.window.frame import Frame

def sketch(frame, session, sketch=Frame.sketch):
    sketch(frame, session)
    assert frame.centralWidget().arrangement
    enums = {'Qt'} & set(vars(sys.modules['PySide6.QtCore']))
    print(json.dumps(sorted(set(sys.modules) - before | enums)), flush=True)
    os._exit(0)

Frame.sketch = sketch
main()
"""
PRESS_KEYS_MEANWHILE = """
import os, subprocess, sys
from PySide6.QtCore import QTimer
from cardtable.cli import main
from cardtable.ui.table.sketch import Sketch
from cardtable.ui.window.main_window import MainWindow

def press(*keys):
    subprocess.run(["xdotool", "key", *keys], check=True)

def paint(sketch, event, paint=Sketch.paintEvent):
    if not sketch.arrangement:
        subprocess.run(["xdotool", "windowfocus", str(sketch.window().winId())], check=True)
        press("d", "d", "ctrl+z")
    paint(sketch, event)

def show_deal(window, show_deal=MainWindow._show_deal):
    press("d", "d", "ctrl+q")
    show_deal(window)

Sketch.paintEvent, MainWindow._show_deal = paint, show_deal
main()
"""


def is_allowed(module):
    if (top := module.partition(".")[0]) in sys.stdlib_module_names:
        return top not in SLOW_TO_IMPORT
    for pattern in BEFORE_THE_FIRST_PICTURE.split():
        stem, _, names = pattern.rstrip("}").partition("{")
        if any(fnmatchcase(module, stem + name) for name in names.split(",")):
            return True
    return False


def test_only_what_is_listed_is_imported_before_the_first_picture(me):
    for pack in offered_packs():
        Installer(Catalog()).install(pack.name)
    me.start("klondike")
    me.leave()
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([sys.executable, "-m", "cardtable", "games"], capture_output=True, check=True)
    for words in ([], ["play", "klondike", "--deal", "2"]):
        command = [sys.executable, "-c", LIST_IMPORTS, *words]
        subprocess.check_output(command, env=environment)  # Draws the faces that it needs.
        modules = json.loads(subprocess.check_output(command, env=environment))
        assert [module for module in modules if not is_allowed(module)] == []
        assert sum(module.startswith("cardtable.") for module in modules) < 150


@pytest.fixture
def relaunch(qapp, monkeypatch):
    """Opens the app as a player would, and gives the sketch and the table that followed it."""
    pictures = []

    def sketch(frame, session, sketch=WindowFrame.sketch):
        sketch(frame, session)
        pictures.append(frame.grab().toImage())

    def relaunch():
        shell = Shell()
        with closing(shell.services.store), closing(shell.window) as window:
            QApplication.processEvents()
            view, arrangement = window.page.view, window.page.scene.arrangement
            corner = view.mapTo(window, QPoint())
            cards = [r.toRect().translated(corner) for p in arrangement.rects.values() for r in p]
            window.page.notice.hide()
            table = window.grab().toImage()
        window.deleteLater()
        # Each card's index: the sketch has no counters or marks, which lie lower down.
        spots = [
            card.topLeft() + QPoint(x, y) for card in cards for x in (6, 9, 12) for y in (6, 9)
        ]
        return [[image.pixelColor(at).green() for at in spots] for image in (pictures.pop(), table)]

    monkeypatch.setattr(WindowFrame, "sketch", sketch)
    return relaunch


@pytest.mark.parametrize(
    ("game", "players"), [("spider", ()), ("kolmonen", ("human", "human", "human", "human"))]
)
def test_the_sketch_has_the_cards_that_the_table_then_has(launch, relaunch, game, players):
    for deal in (1, 2):
        me = launch()
        me.window.resize(FITS_THE_SCREEN)
        me.start(game, deal, players=players)
        me.window.client.move(me.session.legal_moves[0])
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
