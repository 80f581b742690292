"""An evening at one screen: covers, rank keys, the options that a group keeps, and the match."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cardtable.api import Move, Place
from cardtable.engine.game.players import Player
from cardtable.engine.text.names import CAST
from cardtable.ui.art.files import picture
from cardtable.ui.dialogs.new_game import NewGameDialog
from tests.engine.test_match import Claim
from tests.games.kolmonen.tables import Table
from tests.ui.window.sitter import LEFT, NO_KEYS
from tests.ui.window.test_seats import accessible_names

pytestmark = pytest.mark.usefixtures("no_hints")
ANN, BO = Player("human", "Ann"), Player("human", "Bo")


@pytest.fixture
def me(launch):
    usual = QApplication.doubleClickInterval()
    # So that a slow machine cannot turn a double click into two clicks.
    QApplication.setDoubleClickInterval(60_000)
    yield launch(reduced_motion=True)
    QApplication.setDoubleClickInterval(usual)


def sit(me, *players, **piles):
    table = Table({"players": len(players)}, **piles)
    table.game.deal = lambda cards: table.state
    session = me.start(table.game, players=players)
    me.settle()
    return session


def hold_enter(me):
    for _ in range(3):
        repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, NO_KEYS, "\r", autorep=True)
        QApplication.sendEvent(me.window.windowHandle(), repeat)
        me.settle()


def test_a_held_or_doubled_enter_does_not_go_through_the_cover(me):
    sit(me, ANN, BO, hand1="4C 5C")
    me.press("Return", "4", "Return")
    hold_enter(me)
    me.press("Return")
    assert (me.played, me.notice()[0]) == (["play 4C"], "Bo to play")
    me.press("Left", "Return")
    hold_enter(me)
    me.press("Return")
    assert (me.played, me.scene.piles["hand2"][0].face) == (["play 4C"], "8C")


def test_a_repeat_that_is_not_marked_as_one_is_not_taken_for_a_fresh_press(me):
    sit(me, ANN, BO)
    hold_enter(me)
    me.press("Return")
    assert me.notice()[0] == "Ann to play"


def test_a_double_click_plays_nothing_for_the_next_person(me):
    sit(me, ANN, BO, hand1="", up1="4C", hand2="", up2="9C")
    point = me.point("up1", 0)
    QTest.mouseDClick(me.window.windowHandle(), LEFT, NO_KEYS, point)
    me.settle()
    me.click_at(point)
    assert (me.played, me.page.notice.isVisible()) == (["play 4C"], False)
    me.press("9", "Return")
    assert me.played == ["play 4C", "play 9C"]


def test_keys_pressed_while_a_computer_thinks_do_not_lift_the_next_cover(me):
    sit(me, ANN, Player("easy"), BO, hand1="4C 5C")
    with me.answers_held():
        me.press("Return", "4", "Return", "Left", "Return", "Left", "Return")
    me.wait_for_my_turn()
    me.settle()
    assert (me.played, me.notice()[0]) == (["play 4C", "play 8C"], "Bo to play")


def test_undo_asks_the_person_whose_move_it_was(me):
    sit(me, ANN, BO, hand1="4C 5C")
    me.press("Return", "4", "Return", "Ctrl+Z")
    assert me.notice() == ("Undo", ["Take it back", "Let it stand"])
    me.press("Escape")
    assert (me.played, me.notice()[0]) == (["play 4C"], "Bo to play")
    me.press("Ctrl+Z")
    me.notice()
    me.push("Take it back")
    assert (me.played, me.notice()[0]) == ([], "Ann to play")


@pytest.mark.parametrize(
    ("piles", "keys", "move"),
    [
        ({"hand1": "4C KC KD KS"}, "K", "play KC KD KS"),
        ({"hand1": "4C KC KD KS"}, "K K", "play KD KS"),
        ({"hand1": "4C TC"}, "0", "play TC"),
        ({"hand1": "JK JC"}, "X", "play JK"),
        ({"hand1": "", "up1": "QC 4C QD"}, "Q", "play QC QD"),
        ({"hand1": "", "up1": "", "down1": "4C 5C 6C"}, "2", "blind 2"),
        ({"hand1": "4C AC", "up1": "5C 6C", "swapping": True}, "A 6", "swap AC 6C"),
    ],
)
def test_a_ranks_key_and_enter_make_a_turn(me, piles, keys, move):
    sit(me, ANN, Player("easy"), **piles)
    me.press(*keys.split(), "Return")
    assert me.played[0] == move


def test_a_rank_that_does_not_fit_says_why(me):
    sit(me, ANN, Player("easy"), hand1="4C KC", pile="9H")
    me.press("4")
    assert "too low" in me.message


def test_each_turn_starts_with_the_focus_on_a_card_that_fits_or_on_the_only_button(me):
    session = sit(me, ANN, Player("easy"), hand1="4C 5C 9H", hand2="8C KC KD 3C")
    me.press("5", "Return")
    me.wait_for_my_turn()
    assert session.state["hand1"][me.handling.focus.position].code == "9H"
    me.press("Return")
    me.wait_for_my_turn()
    assert QApplication.focusWidget().text() == "Take the pile"


def test_a_played_table_card_leaves_the_others_lying(me):
    sit(me, ANN, Player("easy"), hand1="", up1="TC 5C 6C", down1="7C 7D 7H")
    before = [rect.x() for rect in me.scene.arrangement.rects["up1"]]
    me.click("up1", 0)
    assert [rect.x() for rect in me.scene.arrangement.rects["up1"]] == before[1:]
    names = list(accessible_names(QAccessible.queryAccessibleInterface(me.view)))
    assert "Ann, 5 cards, Wins 0, Burnt the pile with 10♣" in names


def test_the_groups_choices_and_the_tally_survive_a_restart(launch):
    me = launch(reduced_motion=True)
    me.start(me.game("kolmonen", players=2), players=[ANN, "easy"])
    me.press("Ctrl+Shift+N")
    dialog = me.dialog(NewGameDialog)
    QTest.keyClick(dialog.fields["eights"], Qt.Key.Key_Down)
    QTest.keyClick(dialog.seating.aids["undo"], Qt.Key.Key_Space)
    me.push("Deal")
    me.activate()
    session = me.session
    while session.legal_moves:
        session.play(session.game.choose(session.view(), "normal"))
    won = str(int(session.winners == (1,)))
    me.press("Ctrl+N")
    me.leave()
    again = launch()
    again.parts.open_last()
    plate = again.scene.seating.labels[2]
    assert (plate.name, plate.tally.value, plate.deals) == ("Ann", won, True)
    assert again.page.house_rules.text() == "Eights: Skip the next player · No undo"


class Bidding(Claim):
    def deal(self, cards):
        return super().deal(cards[:9]).with_piles({"hand1": cards[9:22]})

    def moves(self, state):
        return [Move(label=f"Bid {n} tricks") for n in range(14)]

    def play(self, state, move):
        return state.with_data(named=1)

    def layout(self, viewer):
        return [Place("pile", 0, 0), Place("hand1", 0, 2, fan="hand", span=8)]


def test_many_buttons_wrap_below_a_hand_that_stays_readable_and_digits_reach_them(me):
    me.start(Bidding(), players=[ANN, BO, Player("human")])
    me.press("Return")
    row = me.page.buttons
    me.wait(lambda: len({button.y() for button in row.buttons}) > 1)
    assert me.view.rect().contains(row.geometry())
    assert row.y() >= me.scene.arrangement.extent("hand1").bottom()
    assert not any(item._shade.isVisible() for item in me.scene.piles["hand1"])
    me.press("1", "1", "Return")
    assert me.played == ["bid 10 tricks"]


@pytest.mark.parametrize("typed", ["shithead", "Palace", "vandtia"])
def test_the_gallery_finds_a_game_by_its_other_names_in_any_language(launch, typed):
    me = launch(language="fi")
    me.services.catalog.refresh()
    me.parts.show_gallery()
    me.type(typed)
    tiles = me.parts.gallery.list
    assert [tiles.item(row).text() for row in range(tiles.count())] == ["Kolmonen"]


def test_every_computer_player_has_a_face_for_each_mood(qapp):
    names = [f"{name.lower()}-{mood}" for name in CAST for mood in ("calm", "glad", "glum")]
    assert all(picture(f"portraits/{name}").isValid() for name in names)
