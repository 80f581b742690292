"""The solver's tools, on a game small enough to know by heart."""

import pytest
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


def test_the_review_calls_a_plain_blunder_a_mistake(sit):
    me = sit("5H 6H 4H KS QS")
    me.press("D", "D")
    me.notice()
    dialog = review(me)
    assert "lost at move 1. It was a mistake" in dialog.verdict.text()
    assert "Five of hearts to waste" in dialog.verdict.text()
    assert [dialog.study.chances[step].share > 0 for step in range(3)] == [True, False, False]
    assert dialog.view.handling.hint.text == "t1-waste"
    assert dialog.lesson.text().startswith("Better: Five of hearts to waste.")
    assert dialog.lesson.text() in dialog.slider.accessibleDescription()
    me.press("End")
    dialog.mark_buttons[0].setFocus()
    me.press("Space")
    dialog.slider.setFocus()
    me.press("Right")
    assert dialog.caption.text() == "Move 2 of 2: Draw from the stock"
    me.push("Play on from here")
    assert me.played == ["stock-waste"]


def test_the_review_calls_a_hopeless_deal_bad_luck(sit):
    me = sit("5H 9H KH KS")
    me.press("D")
    me.notice()
    assert review(me).verdict.text().startswith("Bad luck")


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
