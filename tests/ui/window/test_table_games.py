"""Choosing several cards, and hands in groups, through the table games."""

import pytest

from cardtable.api import Card
from cardtable_table_games import GinRummy, Hearts
from tests.ui.window.sitter import stacked

pytestmark = pytest.mark.usefixtures("no_hints")
PEOPLE = ["human"] * 4


def hearts(me):
    session = me.start(Hearts(), players=PEOPLE)
    me.notice()
    me.push("Show my cards")
    me.settle()
    return session


def test_three_cards_are_clicked_and_then_passed_by_one_button(me):
    hand = hearts(me).state["hand1"]
    assert [button.text() for button in me.page.buttons.buttons] == ["Pass left"]
    for position in (0, 5, 7, 5):
        me.click("hand1", position)
    me.push("Pass left")
    assert me.played == [] and "Choose 3 cards" in me.message
    for position in (2, 9):
        me.click("hand1", position)
    me.push("Pass left")
    assert set(me.session.state["passed1"]) == {hand[7], hand[2], hand[9]}


def test_the_keys_choose_and_pass(me):
    hand = hearts(me).state["hand1"]
    for position in (1, 4, 8):
        me.walk_to("hand1", position)
        me.press("Return")
    me.press("Down", "Return")
    assert set(me.session.state["passed1"]) == {hand[1], hand[4], hand[8]}


def test_a_rummy_hand_shows_its_melds_apart_and_its_deadwood(me):
    held = ["KD", "7H", "2S", "7C", "4S", "AD", "3S", "7D", "9C", "5H"]
    me.start(GinRummy(), cards=stacked(GinRummy(), *[c for card in held for c in (card, None)]))
    arrangement, hand = me.scene.arrangement, me.scene.state["hand1"]
    groups, right = [], float("-inf")
    for position in arrangement.order["hand1"]:
        rect = arrangement.rects["hand1"][position]
        groups += [[]] * (rect.left() > right)
        groups[-1].append(hand[position])
        right = rect.right()
    wanted = ["7C 7D 7H", "2S 3S 4S", "AD 5H 9C KD"]
    assert groups == [[*map(Card, group.split())] for group in wanted]
    plates = me.parts.client.update.plates
    assert [[figure.value for figure in plates[seat].figures] for seat in (1, 2)] == [["25"], []]
