"""The solver's tools, on a game small enough to know by heart."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressDialog

from cardtable.ui.dialogs.review.dialog import ReviewDialog
from tests.plugins.making import game_code
from tests.ui.window.sitter import stacked

# Two cards to clear and one to draw, from a pack of few. The waste starts with the third card.
SMALL = """
Tiny.blocks = lambda self: [Columns([1, 1], y=1, empty="none"), Waste(x=1, build=Build("either"), dealt=1), Stock()]
Tiny.pack = lambda self: [Card(code) for code in {cards!r}.split()]
"""  # noqa: E501


@pytest.fixture
def sit(launch, install):
    def sit_down(cards, **preferences):
        install("tiny", game_code(after=SMALL.format(cards=cards)))
        me = launch(**preferences)
        game = me.game("tiny")
        me.start(game, cards=stacked(game, *cards.split()))
        return me

    return sit_down


def verdict(me):
    me.wait(lambda: me.page.verdict.text() and not me.page.verdict.text().endswith("…"))
    return me.page.verdict.text()


def test_the_indicator_is_off_until_asked_for_and_follows_the_game(sit):
    me = sit("5H 6H 4H KS")
    assert not me.page.verdict.isVisible()
    me.parts.run("winnable")
    assert verdict(me) == "Solver, seeing every card: ✓ can be won"
    assert me.session.aids == {"solver"}
    me.click("t1")
    assert "can be won" in verdict(me)


def test_back_to_the_last_winnable_move(sit):
    me = sit("5H 6H 4H KS QS JS", show_winnable=True)
    me.click("t1")
    me.press("D", "D")
    assert "cannot be won" in verdict(me)
    me.parts.run("back")
    me.wait(lambda: "Went back 2 moves" in me.message)
    assert me.played == ["t1-waste"]


def test_show_me_a_win_wins(sit):
    me = sit("5H 6H KS QS 4H")
    me.parts.run("show_win")
    assert me.notice()[0] == "You won!"
    assert "solver" in me.session.aids


def test_show_me_a_win_can_be_stopped(sit):
    me = sit("5H 6H KS QS JS 4H", speed=25)
    me.parts.run("show_win")
    me.wait(lambda: me.played)
    me.push("Stop")
    me.settle()
    assert (me.played, me.parts.solver.busy) == (["stock-waste"], False)


def review(me):
    me.push("Review")
    dialog = me.dialog(ReviewDialog)
    me.wait(lambda: not dialog.worker.busy)
    return dialog


def test_the_review_marks_the_losing_move_and_shows_the_winning_one(sit):
    me = sit("5H 6H 4H KS QS")
    me.press("D", "D")
    me.notice()
    dialog = review(me)
    assert "the game was lost at move 1." in dialog.verdict.text()
    assert [dialog.review.chances[step].share > 0 for step in range(3)] == [True, False, False]
    assert (dialog.slider.value(), dialog.view.handling.hint.text) == (0, "t1-waste")
    assert "There was still a win with: Five of hearts to waste." in dialog.lesson.text()
    assert "It could have been known" in dialog.lesson.text()
    assert dialog.lesson.text() in dialog.slider.accessibleDescription()
    assert "solver" in me.session.aids
    me.press("End")
    assert (dialog.marks.item(0).text(), dialog.slider.value()) == ("Move 1: lost the game", 2)
    dialog.marks.setFocus()
    me.press("Down")
    dialog.slider.setFocus()
    me.press("Right")
    assert dialog.caption.text() == "Move 2 of 2: Draw from the stock"
    me.push("Play on from here")
    assert me.played == ["stock-waste"]


def test_the_review_turns_up_the_hidden_cards_only_when_asked(sit):
    me = sit("5H 6H 4H KS QS")
    me.press("D", "D")
    me.notice()
    dialog = review(me)

    def stock():
        dialog.view.table.catch_up()
        return [item.card.code for item in dialog.view.table.piles["stock"]]

    assert "KS" not in stock() and "spades" not in dialog.slider.accessibleDescription()
    assert "solver" in dialog.turn_up.text()
    QTest.mouseClick(dialog.turn_up, Qt.LeftButton, pos=QPoint(8, dialog.turn_up.height() // 2))
    assert stock() == ["QS", "KS"]
    assert dialog.covered.text() == "Stock, hidden cards from the top: K♠, Q♠."
    assert "king of spades, queen of spades" in dialog.slider.accessibleDescription()
    me.press("Space")
    assert "KS" not in stock() and not dialog.covered.isVisible()


def test_the_review_marks_nothing_in_a_hopeless_deal(sit):
    me = sit("5H 9H KH KS")
    me.press("D")
    me.notice()
    dialog = review(me)
    assert dialog.verdict.text() == "Even with every card known, this deal cannot be won."
    assert not dialog.marks.isVisible()


def test_a_win_offers_a_review_that_is_no_help_until_play_goes_back(sit):
    me = sit("5H 6H 4H KS")
    me.click("t1")
    me.click("t2")
    assert me.notice()[0] == "You won!"
    dialog = review(me)
    assert dialog.verdict.text().startswith("This game was won.")
    assert not me.session.aids
    me.press("Home")
    me.push("Play on from here")
    assert (me.played, me.session.aids) == ([], {"undo", "solver"})


def test_the_stuck_panel_leads_back_to_the_last_winnable_move(sit):
    me = sit("5H 6H 4H KS QS JS")
    me.click("t1")
    me.press("D", "D", "D")
    me.notice()
    me.push("Back to the last winnable move")
    me.wait(lambda: "Went back 3 moves" in me.message)
    assert me.played == ["t1-waste"]


def test_a_winnable_deal_is_searched_for_under_other_rules(sit):
    me = sit("5H 6H 4H KS")
    before = me.session
    me.parts.dealer.deal(before.game, (), "any", None)
    me.wait(lambda: me.session is not before)
    me.parts.run("winnable")
    assert "✓" in verdict(me)


def test_that_search_can_be_cancelled(sit):
    me = sit("5H 9H KH KS")
    before = me.session
    me.parts.dealer.deal(before.game, (), "any", None)
    me.dialog(QProgressDialog)
    me.push("Cancel")
    assert (me.session, me.parts.supply.worker.process_id) == (before, None)
