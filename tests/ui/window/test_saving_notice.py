import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QPixmapCache
from PySide6.QtWidgets import QMessageBox, QVBoxLayout, QWidget

from cardtable.storage.saves.store import Store
from cardtable.storage.settings import Settings
from cardtable.ui import services
from cardtable.ui.window import saving_notice
from cardtable.ui.window.alerts import AlertBar
from tests.storage.conftest import full_disk  # noqa: F401
from tests.storage.games import begin, load, moves, play

pytestmark = pytest.mark.usefixtures("no_hints")


@pytest.fixture
def window(qtbot, monkeypatch):
    monkeypatch.setattr(services, "RETRY_MS", 10)
    monkeypatch.setattr(saving_notice, "GOOD_NEWS_MS", 100)
    window = QWidget()
    window.bar, window.records = AlertBar(), []
    QVBoxLayout(window).addWidget(window.bar)
    watch = services.SavingWatch(window)
    saving_notice.SavingNotice(watch, window, window.bar, lambda: window.records.append(1))
    window.store = Store(pytest.fail, watch.watch)
    window.settings = Settings(pytest.fail, watch.watch)
    window.show()
    yield window
    window.store.close()
    window.deleteLater()


def click(qtbot, parent, text):
    buttons = parent.buttons() if isinstance(parent, QMessageBox) else parent.choices.buttons
    (button,) = [button for button in buttons if button.text() == text]
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def question(window):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    return box


def test_the_bar_comes_at_each_failure_and_goes_by_itself(qtbot, window, full_disk):  # noqa: F811
    session, bar = begin(window.store), window.bar
    for is_dismissed in (True, False):
        with full_disk():
            play(window.store, session, "one")
            window.settings.set("count", session.cursor)
            assert bar.isVisible()
            assert "Games cannot" in bar.text.text() and "Settings cannot" in bar.text.text()
            if is_dismissed:
                click(qtbot, bar, "Dismiss")
                assert bar.isHidden()
        qtbot.waitUntil(lambda: bar.isVisible() and "all is saved" in bar.text.text())
        qtbot.waitUntil(bar.isHidden)
    later = Store(pytest.fail)
    assert moves(later.load("choice", load)) == "one one"
    assert Settings(pytest.fail).get("count", 0) == 2
    later.close()


def test_closing_asks_before_a_move_is_lost(qtbot, window, full_disk):  # noqa: F811
    session = begin(window.store)
    with full_disk():
        play(window.store, session, "one")
        for answer in ("Cancel", "Save record…"):
            assert not window.close()
            click(qtbot, question(window), answer)
        qtbot.waitUntil(lambda: window.records == [1])
        assert not window.close()
        click(qtbot, question(window), "Quit anyway")
        qtbot.waitUntil(window.isHidden)


def test_closing_asks_nothing_if_one_more_try_works(window, full_disk):  # noqa: F811
    with full_disk():
        begin(window.store, "one")
    assert window.close()


@pytest.mark.parametrize("command", ["statistics", "settings"])
def test_a_closed_dialog_leaves_no_pictures_behind(me, command):
    me.parts.run(command)
    QPixmapCache.insert("a button", QPixmap(9, 9))
    me.dialog().reject()
    assert not QPixmapCache.find("a button", QPixmap())
