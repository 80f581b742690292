"""What the window gives every game."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from cardtable.api import Move
from cardtable.formats.record import record_json
from cardtable.search.hints import hint
from cardtable.storage.statistics.statistics import Statistics
from tests.ui.window.sitter import LEFT, NO_KEYS, stacked


def figures(me):
    return {f.label: (f.value, f.note) for f in me.parts.top_bar.figures.figures}


def perfect_tripeaks(me):
    """Its 28 cards come off in one chain, from t28 back to t1."""
    game = me.game("tripeaks")
    return me.start(game, cards=[*game.pack()[28:0:-1], game.pack()[0], *game.pack()[29:]])


def drop(me, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
    handle = me.window.windowHandle()
    QApplication.sendEvent(handle, QDragEnterEvent(QPointF(400, 300).toPoint(), *how))
    QApplication.sendEvent(handle, QDropEvent(QPointF(400, 300), *how))


def test_the_title_names_the_game_and_the_table_has_the_focus(me):
    me.start("tower")
    assert me.window.windowTitle() == "Tower Solitaire – Card Table"
    assert me.view.hasFocus()


def test_undo_and_redo_carry_the_score_and_never_reshuffle(me):
    session = perfect_tripeaks(me)
    me.click("t28")
    me.click("t27")
    assert (figures(me)["Score"][0], figures(me)["Chain"][0]) == ("3", "2")
    me.press("D")
    drawn = session.state
    me.press("Ctrl+Z", "Ctrl+Z")
    assert figures(me)["Score"][0] == "1"
    me.press("Ctrl+Shift+Z", "Ctrl+Y")
    assert session.state == drawn


def test_chain_and_peak_points_float_up_as_they_are_earned(me):
    perfect_tripeaks(me)
    for number in range(28, 2, -1):
        me.click(f"t{number}")
    assert me.frames_since(25)[-1].awards == ["+26", "Peak +15"]
    me.click("t2")
    me.click("t1")
    assert figures(me)["Score"][0] == "466"


def test_restart_keeps_the_deal_and_a_new_deal_keeps_the_options(me):
    session = me.start("tripeaks", 7, wild=True)
    me.press("D", "Ctrl+R")
    assert (me.session.deal, me.session.state, me.played) == (7, session.opening, [])
    me.press("Ctrl+N")
    assert me.session.cards != session.cards
    assert me.session.game.option("wild")


def test_the_clock_starts_at_the_first_move_and_a_pause_hides_the_cards(me):
    session = me.start("tower")
    me.settle()
    assert not session.clock.running
    me.press("D")
    assert session.clock.running
    me.press("P")
    assert not session.clock.running
    card = me.point("t21") - me.view.mapTo(me.window, QPoint())
    colour = me.view.grab().toImage().pixelColor(card + QPoint(0, 30))
    assert colour.lightness() < 128
    me.press("D", "Ctrl+Z")
    me.click("stock")
    assert me.played == ["stock-waste"]
    me.press("P")
    assert session.clock.running


def test_minimising_pauses_until_the_window_is_back(me):
    session = me.start("tower")
    me.press("D")
    me.window.showMinimized()
    me.wait(lambda: session.paused)
    me.window.showNormal()
    me.wait(lambda: session.clock.running)


def test_keys_pressed_during_a_search_are_kept_in_order(launch):
    me = launch(safe_moves=False)
    session = me.start("tripeaks", 3)
    expected = session.twin()
    for key in ("Shift+H", "D", "Shift+H", "Shift+H", "Ctrl+Z", "D", "Shift+H"):
        with me.answers_held():
            me.press(key)
        if key == "Ctrl+Z":
            expected.undo()
        else:
            expected.play(
                "stock-waste" if key == "D" else hint(expected.game, expected.view()).move
            )
    assert me.played == []
    me.settle()
    assert session.moves == expected.moves


def test_a_hint_asked_for_an_earlier_position_is_never_shown(me):
    me.start("tripeaks", 3)
    me.press("H", "D")
    me.wait(me.hint_is_found)
    assert (me.handling.hint, me.message) == (None, "")
    assert me.search_driver.hint == hint(me.session.game, me.session.view())


def test_the_message_goes_with_its_position(me):
    me.start("tripeaks", 3)
    me.press("D", "H")
    me.wait(lambda: me.handling.hint)
    me.press("Ctrl+Z")
    assert (me.handling.hint, me.message) == (None, "")


def test_a_lost_game_says_so_and_offers_ways_on(me):
    session = me.start("tripeaks", 1)
    while session.legal_moves:
        me.play_by_mouse(session.legal_moves[-1])
    ways = ["Undo", "Back to the last winnable move", "Restart", "Review", "New deal"]
    assert me.notice() == ("No moves left", ways)
    me.push("Undo")
    assert session.status == "playing"
    assert not me.page.notice.isVisible()


def test_a_game_that_leads_nowhere_new_says_so(me):
    game = me.game("corona")
    tops = ["7H", "8H", "8H", "KS", "KS", "KH", "KH", "KD", "KD", "KC", "KC", "JS"]
    aces = ["AS", "AS", "AH", "AH", "AD", "AD", "AC", "AC"]
    cards = stacked(game, *aces, *[None] * 4, "4S", "4S", "4D", *[None] * 9, *tops)
    cards.append(cards.pop(next(i for i, card in enumerate(cards) if i > 35 and card.code == "5S")))
    me.start(game, cards=cards, moves=["stock-waste"] * 68 + ["t1-t2"])
    assert me.session.legal_moves == (Move("t2", "t3"),)
    assert me.notice()[0] == "Nowhere left to go"
    assert me.notice()[1] == ["Review", "New deal", "Back to the last winnable move"]


def test_a_new_deal_during_the_celebration_leaves_no_card_astray(me):
    perfect_tripeaks(me)
    for number in range(28, 0, -1):
        me.click(f"t{number}")
    me.wait(lambda: any(item.rotation() for item in me.scene.piles["waste"]))
    me.press("Ctrl+N")
    me.window.resize(900, 700)
    me.settle()
    me.assert_cards_are_where_the_state_says()


def test_a_tournament_adds_up_five_rounds(me):
    me.start("tower")
    me.parts.run("tournament")
    scores = []
    for number in range(1, 6):
        assert figures(me)["Total"] == (str(sum(scores)), f"Round {number} of 5")
        while me.session.legal_moves:
            me.play_by_mouse(me.session.legal_moves[0])
        scores.append(me.session.score)
        assert me.notice()[1][-1] == ("Next round" if number < 5 else "New deal")
        assert me.page.notice.detail.text().endswith(f": {sum(scores)}")
        me.press("Ctrl+N")


def test_towers_multiplier_is_under_the_score_and_the_bonus_counts_down(me):
    session = me.start("tower")
    me.play_by_mouse(session.legal_moves[0])
    assert figures(me)["Score"] == ("50", "2×")
    me.wait(lambda: int(figures(me)["Time bonus"][0]) < 1000)


def test_the_app_reopens_where_it_was(launch):
    first = launch(theme="contrast")
    first.start("corona", 9)
    first.press("D", "D", "D", "Ctrl+Z")
    record = record_json(first.session)
    first.leave()
    me = launch()
    me.parts.open_last()
    assert record_json(me.session) | {"seconds": 0} == record | {"seconds": 0}
    assert me.session.can_redo
    assert me.scene.theme.high_contrast


def test_a_win_counts_once_however_often_it_is_undone(me):
    perfect_tripeaks(me)
    for number in range(28, 0, -1):
        me.click(f"t{number}")
    me.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Z", "Ctrl+Y", "Ctrl+N")
    summary = Statistics(me.services.store).by_game()["tripeaks"]
    assert (summary.played, summary.won) == (1, 1)


def test_a_record_is_saved_and_opened_by_keys(me, tmp_path):
    path = tmp_path / "mine.cardtable"
    me.start("tower", 12)
    for keys in (("D", "Ctrl+S"), ("Ctrl+N", "Ctrl+O")):
        me.press(*keys)
        me.dialog(QFileDialog)
        me.type(str(path))
        me.press("Return")
        me.activate()
    assert json.loads(path.read_text())["deal"] == me.session.deal == 12
    assert me.played == ["stock-waste"]


def test_a_deal_code_is_copied_and_pasted(me):
    session = me.start("tripeaks", 77, wrap=False)
    me.press("Ctrl+C")
    me.start("corona")
    me.press("Ctrl+V")
    assert (me.session.cards, me.session.game.option("wrap")) == (session.cards, False)


def test_a_dropped_record_opens(me, tmp_path):
    path = tmp_path / "friend.cardtable"
    path.write_text('{"game": "tower", "deal": 5, "moves": ["stock-waste"]}')
    me.start("tripeaks")
    drop(me, path)
    assert (me.session.game.id, me.played) == ("tower", ["stock-waste"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"game": "tower", "deal": 5, "moves": ["t1-waste"]}', "Move 1"),
        ('{"game": "<b>tower</b>", "deal": 5}', "<b>tower</b>"),
        ('{"game": "tower", "deal": 5, "options": {"top": 9}}', "top"),
    ],
)
def test_a_bad_record_gives_a_message_and_the_game_stays(me, tmp_path, text, cause):
    path = tmp_path / "bad.cardtable"
    path.write_text(text)
    session = me.start("tripeaks")
    drop(me, path)
    box = me.dialog(QMessageBox)
    assert cause in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert me.session is session


def test_the_tip_shows_once(me):
    me.start("tower")
    assert "jokers always fit" in me.message
    me.start("tower", 2)
    assert me.message == ""


def test_a_board_is_copied_and_pasted_and_so_are_its_moves(launch, classics):
    me = launch()
    cards = me.start("freecell", 1).cards
    me.press("Ctrl+Shift+C")
    me.start("freecell", 2)
    me.press("Ctrl+V")
    assert me.session.cards == cards
    QApplication.clipboard().setText("5a 5b")
    me.press("Ctrl+V")
    assert (me.played, me.session.aids) == (["t5-c1", "t5-c2"], {"solver"})
