"""Cards, states, moves, views and their names."""

import copy
import pickle

import pytest

from cardtable.api import (
    JOKER,
    UNKNOWN,
    Card,
    Move,
    State,
    View,
    card_name,
    make_pack,
    pile_name,
    tr,
)
from cardtable.api.moves import moved_positions
from tests.games.positions import cards, text_of

STATE = State({"a": cards("2C #3C 4C 2C"), "b": cards("9H")}, score=1)


def test_a_card_knows_itself():
    card = Card("#TH")
    assert (card.code, card.rank, card.suit, card.red, card.face_up) == ("TH", 10, "H", True, False)
    assert card.up is Card("TH") and card.up.down is card
    assert JOKER is Card("JK") and JOKER.joker and not card.joker
    assert UNKNOWN.up is UNKNOWN and not UNKNOWN.face_up


def test_a_card_cannot_be_made_up_or_changed():
    with pytest.raises(ValueError, match="'1X' is not a card"):
        Card("1X")
    with pytest.raises(AttributeError):
        Card("TH").rank = 2


@pytest.mark.parametrize("value", [Card("#7H"), UNKNOWN, STATE, Move("a", "b", cards=(JOKER,))])
def test_values_survive_copying_to_another_process(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_packs():
    assert text_of(make_pack()[11:15]) == "QC KC AD 2D"
    assert make_pack(2, jokers=1, suits="S") == make_pack()[39:] * 2 + (JOKER,)


@pytest.mark.parametrize(
    ("change", "a", "b"),
    [
        (lambda state: state.move("a", "b", 3), "2C", "9H #3C 4C 2C"),
        (lambda state: state.move("a", "b", 0), "2C #3C 4C 2C", "9H"),
        (lambda state: state.draw("a", "b", 3), "2C", "9H 2C 4C 3C"),
        (lambda state: state.draw("b", "a", 3), "2C #3C 4C 2C 9H", ""),
        (lambda state: state.pick("a", "b", cards("4C 2C")), "#3C 2C", "9H 4C 2C"),
        (lambda state: state.with_piles({"a": []}), "", "9H"),
    ],
)
def test_moving_cards_gives_a_new_state(change, a, b):
    after = change(STATE)
    assert (text_of(after["a"]), text_of(after["b"]), after.data) == (a, b, {"score": 1})
    assert (text_of(STATE["a"]), STATE.top("b")) == ("2C #3C 4C 2C", Card("9H"))


def test_cards_that_are_not_there_cannot_be_moved():
    with pytest.raises(ValueError, match="b has fewer than 2 cards"):
        STATE.move("b", "a", 2)
    with pytest.raises(ValueError):
        STATE.pick("b", "a", [JOKER])


def test_states_are_equal_by_piles_turn_and_data():
    same = State({"b": STATE["b"], "a": list(STATE["a"])}, 1, score=1)
    others = [STATE.with_turn(2), STATE.with_data(score=2), STATE.move("a", "b")]
    assert len({STATE, same, *others}) == 4
    with pytest.raises(TypeError):
        STATE.piles["a"] = ()


@pytest.mark.parametrize(
    ("move", "text", "positions"),
    [
        (Move("a", "b"), "a-b", (3,)),
        (Move("a", "b", 2), "a-bx2", (2, 3)),
        (Move("a", "b", position=1), "a-b 2", (1,)),
        (Move("a", "b", cards=cards("2C 2C")), "a-b 2C 2C", (0, 3)),
        (Move("a", "b", cards=cards("4C"), onto=Card("9H")), "a-b 4C on 9H", (2,)),
        (Move(label="Pass"), "pass", ()),
    ],
)
def test_a_moves_text_and_cards(move, text, positions):
    assert (str(move), moved_positions(STATE, move)) == (text, positions)
    assert len({move, Move(text=text)}) == 1


def test_a_sample_fills_the_unknown_cards_in_a_repeatable_way():
    known = State({"hand2": [JOKER, UNKNOWN], "stock": [UNKNOWN] * 3})
    view = View(known, (), cards("2C 3C 4C 5C"), (), 0)
    samples = [view.sample(number) for number in range(300)]
    assert len(set(samples)) == 24 and samples[7] == view.sample(7)
    for state in samples:
        joker, *filled = state["hand2"] + state["stock"]
        assert joker is JOKER and {card.up for card in filled} == set(view.unseen)
        assert [card.face_up for card in filled] == [True, False, False, False]


def test_names_for_people():
    named = [card_name(card) for card in cards("#7H AS JK #??")]
    assert named == ["seven of hearts", "ace of spades", "joker", "face-down card"]
    named = [pile_name(pile) for pile in ("t12", "f1", "waste", "talon2")]
    assert named == ["column 12", "foundation 1", "waste", "talon 2"]


def test_braces_in_a_field_stay_text():
    assert tr("{name} wins", name="{0}") == "{0} wins"
