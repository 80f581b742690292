"""A plugin's faults never take the window down."""

import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.installer import Installer
from cardtable.ui.dialogs.deal_entry import ReadingDialog
from tests.plugins.fixtures import impatient  # noqa: F401
from tests.plugins.making import GUESSING_READER, edit, game_code, one_file, put_beside, wait_for

SECOND_DRAW = """
def on_second_draw(method, fault):
    sound = getattr(Tiny, method)
    def faulty(self, state, *rest):
        if len(state["waste"]) == 2:
            fault()
        return sound(self, state, *rest)
    setattr(Tiny, method, faulty)
"""


def alert(me):
    me.wait(me.parts.alerts.isVisible)
    return me.parts.alerts.text.text()


@pytest.mark.parametrize("fault", ["lambda: 1 / 0", "lambda: __import__('sys').exit(3)"])
def test_an_error_in_a_move_leaves_the_game_at_its_last_good_move(launch, install, fault):
    install("tiny", game_code(after=f"{SECOND_DRAW}\non_second_draw('play', {fault})"))
    me = launch()
    me.start("tiny")
    me.press("D", "D")
    assert me.played == ["stock-waste"]
    assert "last good move" in alert(me)
    me.settle()
    me.assert_cards_are_where_the_state_says()
    me.start("tower")
    me.press("D")
    assert me.played == ["stock-waste"]


@pytest.mark.parametrize("method", ["figures", "awards", "moments", "safe_move", "describe"])
def test_an_error_beside_the_rules_is_reported_and_play_goes_on(launch, install, method):
    install("tiny", game_code(after=f"{SECOND_DRAW}\non_second_draw({method!r}, lambda: 1 / 0)"))
    me = launch()
    me.start("tiny")
    me.press("D", "D", "D")
    assert me.played == ["stock-waste"] * 3
    assert "plugin" in alert(me)


def test_a_game_that_cannot_be_laid_out_leaves_the_one_at_the_table(launch, install):
    install("tiny", game_code(after="Tiny.layout = lambda self, viewer: [Place('stock', 0, 0)]"))
    me = launch()
    session = me.start("tower")
    me.parts.dealer.resume("tiny")
    assert "no place for t1" in me.dialog().detailedText()
    assert me.session is session


def test_a_search_that_never_returns_is_replaced(launch, install, impatient):  # noqa: F811
    install("tiny", game_code(after="Tiny.hint = lambda self, view: __import__('time').sleep(999)"))
    me = launch()
    me.start("tiny")
    stuck = me.parts.worker.process_id
    me.press("Shift+H")
    me.wait(lambda: len(me.played) == 1)
    assert not psutil.pid_exists(stuck)
    assert "hint() did not finish" in alert(me)


def test_a_worker_that_dies_is_replaced(launch, install):
    install("tiny", game_code())
    me = launch()
    me.start("tiny")
    me.wait(me.hint_is_found)
    psutil.Process(me.parts.worker.process_id).kill()
    me.press("D", "Shift+H")
    me.settle()
    assert len(me.played) == 2
    assert not me.parts.alerts.isVisible()


def test_no_worker_outlives_a_killed_app(install, tmp_path):
    started = tmp_path / "searching"
    # A power this size holds the interpreter, so no thread of the worker can notice anything.
    hog = f"Tiny.hint = lambda self, view: (open({str(started)!r}, 'w'), 7 ** 10**10)"
    install("tiny", game_code(after=hog))
    app = subprocess.Popen([sys.executable, "-m", "cardtable", "play", "tiny"])
    try:
        wait_for(started.exists)
        workers = psutil.Process(app.pid).children()
    finally:
        app.kill()
        app.wait()

    def gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert workers
    wait_for(lambda: all(map(gone, workers)))


def test_a_broken_plugin_is_named_and_the_other_games_work(launch, install, site):
    put_beside(site, "cracked", "raise RuntimeError('<b>no</b> good')")
    me = launch()
    me.start("tower")
    me.parts.plugins.check()
    assert "cracked" in alert(me)
    assert "<b>no</b> good" in alert(me)
    me.press("D")
    assert me.played == ["stock-waste"]


def test_reload_shows_a_change_on_the_same_deal(launch, install):
    file = install("tiny", game_code())
    me = launch()
    before = me.start("tiny", 5)
    me.press("D", "D")
    edit(file, "'Tiny'", "'Tinier'")
    me.press("F5")
    me.wait(lambda: "Tinier" in me.window.windowTitle())
    assert (me.session.cards, me.played) == (before.cards, ["stock-waste"] * 2)


def tiles(me):
    listed = me.parts.gallery.list
    return [listed.item(row).text() for row in range(listed.count())]


def test_the_gallery_follows_commands_and_a_removed_game_is_not_missed(launch, tmp_path):
    installer, file = Installer(Catalog()), one_file(tmp_path)
    installer.install(str(file))
    me = launch()
    me.parts.plugins.check()
    me.start("tiny")
    me.press("D")
    installer.remove("tiny")
    me.parts.worker.shut_down()
    me.press("D", "Shift+H")
    me.wait(lambda: len(me.played) >= 3)
    me.parts.show_gallery()
    assert "Tiny" not in tiles(me) and not me.parts.alerts.isVisible()
    played = me.played
    me.leave()
    later = launch()
    later.window.parts.open_last()
    assert later.window.parts.client is None and not later.window.parts.alerts.isVisible()
    assert QApplication.activeModalWidget() is None
    installer.install(str(file))
    later.window.parts.open_last()
    assert later.played == played


def test_pasted_cards_that_can_be_read_two_ways_are_asked_about(launch, install):
    install("guess", GUESSING_READER)
    me = launch()
    cards = me.start("tripeaks").cards
    me.parts.import_export.paste(" ".join(map(str, cards)))
    question = me.dialog(ReadingDialog)
    QTest.keyClick(question.ways.button(1), Qt.Key.Key_Space)
    QTest.keyClick(question, Qt.Key.Key_Return)
    assert me.session.cards == cards[::-1]
