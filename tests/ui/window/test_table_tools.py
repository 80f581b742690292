"""The hint's plan and the tools for reading the table, by mouse and by keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cardtable.api import Hint, Move
from cardtable.api.moves import moved_positions
from cardtable.engine.layout.gestures import Spot
from cardtable.ui.game import table_tools
from cardtable.ui.game.pile_view import PileView
from tests.ui.window.sitter import LEFT, NO_KEYS, RIGHT

DRAW = "stock-waste"
MIDDLE = Qt.MouseButton.MiddleButton

pytestmark = pytest.mark.usefixtures("classics", "no_hints")


@pytest.fixture
def me(launch, classics):
    return launch(safe_moves=False, reduced_motion=True)


@pytest.fixture
def spoken(monkeypatch):
    words = []
    monkeypatch.setattr(table_tools, "announce", lambda widget, text: words.append(text))
    return words


def advise(me, *texts, draws=0):
    """Stands in for the search's answer."""
    twin = me.session.twin()
    line = [twin.play(text) for text in texts]
    me.search_driver._hint_found(Hint(line[0], "Because.", line=line, draws=draws))
    return twin


def shaded(scene):
    return {
        Spot(pile, position)
        for pile, items in scene.piles.items()
        for position, item in enumerate(items)
        if item._shade.isVisible()
    }


def cards(me, spots):
    return sorted(me.scene.state[pile][position].code for pile, position in spots)


def test_the_keys_step_through_a_plan_and_leave_the_game_alone(me, spoken):
    me.start("freecell")
    twin = advise(me, "t1-c1", "t2-c2", "t3-c3")
    me.press("H")
    assert [button.text() for button in me.page.tools.buttons.buttons] == ["Show the plan (L)"]
    assert spoken == ["L shows the plan."]
    me.press("L")
    plan = me.page.tools.overlay
    assert me.message == "Plan, 1 of 3: Six of spades to cell 1."
    me.press("Right", "Return", "Right")
    assert me.message.endswith("to cell 3. The plan ends here.")
    assert plan.table.state.piles == twin.state.piles
    assert shaded(plan.table) == {Spot(cell, 0) for cell in ("c1", "c2", "c3")}
    me.press("Left")
    assert shaded(plan.table) == {Spot("c1", 0), Spot("c2", 0)}
    me.press("End")
    assert plan.at == 3
    me.press("Home", "Left")
    assert (plan.table.state, shaded(plan.table)) == (me.scene.state, set())
    me.press("Escape")
    assert (me.page.tools.overlay, me.message, me.played) == (None, "Because.", [])
    assert (me.handling.hint, me.session.aids) == (Move("t1", "c1"), {"hint"})
    me.assert_cards_are_where_the_state_says()


def test_clicks_step_through_a_plan_and_never_reach_the_cards(me):
    me.start("freecell")
    advise(me, "t1-c1", "t2-c2")
    me.press("H")
    me.push("Show the plan (L)")
    plan, steps = me.page.tools.overlay, []
    for button in (LEFT, LEFT, LEFT, RIGHT):
        me.click("t5", button=button)
        steps.append(plan.at)
    me.push("← Back")
    assert (steps, plan.at, me.played) == ([2, 2, 2, 1], 0, [])
    me.push("Close (Esc)")
    me.click("t1")
    assert me.played == ["t1-c1"]
    assert me.page.tools.buttons.isHidden()


@pytest.mark.parametrize("key", ["Shift+H", "P", "Ctrl+N", "Ctrl+G", "M"])
def test_any_other_command_closes_the_plan(me, key):
    me.start("freecell")
    advise(me, "t1-c1", "t2-c2")
    me.press("L", key)
    assert me.page.tools.overlay is me.view.overlay is None


def test_keys_pressed_before_the_hint_is_found_step_through_its_plan(me):
    me.start("freecell")
    me.press("L", "Right")
    advise(me, "t1-c1", "t2-c2", "t3-c3")
    assert (me.page.tools.overlay.at, me.handling.focus) == (2, None)


def test_a_card_that_the_plan_turns_up_stays_unknown(me):
    me.start("klondike", 5)
    advise(me, DRAW, DRAW)
    me.press("L", "Right")
    assert [item.face for item in me.page.tools.overlay.table.piles["waste"]] == ["back"]
    assert me.message.endswith("What comes next depends on what turns up.")


def test_a_hints_draws_are_played_and_undone_at_once(me):
    me.start("klondike", 5)
    advise(me, DRAW, draws=13)
    me.press("H")
    me.push("Play it (Shift+H)")
    assert (me.played, me.page.deal.text()) == ([DRAW] * 13, "Deal 5 · 13 moves")
    me.press("Ctrl+Z")
    assert me.played == []


def test_h_again_says_how_the_next_best_move_compares(me):
    me.start("freecell")
    advise(me, "t1-c1")
    me.press("H", "H")
    me.wait(lambda: me.message.startswith("Choice 2 of "))
    assert "This wins too." in me.message


def test_m_lights_the_cards_that_can_move_and_counts_as_a_hint(me, spoken):
    me.start("klondike", 5)
    me.press("M")
    state = me.session.state
    moved = {Spot(m.source, at) for m in me.session.legal_moves for at in moved_positions(state, m)}
    assert (set(me.handling.lit), me.session.aids) == (moved, {"hint"})
    assert me.message == "2 cards can move. You can use the stock."
    assert spoken == ["Seven of spades, column 4. Eight of hearts, column 7."]
    me.press("D")
    assert (me.handling.lit, shaded(me.scene)) == ((), set())


def test_the_setting_dims_the_cards_that_cannot_move(me):
    me.start("klondike", 5)
    assert shaded(me.scene) == set()
    me.press("Ctrl+,")
    box = (dialog := me.dialog()).fields["dim_cards"]
    QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))
    dialog.close()
    assert cards(me, shaded(me.scene)) == ["2S", "8S", "9C", "9S", "KC"]
    me.click("t4")
    assert cards(me, shaded(me.scene)) == ["2S", "8S", "9C", "9S", "KC", "TC"]
    assert me.session.aids == set()


def test_f_finds_a_rank_among_the_cards_in_sight_alone(me, spoken):
    me.start("klondike", 5, moves=[DRAW] * 12)
    me.press("F", "8")
    assert (cards(me, me.handling.lit), me.message) == (["8H", "8S"], "Eight: 2 in sight.")
    assert spoken == ["Eight of spades, column 1. Eight of hearts, column 7."]
    me.activate()
    me.press("Ctrl+F")
    menu = QApplication.activePopupWidget()
    queen = next(action for action in menu.actions() if action.text().startswith("Queen"))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(queen).center())
    assert any(card.rank == 12 for card in me.session.state["waste"])
    assert (list(me.handling.lit), me.message) == ([], "Queen: none in sight.")


def test_a_held_button_shows_a_covered_card_and_plays_nothing(me):
    me.start("klondike", 5, moves=["t4-t7"])
    handle, point = me.window.windowHandle(), me.point("t7", 6)
    QTest.mousePress(handle, LEFT, NO_KEYS, point)
    me.wait(lambda: me.handling.peeked)
    middle = me.scene.arrangement.rect(Spot("t7", 6)).center()
    face = me.scene.piles["t7"][6].pixmap().cacheKey()
    on_top = next(item for item in me.scene.items(middle) if hasattr(item, "pixmap"))
    assert on_top.pixmap().cacheKey() == face
    QTest.mouseRelease(handle, LEFT, NO_KEYS, point)
    assert (me.handling.peeked, me.played) == (None, ["t4-t7"])


def test_v_shows_the_covered_card_in_focus_but_no_face_down_one(me):
    me.start("klondike", 5, moves=["t4-t7"])
    me.click("t2", 0, MIDDLE)
    QTest.mouseMove(me.window.windowHandle(), me.point("t2", 0))
    me.press("V")
    assert me.handling.peeked is None
    assert me.message.startswith("Point at a covered face-up card")
    me.walk_to("t7", 6)
    me.press("V")
    assert me.handling.peeked == Spot("t7", 6)
    me.press("Down")
    assert me.handling.peeked is None


def test_a_long_waste_has_a_count_and_can_be_looked_through(me):
    me.start("klondike", 5)
    me.press("W")
    assert (me.message, me.scene.counters.texts["waste"]) == ("The waste is empty.", "")
    me.press(*"DDDD", "W", "Left", "Left")
    pile = me.page.tools.overlay
    assert (pile.title, pile.cards) == ("Waste, 4 cards", me.session.state["waste"])
    assert me.scene.counters.texts == {"stock": "20", "waste": "4 cards"}
    assert me.message == "Queen of diamonds, under 2 cards."
    me.click("t4")
    assert (me.page.tools.overlay, me.played) == (None, [DRAW] * 4)
    me.click("waste", button=MIDDLE)
    assert isinstance(me.page.tools.overlay, PileView)
    me.press("P")
    assert me.page.tools.overlay is None
    assert not me.parts.commands.actions["waste"].isEnabled()


def test_a_press_that_opened_the_waste_can_still_drag_its_card(me):
    me.start("klondike", 5, moves=[DRAW] * 11)
    handle = me.window.windowHandle()
    QTest.mousePress(handle, LEFT, NO_KEYS, me.point("waste"))
    me.wait(lambda: me.page.tools.overlay)
    QTest.mouseMove(handle, me.point("f1"))
    QTest.mouseRelease(handle, LEFT, NO_KEYS, me.point("f1"))
    assert (me.page.tools.overlay, me.played[-1]) == (None, "waste-f1")


def test_a_stock_that_deals_rows_shows_the_deals_left(me):
    me.start("spider")
    assert me.scene.counters.texts == {"stock": "5 deals"}
    me.press(*"DDDD")
    me.settle()
    assert me.scene.counters.texts == {"stock": "1 deal"}
    table = QAccessible.queryAccessibleInterface(me.view)
    names = [table.child(at).text(QAccessible.Text.Name) for at in range(table.childCount())]
    assert "Stock, 1 deal" in names
    me.press("Ctrl+L")
    assert me.page.move_list.currentItem().text() == "4. Deal a row"


def test_the_list_of_moves_goes_back_and_forward(me):
    me.start("klondike", 5)
    moves = me.page.move_list
    assert moves.isHidden()
    me.click("t4")
    me.press("Ctrl+L", "D", "D")
    assert [moves.item(row).text() for row in range(moves.count())] == [
        *("The deal", "1. Seven of spades to column 7"),
        *("2. Draw: ten of diamonds", "3. Draw: queen of diamonds"),
    ]

    def click(row):
        point = moves.visualItemRect(moves.item(row)).center()
        me.click_at(moves.viewport().mapTo(me.window, point))
        return me.session.cursor

    assert (click(3), me.session.aids) == (3, set())
    assert (click(0), me.session.aids, click(2)) == (0, {"undo"}, 2)
    me.settle()
    me.assert_cards_are_where_the_state_says()
    assert me.view.hasFocus()
    me.press("Tab", "Up", "3")
    assert (me.session.cursor, moves.hasFocus()) == (1, True)
    me.press("Escape", "D")
    assert (moves.count(), moves.currentRow(), me.view.hasFocus()) == (3, 2, True)


def test_a_hidden_clock_still_runs(me):
    me.start("klondike", 5)
    me.press("D", "Alt+V")
    menu, clock = QApplication.activePopupWidget(), me.parts.commands.actions["clock"]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(clock).center())
    assert [figure.label for figure in me.parts.top_bar.figures.figures] == ["Score"]
    assert (me.session.clock.running, clock.isChecked()) == (True, False)
