"""The dialogs, by keyboard alone."""

import sys

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from cardtable.engine.game.players import Player
from cardtable.ui.dialogs.deal_entry import DealEntryDialog
from cardtable.ui.dialogs.help import HelpDialog
from cardtable.ui.dialogs.new_game import NewGameDialog
from cardtable.ui.dialogs.settings import SettingsDialog
from tests.plugins.making import game_code
from tests.ui.art.test_installed import deck_svg

pytestmark = pytest.mark.usefixtures("no_hints")


def tab_to(me, widget):
    for _ in range(30):
        if widget.hasFocus():
            return
        me.press("Tab")
    raise AssertionError("Tab never reaches it")


def test_the_options_dialog_is_made_from_the_declared_options(me):
    me.start("tripeaks")
    me.press("Ctrl+Shift+N")
    dialog = me.dialog(NewGameDialog)
    assert list(dialog.fields) == [option.key for option in me.session.game.options]
    assert dialog.fields["scoring"].hasFocus()
    me.press("Down", "Tab", "Space", "Return")
    assert (me.session.game.option("scoring"), me.session.game.option("wrap")) == ("dollars", False)


def test_each_seat_gets_a_player_and_a_name(me):
    me.start("kolmonen")
    me.press("Ctrl+Shift+N")
    dialog = me.dialog(NewGameDialog)
    me.press("Home")
    assert [kind.isVisible() for kind, _ in dialog.seating.seats] == [True, True, False, False]
    tab_to(me, dialog.seating.seats[1][0])
    me.press("End", "Tab")
    me.type("Bo")
    me.press("Return")
    assert me.session.players == (Player(), Player("hard", "Bo"))


def test_a_deal_by_number(me):
    me.start("tower", top=2)
    me.press("Ctrl+D")
    me.dialog(DealEntryDialog)
    me.type("4242")
    me.press("Return")
    assert (me.session.deal, me.session.game.option("top")) == (4242, 2)


def test_a_wrong_deal_names_the_cause_and_keeps_what_was_typed(me):
    session = me.start("tripeaks")
    me.press("Ctrl+D")
    dialog = me.dialog(DealEntryDialog)
    typed = " ".join(card.code for card in session.cards[:-1]) + f" {session.cards[0]}"
    me.type(typed)
    me.push("Deal")
    assert str(session.cards[0]) in dialog.error.text()
    assert str(session.cards[-1]) in dialog.error.text()
    assert (dialog.text.toPlainText(), me.session) == (typed, session)


def test_settings_show_at_once_in_the_preview_and_on_the_table(me):
    me.start("tripeaks")
    me.press("Ctrl+,")
    dialog = me.dialog(SettingsDialog)
    before = dialog.preview.pixmap().toImage()
    tab_to(me, dialog.fields["theme"])
    me.press("End")
    assert me.scene.theme.high_contrast
    assert dialog.preview.pixmap().toImage() != before
    me.press("Escape")
    me.settle()
    me.assert_cards_are_where_the_state_says()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_DIRS counts only there")
def test_an_installed_deck_is_offered_and_can_be_chosen(me, tmp_path, monkeypatch):
    folder = tmp_path / "share" / "aisleriot" / "cards"
    folder.mkdir(parents=True)
    (folder / "plain.svg").write_bytes(deck_svg())
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "share"))
    me.start("tripeaks")
    me.press("Ctrl+,")
    decks = me.dialog(SettingsDialog).fields["deck"]
    me.wait(lambda: decks.count() == 3)
    tab_to(me, decks)
    me.press("End", "Escape")
    assert me.scene.sprites.deck.aspect == pytest.approx(1.5)


def test_with_reduced_motion_cards_are_in_place_at_once(launch):
    me = launch(reduced_motion=True)
    me.start("tripeaks")
    me.press("D")
    me.assert_cards_are_where_the_state_says()


def test_a_plugins_help_is_markdown_but_never_html(launch, install):
    install("tiny", game_code(after="Tiny.help = '# Rules\\n<img src=x> *very* <b>easy</b>'"))
    me = launch()
    me.start("tiny")
    me.press("F1")
    assert me.dialog(HelpDialog).page.toPlainText().startswith("Tiny\n<img src=x> very <b>easy</b>")


@pytest.mark.parametrize(
    "command", ["options", "enter", "settings", "statistics", "plugins", "rules", "review", "about"]
)
def test_every_dialog_fits_the_smallest_screen_names_its_controls_and_closes_by_escape(me, command):
    me.start(me.game("kolmonen", players=6), moves=["ready"])
    me.parts.run(command)
    dialog = me.dialog()
    assert dialog.width() <= 800
    assert dialog.height() <= 600
    for _ in range(25):
        widget: QWidget = QApplication.focusWidget()
        text = widget.text() if isinstance(widget, QAbstractButton) else ""
        assert text or widget.accessibleName() or widget.inherits("QTabBar"), widget
        me.press("Tab")
    me.press("Escape")
    assert not any(dialog.isVisible() for dialog in me.window.findChildren(QDialog))
