import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.ui.plugins import PluginsDialog
from tests.plugins.making import game_code, hang_after_writing, one_file, put_beside, stored_files
from tests.ui.focus import activate

PATIENCE_MS = 30_000
Key = Qt.Key


@pytest.fixture
def catalog(site):
    return Catalog(probe=False)


@pytest.fixture
def dialog(qtbot, catalog):
    dialog = PluginsDialog(catalog)
    qtbot.addWidget(dialog)
    dialog.show()
    activate(qtbot, dialog)
    return dialog


def press(qtbot, *keys):
    for key in keys:
        qtbot.keyClick(QApplication.focusWidget(), key)


def tab_to(qtbot, widget):
    for _ in range(20):
        if widget.hasFocus():
            return
        press(qtbot, Key.Key_Tab)
    pytest.fail("Tab never gets there")


def rows(dialog):
    table = dialog.listing.table
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return {item.text(0): [item.text(column) for column in range(1, 5)] for item in items}


def wait_for_heading(qtbot, dialog, heading):
    qtbot.waitUntil(lambda: dialog.notice.heading.text() == heading, timeout=PATIENCE_MS)


def test_a_plugin_lives_its_life_by_keyboard(qtbot, dialog, catalog, tmp_path):
    path = one_file(tmp_path, before="__version__ = '1.2'")
    tab_to(qtbot, dialog.adding.field)
    qtbot.keyClicks(dialog.adding.field, str(path))
    press(qtbot, Key.Key_Return)
    assert "runs with your rights" in dialog.notice.text.text() and not stored_files()

    def change(key=Key.Key_Return):
        with qtbot.waitSignal(dialog.changed, timeout=PATIENCE_MS):
            press(qtbot, key)

    change()
    assert rows(dialog)["tiny"] == ["1.2", "Tiny", str(path), "Working"]
    assert catalog.games()[-1].id == "tiny"
    press(qtbot, Key.Key_Return)

    one_file(tmp_path, before="__version__ = '1.3'")
    tab_to(qtbot, dialog.listing.update_button)
    change(Key.Key_Space)
    assert dialog.notice.heading.text() == "tiny 1.3 is installed"
    press(qtbot, Key.Key_Escape)

    tab_to(qtbot, dialog.listing.switch_button)
    change()
    assert rows(dialog)["tiny"][-1] == "Disabled" and len(catalog.games()) == 4

    tab_to(qtbot, dialog.listing.remove_button)
    press(qtbot, Key.Key_Return)
    assert "statistics are kept" in dialog.notice.text.text()
    change()
    assert "tiny" not in rows(dialog) and not stored_files()
    assert not dialog.listing.remove_button.isEnabled()
    press(qtbot, Key.Key_Escape)
    assert not dialog.isVisible()


def test_a_drop_only_asks_and_no_means_no(qtbot, dialog, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(one_file(tmp_path)))])
    middle = QPointF(dialog.rect().center())
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    QApplication.sendEvent(dialog, QDragEnterEvent(middle.toPoint(), *how))
    QApplication.sendEvent(dialog, QDropEvent(middle, *how))
    assert dialog.notice.heading.text() == "Install tiny.py?"
    press(qtbot, Key.Key_Escape)
    assert dialog.isVisible() and not dialog.notice.isVisible() and not stored_files()


def test_an_install_that_hangs_can_be_cancelled(qtbot, dialog, tmp_path):
    marker = tmp_path / "pid"
    dialog.offer_install(str(one_file(tmp_path, before=hang_after_writing(marker))))
    press(qtbot, Key.Key_Return)
    qtbot.waitUntil(marker.exists, timeout=PATIENCE_MS)
    assert dialog.notice.bar.isVisible() and dialog.notice.text.text() == "Trying its games…"
    qtbot.mouseClick(dialog.notice.no_button, Qt.MouseButton.LeftButton)
    wait_for_heading(qtbot, dialog, "Cancelled")
    assert not stored_files()


def test_a_failed_install_says_why_in_plain_text_and_fits(qtbot, dialog, tmp_path):
    dialog.offer_install(str(one_file(tmp_path, before="raise OSError('<b>no</b>' * 500)")))
    press(qtbot, Key.Key_Return)
    wait_for_heading(qtbot, dialog, "That did not work")
    assert "<b>no</b>" in dialog.notice.text.text()
    assert "Traceback" in dialog.notice.details.toPlainText()
    assert {label.textFormat() for label in dialog.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }
    qtbot.wait(10)
    assert dialog.width() <= 800 and dialog.height() <= 570


def test_a_broken_plugin_is_found_on_opening_with_details_to_copy(qtbot, site, catalog):
    put_beside(site, "bad", game_code(before="import not_there"))
    dialog = PluginsDialog(catalog)
    qtbot.addWidget(dialog)
    with qtbot.waitSignal(dialog.changed, timeout=PATIENCE_MS):
        dialog.show()
    dialog.show_plugin("bad")
    assert rows(dialog)["bad"][-1] == "Broken" and "not_there" in dialog.listing.about.text()
    qtbot.wait(10)
    assert dialog.height() <= 570
    qtbot.mouseClick(dialog.listing.details.copy_button, Qt.MouseButton.LeftButton)
    assert "ModuleNotFoundError" in QGuiApplication.clipboard().text()
    (site / "not_there.py").touch()
    with qtbot.waitSignal(dialog.changed, timeout=PATIENCE_MS):
        qtbot.mouseClick(dialog.listing.retry_button, Qt.MouseButton.LeftButton)
    assert rows(dialog)["bad"][-1] == "Working"


def test_the_pack_is_offered_until_it_is_installed(qtbot, dialog, catalog):
    offer = dialog.adding.pack_buttons["classics"]
    qtbot.mouseClick(offer, Qt.MouseButton.LeftButton)
    press(qtbot, Key.Key_Return)
    qtbot.waitUntil(lambda: not dialog.notice.bar.isVisible(), timeout=PATIENCE_MS)
    assert dialog.notice.text.text().startswith("Ready to play: Klondike")
    press(qtbot, Key.Key_Return)
    assert len(catalog.games()) == 16 and dialog.adding.isVisible() and not offer.isVisible()


def test_all_that_takes_the_focus_has_a_name(dialog):
    stops = [
        widget
        for widget in dialog.findChildren(QWidget)
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    names = [w.text() if isinstance(w, QAbstractButton) else w.accessibleName() for w in stops]
    assert len(names) > 6 and all(names)
