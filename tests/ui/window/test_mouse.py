import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsPathItem

from tests.ui.window.sitter import LEFT, NO_KEYS, stacked

pytestmark = pytest.mark.usefixtures("no_hints")


def corona_with_tops(me, *tops, stock=(), **options):
    game = me.game("corona", **options)
    row = [*tops, *["KS", "KS", "KH", "KH", "KD", "KD", "KC", "KC", "JS", "JS", "JH", "JH"]][:12]
    return me.start(game, cards=stacked(game, *[None] * 24, *row, *stock))


def marked(me, pile):
    centre = me.scene.arrangement.rect(me.scene.arrangement.top(pile)).center()
    marks = [item for item in me.scene.items() if isinstance(item, QGraphicsPathItem)]
    return any((m.path().boundingRect().center() - centre).manhattanLength() < 6 for m in marks)


def test_a_click_prefers_a_foundation_to_a_column(launch):
    me = launch(safe_moves=False)
    corona_with_tops(me, "AH", "2H")
    me.click("t1")
    assert me.played == ["t1-f1"]


def test_a_drag_lights_the_legal_targets_and_no_others(me):
    corona_with_tops(me, "7H", "8H", "8S", "8H")
    me.drag("t1", "t6", release=False)
    assert [pile for pile in me.session.state.piles if marked(me, pile)] == ["t2", "t4"]


def test_a_refused_drag_slides_back_and_says_why(me):
    corona_with_tops(me, "7H", "8S")
    me.drag("t1", "t2")
    assert me.played == []
    assert "same suit" in me.message
    me.settle()
    me.assert_cards_are_where_the_state_says()


def test_a_buried_card_cannot_be_played(me):
    game = me.game("corona")
    me.start(game, cards=stacked(game, "AS"))
    me.click("t1", 0)
    me.drag("t1", "f1", position=0)
    assert me.played == []
    assert me.message == "Only a column's top card can be moved."


def test_a_refusal_tells_nothing_of_a_face_down_card(me):
    me.start("tripeaks")
    me.click("t1")
    assert me.message == "That card is still covered."


def test_a_double_click_plays_one_card_but_draws_twice(launch):
    me = launch(safe_moves=False)
    game = me.game("corona")
    me.start(game, cards=stacked(game, *[None] * 12, "2S", *[None] * 11, "AS"))
    handle = me.window.windowHandle()
    QTest.mouseDClick(handle, LEFT, NO_KEYS, me.point("t1"))
    QTest.mouseDClick(handle, LEFT, NO_KEYS, me.point("stock"))
    assert me.played == ["t1-f1", "stock-waste", "stock-waste"]


def test_clicks_land_while_the_cards_are_still_being_dealt(launch):
    me = launch(speed=25)
    me.start("tripeaks")
    assert me.scene.animator.busy
    for _ in range(3):
        me.click("stock")
    assert me.played == ["stock-waste"] * 3


def test_the_card_under_the_pointer_lifts(me):
    corona_with_tops(me, "7H", "8H")
    me.settle()
    QTest.mouseMove(me.window.windowHandle(), me.point("t1") + QPoint(1, 1))
    me.settle()
    card = me.scene.piles["t1"][-1]
    assert card.y() < card.home.y()


def test_touch_taps_and_drags_as_the_mouse_does(me):
    corona_with_tops(me, "7H", "8H", "8H", stock=["9C"])
    finger, handle = QTest.createTouchDevice(), me.window.windowHandle()

    def touch(*path):
        QTest.touchEvent(handle, finger).press(0, path[0], handle).commit()
        for point in path[1:]:
            QTest.touchEvent(handle, finger).move(0, point, handle).commit()
        QTest.touchEvent(handle, finger).release(0, path[-1], handle).commit()

    touch(me.point("stock"))
    touch(me.point("t1"), me.point("t2"), me.point("t3"))
    assert [move for move in me.played if "-f" not in move] == ["stock-waste", "t1-t3"]


def test_one_undo_takes_back_a_move_and_the_safe_moves_after_it(me):
    session = corona_with_tops(me, "AH", "AD", stock=["9C"])
    opening = session.state
    me.click("stock")
    assert {session.state["f1"][0].code, session.state["f2"][0].code} == {"AH", "AD"}
    played = me.played
    me.press("Ctrl+Z")
    assert session.state == opening
    me.press("Ctrl+Y")
    assert me.played == played


@pytest.mark.parametrize("safe_moves", [True, False])
def test_a_game_as_good_as_won_finishes_itself(launch, safe_moves):
    me = launch(safe_moves=safe_moves)
    session = me.start_one_draw_from_a_win()
    me.click("stock")
    assert session.status == "won"
    assert 2 < sum(frame.hold for frame in me.frames_since(67)) < 6.5
    me.press("Ctrl+Z")
    assert session.cursor == 67
    me.settle()
    me.assert_cards_are_where_the_state_says()
