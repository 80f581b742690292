"""The window with several seats."""

import pytest
from PySide6.QtGui import QAccessible

from cardtable.api import card_name
from cardtable.engine.game.players import Player
from cardtable.support.language import speak
from cardtable.ui.table.items.card_item import CardItem
from cardtable.ui.table.sprites import BACK
from tests.ui.window.sitter import RIGHT, stacked


def two_people(me, *hand, names=("Ann", "Bo")):
    """Seat 1 holds these cards and starts, since a three lies face up there."""
    game = me.game("kolmonen", players=2)
    hands = [code for pair in zip(hand, ("9S", "JS", "QS"), strict=True) for code in pair]
    cards = stacked(game, *[None] * 6, "3S", "KS", "KH", "KD", "AH", "AD", *hands)
    people = [Player("human", name) for name in names]
    me.start(game, cards=cards, players=people, moves=["ready", "ready"])
    me.press("Return")


def accessible_names(node):
    yield node.text(QAccessible.Text.Name)
    for index in range(node.childCount()):
        yield from accessible_names(node.child(index))


@pytest.mark.parametrize(("position", "count"), [(0, 3), (1, 2), (2, 1)])
def test_one_click_plays_one_two_or_three_of_a_rank(me, position, count):
    two_people(me, "8C", "8D", "8H")
    me.click("hand1", position)
    assert len(me.session.state["pile"]) == count


def test_cards_can_be_chosen_one_by_one(me):
    two_people(me, "8C", "8D", "8H")
    me.click("hand1", 0, RIGHT)
    me.click("hand1", 2, RIGHT)
    me.click("pile")
    assert me.played[-1] == "play 8C 8H"


def test_cards_that_fit_stand_out_and_the_others_say_why_not(me):
    two_people(me, "QC", "8D", "8H")
    me.click("hand1", 0)
    me.press("Return")
    me.settle()
    raised = [item.card.code for item in me.scene.piles["hand2"] if item.y() < item.home.y()]
    assert raised == ["QS"]
    me.click("hand2", 0)
    assert me.played[-1] == "play QC"
    assert "queen" in me.message.lower() or "Q♣" in me.message


@pytest.mark.parametrize("from_the_table", [False, True])
def test_a_swap_is_dragged_from_either_end(me, from_the_table):
    session = me.start("kolmonen")
    held, lying = session.state["hand1"][1], session.state["up1"][2]
    if from_the_table:
        me.drag("up1", "hand1", 2, 1)
    else:
        me.drag("hand1", "up1", 1, 2)
    assert me.played == [f"swap {held} {lying}"]


def test_a_cover_hides_every_hand_between_two_peoples_turns(me):
    two_people(me, "8C", "8D", "7H")
    me.click("hand1", 2)
    assert me.notice() == ("Bo to play", ["Show my cards"])
    me.settle()
    state = me.session.state
    hidden = [
        card for pile in ("hand1", "hand2", "down1", "down2", "stock") for card in state[pile]
    ]
    faces = {item.face for item in me.scene.items() if isinstance(item, CardItem)}
    assert not faces & {card.code for card in hidden}
    names = set(accessible_names(QAccessible.queryAccessibleInterface(me.view)))
    assert "seven of hearts" in names
    assert not names & set(map(card_name, hidden))
    me.press("H", "Shift+H")
    me.settle()
    assert (me.session.state, me.handling.hint) == (state, None)
    me.push("Show my cards")
    assert [item.face for item in me.scene.piles["hand2"]] == ["9S", "JS", "QS"]
    assert {item.face for item in me.scene.piles["hand1"]} == {BACK}


def test_a_name_stays_text(me):
    two_people(me, "8C", "8D", "7H", names=("<i>A&B</i>", "<img src=x>"))
    me.click("hand1", 2)
    assert me.notice()[0] == "<img src=x> to play"
    assert me.page.log.item(me.page.log.count() - 1).text().startswith("<i>A&B</i>: ")


def test_undo_goes_back_to_my_own_decision_and_redo_repeats_what_happened(me):
    session = me.start("kolmonen", 4)
    me.push("Ready")
    me.wait_for_my_turn()
    played, state = me.played, session.state
    assert len(played) > 3
    who_starts = 1
    assert me.page.log.count() == len(played) + who_starts
    me.press("Ctrl+Z")
    assert (me.played, me.page.log.count()) == ([], 0)
    me.press("Ctrl+Y")
    assert (me.played, session.state) == (played, state)


def test_undo_cancels_a_computers_thinking(me):
    me.start("kolmonen", 4)
    me.push("Ready")
    me.press("Ctrl+Z")
    me.wait(me.hint_is_found)
    assert me.played == []


def test_a_burn_gets_its_moment(me):
    two_people(me, "TC", "8D", "7H")
    me.click("hand1", 0)
    assert [item.face for item in me.scene.piles["pile"]] == ["TC"]
    assert me.session.state["pile"] == ()
    me.settle()
    me.assert_cards_are_where_the_state_says()


def test_no_frame_of_a_whole_game_shows_a_hidden_card(launch):
    me = launch(reduced_motion=True)
    session = me.start(me.game("kolmonen", players=3), 2, players=["human", "easy", "normal"])
    seen = []

    def look():
        for pile, items in me.scene.piles.items():
            if pile in ("stock", "hand2", "hand3") or pile.startswith("down"):
                seen.extend(item.face for item in items)

    me.scene.caught_up.connect(look)
    for _ in range(25):
        me.wait_for_my_turn()
        if session.legal_moves:
            me.play_by_mouse(session.legal_moves[-1])
            me.press("Space", "Escape")
    assert set(seen) == {BACK}


def test_a_resumed_games_log_is_in_the_players_language(launch):
    me = launch(language="sv")
    session = me.start("kolmonen", players=["human"] * 4, moves=["ready"])
    swedish = session.game.describe(session.opening, session.moves[0])
    speak("en")
    assert swedish != session.game.describe(session.opening, session.moves[0])
    assert me.page.log.item(0).text().endswith(swedish)
