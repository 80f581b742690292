"""The hand does what the eye expects."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint

from cardtable.api import Hint, Move
from tests.ui.window.sitter import RIGHT
from tests.ui.window.test_mouse import corona_with_tops, marked

RECORDS = Path(__file__).with_name("records")


def open_record(me, name):
    me.parts.import_export.open_file(RECORDS / f"{name}.cardtable")
    me.settle()


@pytest.mark.parametrize("lit", ["t2-c3", "t2-t7"])
def test_a_click_or_enter_on_the_lit_card_plays_the_lit_move(launch, lit):
    me = launch(safe_moves=False)
    open_record(me, "freecell-click-not-hint")
    for play in (lambda: me.click("t2"), lambda: me.press("Return", "Return")):
        me.handling.point_at(Move(*lit.split("-")))
        play()
        assert me.played[-1] == lit
        me.press("Ctrl+Z")


def test_h_again_lights_the_next_best_move_and_shift_h_plays_it(launch):
    me = launch(safe_moves=False)
    open_record(me, "freecell-click-not-hint")
    me.press("H")
    me.wait(lambda: me.handling.hint)
    best = me.handling.hint
    me.press("H")
    me.wait(lambda: me.message.startswith("Choice 2 of "))
    second = me.handling.hint
    me.press("Shift+H")
    assert me.played[-1] == second.text != best.text


def test_an_unclear_choice_is_the_players(me):
    game = me.game("pyramid")
    rest = [card for card in game.pack() if card.code not in ("2S", "JS", "JD")]
    two, *jacks = (next(c for c in game.pack() if c.code == code) for code in ("2S", "JS", "JD"))
    me.start(
        game, cards=[*rest[:21], jacks[0], *rest[21:23], two, *rest[23:25], jacks[1], *rest[25:]]
    )
    me.click("t25")
    assert me.played == [] and "Choose" in me.message
    assert marked(me, "t22") and marked(me, "t28")
    me.click("t28")
    assert (me.played, me.message) == (["t25-t28"], "")


def test_a_card_dragged_from_a_foundation_stays(me):
    open_record(me, "klondike-take-back")
    me.drag("f3", "t3")
    assert me.played[-1] == "f3-t3"


def test_a_free_stock_finishes_and_enter_deals_again(me):
    open_record(me, "klondike-no-auto-finish")
    won = me.session
    me.wait(me.hint_is_found)
    me.press("Shift+H")
    assert me.notice()[0] == "You won!"
    assert me.message == ""
    me.press("Return")
    assert me.session is not won and me.played == []


def test_a_right_click_on_the_felt_sends_cards_home(launch):
    me = launch(safe_moves=False)
    corona_with_tops(me, "AH", "2H")
    me.click_at(me.view.mapTo(me.window, QPoint(2, 2)), RIGHT)
    assert [card.code for card in me.session.state["f1"][:2]] == ["AH", "2H"]
    assert me.session.move_count == 1


def test_click_then_click(launch):
    me = launch(two_clicks=True, safe_moves=False)
    corona_with_tops(me, "7H", "8H", "8S", "8H")
    me.click("t1")
    me.click("t3")
    assert me.played == [] and "same suit" in me.message
    me.click("t1")
    me.click("t4")
    me.click("stock")
    assert me.played == ["t1-t4", "stock-waste"]


def test_the_left_handed_layout_takes_effect_at_once(me):
    me.start("klondike")
    assert me.point("stock").x() < me.point("f1").x()
    me.services.preferences.left_handed = True
    assert me.point("stock").x() > me.point("f4").x()
    me.click("stock")
    me.settle()
    me.assert_cards_are_where_the_state_says()


def test_the_dead_end_notice_covers_no_card_in_a_small_window(me):
    open_record(me, "freecell-click-not-hint")
    advisers = me.search_driver
    advisers.stop()
    advisers._hint_found(Hint(None, "No move leads anywhere new.", dead_end=True))
    assert me.notice()[0] == "Nowhere left to go"
    cards = [rect.toRect() for pile in me.scene.arrangement.rects.values() for rect in pile]
    assert not any(map(me.page.notice.geometry().intersects, cards))
    me.press("Esc")
    assert me.scene.foot == 0
