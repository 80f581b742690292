import pytest

from cardtable.api import JOKER
from cardtable.engine.game.options import options_of
from cardtable_tower import Tower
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

DRAW = "stock-waste"


def position(options=None, seconds=0, **piles):
    table = Position(Tower(options), **piles)
    table.paused = True
    table.clock.set(seconds)
    return table


def test_the_defaults():
    assert options_of(Tower()) == {"top": 1, "jokers": 2, "bonus": "always"}
    assert Tower.rounds == 5


@pytest.mark.parametrize(("top", "slots", "bottom"), [(1, 21, 6), (2, 27, 7), (3, 33, 8)])
def test_the_deal(top, slots, bottom):
    game = Tower({"top": top})
    pack = game.shuffle(1)
    assert dict(game.deal(pack).piles) == {
        **{f"t{n + 1}": (pack[n].down,) for n in range(slots - bottom)},
        **{f"t{n + 1}": (pack[n],) for n in range(slots - bottom, slots)},
        "waste": (pack[slots],),
        "stock": tuple(card.down for card in reversed(pack[slots + 1 :])),
    }


@pytest.mark.parametrize("jokers", range(5))
def test_the_jokers_are_in_the_pack(jokers):
    pack = Tower({"jokers": jokers}).shuffle(1)
    assert (len(pack), pack.count(JOKER)) == (52 + jokers, jokers)


@pytest.mark.parametrize(
    ("top", "slot", "left"),
    [
        (1, 1, 2),
        (1, 5, 8),
        (1, 11, 16),
        (1, 15, 20),
        (2, 2, 4),
        (2, 20, 26),
        (3, 3, 6),
        (3, 25, 32),
    ],
)
def test_a_card_turns_up_when_both_below_it_are_gone(top, slot, left):
    pile = f"t{slot}"
    table = position(
        {"top": top}, waste="4C", **{pile: "#7C", f"t{left}": "5C", f"t{left + 1}": "6C"}
    )
    assert take(table, left)[pile] == "#7C"
    assert take(table, left + 1)[pile] == "7C"


@pytest.mark.parametrize(("waste", "fitting"), [("KH", {16, 18}), ("AH", {17, 19}), ("7H", set())])
def test_a_card_fits_one_rank_up_or_down_round_the_corner(waste, fitting):
    table = position(waste=waste, t16="AS", t17="KS", t18="QD", t19="2C")
    assert listed(table) == {f"t{slot}-waste" for slot in fitting}


def test_a_free_joker_always_fits_scores_and_takes_any_free_card():
    table = position(waste="7H", t16="JK", t17="2C", t21="QD", t15="#JK")
    assert listed(table) == {"t16-waste"}
    assert refusal(table, "t15-waste") == "That card is still covered."
    assert take(table, 16).score == 50
    assert listed(table) == {"t17-waste", "t21-waste"}


def test_a_draw_is_allowed_when_a_card_fits_and_there_is_one_pass():
    table = play(position(waste="7H", t16="8H", stock="#2C #3C"), DRAW)
    assert (table["stock"], table["waste"]) == ("#2C", "7H 3C")
    assert play(table, DRAW).status == "lost"


def test_the_multiplier_climbs_with_each_card_and_a_draw_resets_it():
    table = position(waste="2H", t16="3H", t17="4H", t18="5H", t19="TC", t20="JC", stock="#9C")
    assert figures(table)["Score"] == "0 1×"
    assert [take(table, slot).score for slot in (16, 17, 18)] == [50, 150, 300]
    assert (figures(table)["Score"], awards(table)) == ("300 4×", ["+150"])
    assert figures(play(table, DRAW))["Score"] == "300 1×"
    assert take(table, 19).score == 350


def test_one_chain_through_the_tower_in_100_seconds():
    session = one_long_chain(Tower(), 21)
    session.paused = True
    session.clock.set(100)
    take(session, *range(21, 0, -1))
    assert (session.status, session.score) == ("won", 11_550 + 900)


@pytest.mark.parametrize(
    ("seconds", "bonus"), [(0, 1000), (0.99, 1000), (31.5, 969), (999.9, 1), (1000, 0), (5000, 0)]
)
def test_the_bonus_counts_whole_seconds_and_joins_the_score_at_the_end(seconds, bonus):
    table = position(seconds=seconds, waste="7H", t1="8H")
    assert (table.score, figures(table)["Time bonus"]) == (0, str(bonus))
    assert take(table, 1).score == 50 + bonus


@pytest.mark.parametrize(
    ("bonus", "move", "status", "score"),
    [
        ("always", DRAW, "lost", 900),
        ("cleared", DRAW, "lost", 0),
        ("cleared", "t1-waste", "won", 950),
    ],
)
def test_who_gets_the_bonus(bonus, move, status, score):
    table = position({"bonus": bonus}, seconds=100, waste="7H", t1="8H", stock="#2C")
    assert figures(table)["Time bonus"] == "900"
    assert (play(table, move).status, table.score) == (status, score)


def test_undo_gives_no_time_back():
    table = take(position(seconds=10, waste="7H", t1="8H"), 1)
    table.clock.set(40)
    table.undo()
    assert table.score == 0
    assert take(table, 1).score == 50 + 960
