from collections import Counter

import pytest

from cardtable.api import JOKER
from cardtable.testing import check_game
from cardtable_kolmonen import Kolmonen
from tests.games.kolmonen.tables import ALL_OPTIONS, Table, wander

CLEAR = {"threes": "clear"}
FREE = {"pickup": "free"}


def test_it_passes_the_conformance_kit():
    check_game(Kolmonen, deals=2)


@pytest.mark.parametrize("options", ALL_OPTIONS, ids=str)
def test_no_card_is_lost_and_no_player_is_stuck(options):
    pack = Counter(Kolmonen(options).pack())
    for session in wander(options, deal=ALL_OPTIONS.index(options) + 1):
        state = session.state
        assert Counter(card.up for pile in state.piles.values() for card in pile) == pack
        assert len(set(session.legal_moves)) == len(session.legal_moves)
        assert not state["stock"] or len(state[f"hand{state.turn}"]) >= 3
        for name, pile in state.piles.items():
            assert all(card.face_up != name.startswith(("down", "stock")) for card in pile)
    assert session.status != "lost"


def test_the_deal_goes_round_one_card_at_a_time():
    game = Kolmonen({"players": 2})
    pack = game.pack()
    state = game.deal(pack)
    assert state["down1"] == tuple(card.down for card in pack[0:6:2])
    assert state["down2"] == tuple(card.down for card in pack[1:6:2])
    assert (state["up1"], state["up2"]) == (pack[6:12:2], pack[7:12:2])
    assert (state["hand1"], state["hand2"]) == (pack[12:18:2], pack[13:18:2])
    assert state["stock"] == tuple(card.down for card in reversed(pack[18:]))
    assert state["pile"] == state["burnt"] == ()


@pytest.mark.parametrize(
    ("options", "jokers", "stock"),
    [({}, 0, 16), ({"jokers": True}, 2, 18), ({"players": 6, "jokers": False}, 2, 0)],
)
def test_jokers_join_by_choice_or_for_six_players(options, jokers, stock):
    game = Kolmonen(options)
    assert game.pack().count(JOKER) == jokers
    assert len(game.deal(game.pack())["stock"]) == stock


def test_seats_swap_in_turn_and_as_often_as_they_like():
    table = Table(swapping=True, hand1="AS 4D", up1="5H 6H")
    assert table.moves == ["swap AS 5H", "swap AS 6H", "swap 4D 5H", "swap 4D 6H", "ready"]
    table.play("swap AS 5H", "swap 5H 6H")
    assert (table["hand1"], table["up1"], table.turn) == ("6H 4D", "AS 5H", 1)
    assert table.play("ready").moves == ["swap 8C 9C", "ready"]
    assert (table.turn, table.play("ready").turn) == (2, 3)
    assert "ready" not in table.play("ready").moves


@pytest.mark.parametrize(
    ("piles", "starter"),
    [
        ({"hand1": "3C", "up3": "3D"}, 3),
        ({"up2": "3C", "up3": "3D"}, 2),
        ({"up1": "4C", "hand2": "3C", "hand3": "3D"}, 2),
        ({"down1": "3C", "hand2": "4C", "up3": "4D"}, 3),
        (
            {"hand1": "2C JK", "up1": "2D", "hand2": "AC", "up2": "2H", "hand3": "2S", "up3": "JK"},
            2,
        ),
        ({"hand1": "JC", "up1": "JD", "hand2": "QC", "up2": "QH", "hand3": "TS", "up3": "AS"}, 3),
    ],
)
@pytest.mark.parametrize("options", [{}, CLEAR])
def test_the_lowest_card_starts(options, piles, starter):
    assert Table(options, turn=3, swapping=True, **piles).play("ready").turn == starter


def test_the_starter_may_lead_any_card():
    table = Table(turn=3, swapping=True, hand1="3C KD").play("ready")
    assert table.moves == ["play 3C", "play KD"]


@pytest.mark.parametrize(
    ("options", "pile", "fitting"),
    [
        ({}, "", "3C 7C 9C TC KC AC 2C JK"),
        ({}, "7H", "7C 9C TC KC AC 2C JK"),
        ({}, "JH", "TC KC AC 2C JK"),
        ({}, "AH", "TC AC 2C JK"),
        ({}, "AH 2H", "3C 7C 9C TC KC AC 2C JK"),
        ({}, "KH JK JK", "TC KC AC 2C JK"),
        ({}, "AH 2H JK", "3C 7C 9C TC KC AC 2C JK"),
        ({}, "JK", "3C 7C 9C TC KC AC 2C JK"),
        (CLEAR, "AH", "3C TC AC 2C JK"),
        (CLEAR, "KH 3H JK 3D", "3C TC KC AC 2C JK"),
    ],
)
def test_what_fits(options, pile, fitting):
    table = Table(options, hand1="2C 3C 7C 9C TC KC AC JK", pile=pile)
    assert table.moves == [f"play {code}" for code in fitting.split()]


def test_each_set_of_one_rank_is_listed_once():
    assert len(Table(hand1="5C 5D 5H 5S").moves) == 15
    assert Table(hand1="JK JK").moves == ["play JK", "play JK JK"]


def test_cards_land_in_the_order_written():
    table = Table(hand1="5H 5S 9D", pile="4C").play("play 5S 5H")
    assert (table["pile"], table["hand1"], table.turn) == ("4C 5S 5H", "9D", 2)


def test_hand_and_table_cards_never_mix():
    assert Table(hand1="5H", up1="5S").moves == ["play 5H"]


@pytest.mark.parametrize(
    ("hand", "stock", "after", "left"),
    [
        ("5H 5S 9D", "4C 6C 7C", "9D 7C 6C", "4C"),
        ("5H 5S 9D", "7C", "9D 7C", ""),
        ("5H 5S 9D 9H 9S", "7C", "9D 9H 9S", "7C"),
    ],
)
def test_the_hand_is_refilled_to_three_while_the_stock_lasts(hand, stock, after, left):
    table = Table(hand1=hand, stock=stock).play("play 5H 5S")
    assert (table["hand1"], table["stock"]) == (after, left)


@pytest.mark.parametrize(
    ("options", "pile", "played"),
    [
        ({}, "AH", "TC"),
        ({}, "", "TC"),
        ({}, "4H", "5C 5D 5H 5S"),
        ({}, "4H 5C 5D 5H", "5S"),
        ({}, "2C 2D", "2H 2S"),
        (CLEAR, "KH 3C 3D", "3H 3S"),
    ],
)
def test_a_ten_or_four_of_a_rank_burns_and_leads_again(options, pile, played):
    table = Table(options, hand1=played, pile=pile, stock="7D").play(f"play {played}")
    assert table["burnt"] == f"{pile} {played}".strip()
    assert (table["pile"], table["hand1"], table.turn) == ("", "7D", 1)


@pytest.mark.parametrize("pile", ["5C 5D JK 5H", "5C 5D 3C 5H", "5C 2C 5D 5H", "5D 5H"])
def test_only_the_top_four_burn(pile):
    table = Table(CLEAR, hand1="5S", pile=pile).play("play 5S")
    assert (table["burnt"], table.turn) == ("", 2)


def test_a_joker_sends_the_card_back_and_the_direction_lasts():
    table = Table(hand1="KH 4C", hand2="JK 4D").play("play KH", "play JK")
    assert (table.turn, table.moves) == (1, ["take"])
    assert table.play("take").turn == 3


def test_two_jokers_reverse_twice():
    assert Table(hand1="JK JK").play("play JK JK").turn == 2


def test_with_two_players_a_joker_passes_the_turn():
    assert Table({"players": 2}, hand1="JK").play("play JK").turn == 2


def test_a_clear_three_keeps_the_direction():
    assert Table(CLEAR, hand1="3C", pile="KH").play("play 3C").turn == 2


def test_who_cannot_play_takes_the_pile_and_the_next_leads():
    table = Table(hand1="4C", pile="5H KH")
    assert table.moves == ["take"]
    table.play("take")
    assert (table["hand1"], table["pile"], table.turn) == ("4C 5H KH", "", 2)


@pytest.mark.parametrize("piles", [{}, {"hand1": ""}, {"hand1": "", "up1": ""}])
def test_only_free_pickup_lets_a_player_choose_to_take(piles):
    assert "take" not in Table(pile="4H", **piles).moves
    assert "take" in Table(FREE, pile="4H", **piles).moves
    assert "take" not in Table(FREE, **piles).moves


def test_face_up_cards_follow_the_hand():
    table = Table(hand1="", up1="4C 9D 9H", pile="5H")
    assert table.moves == ["play 9D", "play 9H", "play 9D 9H"]
    assert table.play("play 9D 9H")["up1"] == "4C"


def test_a_taken_pile_comes_before_the_face_up_cards():
    table = Table({"players": 2}, hand1="", up1="9D", pile="KH").play("take", "play 8C")
    assert (table["up1"], table.moves) == ("9D", ["play KH"])


def test_a_blind_card_counts_from_the_bottom_of_those_left():
    table = Table(hand1="", up1="", down1="4C TD 9H", pile="5H")
    assert table.moves == ["blind 1", "blind 2", "blind 3"]
    assert (table.play("blind 2")["burnt"], table.moves) == ("5H TD", ["blind 1", "blind 2"])
    assert (table.play("blind 2")["pile"], table["down1"], table.turn) == ("9H", "4C", 2)


def test_a_blind_card_that_does_not_fit_is_taken_with_the_pile():
    table = Table(hand1="", up1="", down1="4C", pile="5H").play("blind 1")
    assert (table["hand1"], table["pile"], table.turn) == ("5H 4C", "", 2)
    assert not table.game.won(table.state)


@pytest.mark.parametrize("last", ["9H", "TH", "JK"])
def test_the_first_player_with_no_cards_wins(last):
    table = Table(turn=2, hand2="", up2="", down2=last, pile="5H").play("blind 1")
    game, state = table.game, table.state
    assert (game.won(state), game.winner(state), game.score(state)) == (True, 2, 0)
    assert table.moves == []
