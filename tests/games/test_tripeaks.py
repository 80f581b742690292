import pytest

from cardtable.api import JOKER, make_pack
from cardtable.engine.game.options import options_of
from cardtable.engine.game.session import Session
from cardtable_tripeaks import TriPeaks
from tests.games.positions import (
    Position,
    awards,
    figures,
    listed,
    one_long_chain,
    play,
    refusal,
    take,
)

PACK = make_pack()
COVERS = {1: (4, 5), 2: (6, 7), 3: (8, 9), 4: (10, 11), 5: (11, 12), 6: (13, 14), 7: (14, 15)}
COVERS |= {8: (16, 17), 9: (17, 18)} | {slot: (slot + 9, slot + 10) for slot in range(10, 19)}
DRAW = "stock-waste"


def position(options=None, **piles):
    return Position(TriPeaks(options), **piles)


def test_the_defaults():
    off = dict.fromkeys(["redeal", "open", "free-start", "wild"], False)
    assert options_of(TriPeaks()) == {"scoring": "classic", "wrap": True, **off}


def test_the_deal():
    assert dict(TriPeaks().deal(PACK).piles) == {
        **{f"t{n + 1}": (PACK[n].down,) for n in range(18)},
        **{f"t{n + 1}": (PACK[n],) for n in range(18, 28)},
        "waste": (PACK[28],),
        "stock": tuple(card.down for card in reversed(PACK[29:])),
    }


@pytest.mark.parametrize("slot", COVERS)
def test_a_card_turns_up_when_both_below_it_are_gone(slot):
    (left, right), pile = COVERS[slot], f"t{slot}"
    for first, second in ((left, right), (right, left)):
        table = position(waste="4C", **{pile: "#7C", f"t{first}": "5C", f"t{second}": "6C"})
        assert take(table, first)[pile] == "#7C"
        assert take(table, second)[pile] == "7C"
        assert listed(table) == {f"{pile}-waste"}


def test_a_card_fits_one_rank_up_or_down_in_any_suit():
    table = position(waste="7H", t19="6S", t20="8D", t21="7C", t22="9H", t23="5H")
    assert listed(table) == {"t19-waste", "t20-waste"}
    assert refusal(table, "t21-waste") == "The card must be one rank higher or lower."


@pytest.mark.parametrize(("waste", "card"), [("KH", "AS"), ("AH", "KS")])
def test_king_and_ace_are_neighbours_only_with_wrap(waste, card):
    assert listed(position(waste=waste, t19=card)) == {"t19-waste"}
    assert listed(position({"wrap": False}, waste=waste, t19=card)) == set()


def test_one_card_is_drawn_even_when_a_card_fits():
    table = play(position(waste="7H", t19="8H", stock="#2C #3C"), DRAW)
    assert (table["stock"], table["waste"]) == ("#2C", "7H 3C")


def test_it_is_won_whatever_is_left_in_the_stock():
    table = take(position(waste="7H", t1="8H", stock="#2C"), 1)
    assert (table.status, listed(table)) == ("won", set())
    table.undo()
    assert (table.status, table.score) == ("playing", 0)


def test_it_is_lost_when_nothing_fits_and_the_stock_is_gone():
    assert play(position(waste="7H", t1="8H", stock="#2C"), DRAW).status == "lost"


def test_a_chain_scores_one_two_three_and_a_draw_ends_it():
    table = position(waste="2H", t19="3H", t20="4H", t21="5H", t22="TC", t1="KD", stock="#9C")
    assert [take(table, slot).score for slot in (19, 20, 21)] == [1, 3, 6]
    assert (figures(table), awards(table)) == ({"Chain": "3", "Score": "6"}, ["+3"])
    assert (figures(play(table, DRAW)), awards(table)) == ({"Chain": "0", "Score": "6"}, [])
    assert take(table, 22).score == 7


def test_peaks_give_15_15_and_30_in_any_order():
    table = position(waste="2H", t3="3H", t1="4H", t2="5H")
    assert [take(table, slot).score for slot in (3, 1, 2)] == [16, 33, 66]
    assert awards(table) == ["+3", "Peak +30"]


def test_the_best_score_is_466():
    session = take(one_long_chain(TriPeaks(), 28), *range(28, 0, -1))
    assert (session.status, session.score, len(session.state["stock"])) == ("won", 466, 23)


def test_dollars_charge_five_a_draw_and_go_below_zero():
    table = play(position({"scoring": "dollars"}, t19="3C", t1="KD", stock="#2C #9C"), DRAW)
    assert (table.score, figures(table)["Score"], awards(table)) == (-5, "−$5", ["−$5"])
    assert (take(play(table, DRAW), 19).score, awards(table)) == (-9, ["+$1"])


def test_there_is_no_redeal_unless_chosen():
    assert position(waste="2C 3C", t1="9H").status == "lost"


def test_one_free_redeal_turns_its_first_card_and_ends_the_chain():
    options = {"redeal": True, "scoring": "dollars"}
    table = position(options, waste="2C 5D", stock="#7S", t19="8S", t1="QH")
    assert listed(table) == {DRAW}
    play(table, f"{DRAW} t19-waste waste-stock")
    assert (table["waste"], table["stock"]) == ("2C", "#8S #7S #5D")
    assert figures(table) == {"Passes left": "1", "Chain": "0", "Score": "−$4"}
    assert play(table, f"{DRAW} {DRAW} {DRAW}").status == "lost"


def test_open_shows_every_card_but_only_free_ones_can_be_taken():
    opening = TriPeaks({"open": True}).deal(PACK)
    assert [opening.top(f"t{n}") for n in range(1, 29)] == list(PACK[:28])
    table = position({"open": True}, waste="7H", t10="8C", t19="6C")
    assert listed(table) == {"t19-waste"}
    assert refusal(table, "t10-waste") == "That card is still covered."


def test_free_start_lets_any_free_card_begin():
    session = Session(TriPeaks({"free-start": True}), cards=PACK)
    assert (session.state["waste"], len(session.state["stock"])) == ((), 24)
    assert session.state.top("stock") is PACK[28].down
    assert listed(session) == {DRAW, *[f"t{n}-waste" for n in range(19, 29)]}


def test_the_wild_joker_waits_outside_the_pack():
    session = Session(TriPeaks({"wild": True}), cards=PACK)
    assert session.state["wild"] == (JOKER,) and "wild-waste" in listed(session)


def test_the_wild_joker_scores_nothing_and_keeps_the_chain():
    table = take(position({"wild": True}, wild="JK", waste="2H", t19="3H", t20="9C", t1="KD"), 19)
    assert play(table, "wild-waste").score == 1
    assert listed(table) == {"t20-waste", "t1-waste"}
    assert take(table, 20).score == 3


def test_the_joker_is_wild_again_after_a_redeal():
    table = position({"wild": True, "redeal": True}, wild="JK", waste="2H", t1="9C")
    assert listed(play(table, "wild-waste waste-stock")) == {DRAW}
    assert listed(play(table, DRAW)) == {"t1-waste"}
