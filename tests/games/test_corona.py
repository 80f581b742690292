import pytest

from cardtable.api import RANKS
from cardtable.engine.game.options import options_of
from cardtable_corona import Corona
from tests.games.positions import Position, listed, play, refusal

DRAW = "stock-waste"
COLUMNS = [f"t{n}" for n in range(1, 13)]


def position(options=None, **piles):
    """A column that is not given holds a king, which no card in these tests can go on."""
    return Position(Corona(options), **(dict.fromkeys(COLUMNS, "KD") | piles))


def up_to(card):
    return " ".join(rank + card[1] for rank in RANKS[: RANKS.index(card[0]) + 1])


def ending(**piles):
    """All is home but for the queen and king of spades of each pack."""
    tops = ["JS", "JS", "KC", "KC", "KD", "KD", "KH", "KH"]
    return Position(Corona(), **{f"f{n}": up_to(top) for n, top in enumerate(tops, 1)}, **piles)


def safe_move(table):
    move = table.game.safe_move(table.state)
    return move and move.text


def test_the_deal():
    game = Corona()
    pack = game.shuffle(1)
    assert (options_of(game), len(pack), len(set(pack))) == ({"refill": "waste"}, 104, 52)
    assert dict(game.deal(pack).piles) == {
        **{name: (pack[n], pack[n + 12], pack[n + 24]) for n, name in enumerate(COLUMNS)},
        **{f"f{n}": () for n in range(1, 9)},
        "waste": (),
        "stock": tuple(card.down for card in reversed(pack[36:])),
    }


def test_any_ace_starts_any_empty_foundation():
    table = position(t1="9C AH", waste="AS", f3="AH")
    free = (1, 2, 4, 5, 6, 7, 8)
    assert listed(table) == {f"{source}-f{n}" for source in ("t1", "waste") for n in free}
    assert refusal(table, "t2-f1") == "A foundation starts with an ace."


def test_foundations_build_up_in_suit_and_each_card_there_scores():
    table = position(f1="AH", f2="AS", t1="9C 2H", t2="2C", waste="3S")
    assert (listed(table), table.score) == ({"t1-f1"}, 2)
    assert play(table, "t1-f1").score == 3


def test_no_card_comes_back_from_a_foundation():
    table = position(f1="AH 2H", t1="3H", t2="")
    assert refusal(table, "f1-t1") == "Cards do not come back from a foundation."
    assert not [move for move in listed(table) if move.startswith("f")]


def test_columns_build_down_in_suit_from_the_top_of_a_column_or_the_waste():
    table = position(t1="8H", t2="7H", t3="7D", t4="7S", t5="7H 4C", waste="3C 6S")
    assert listed(table) == {"t2-t1", "waste-t4"}


def test_a_king_does_not_go_on_an_ace():
    assert "t2-t1" not in listed(position(t1="AD"))


def test_a_run_never_moves():
    table = position(t1="8H", t2="7H 6H", stock="#2C")
    assert refusal(table, "t2-t1x2") == "Only a column's top card can be moved."


def test_one_card_is_drawn_and_there_is_one_pass():
    table = play(position(stock="#5C #9C"), DRAW)
    assert (table["stock"], table["waste"]) == ("#5C", "9C")
    assert play(table, DRAW).status == "lost"


@pytest.mark.parametrize("refill", ["waste", "stock"])
def test_an_empty_column_takes_the_wastes_top_as_part_of_the_move(refill):
    table = play(position({"refill": refill}, t5="AH", waste="5C 9C", stock="#7S"), "t5-f1")
    assert (table["t5"], table["waste"], table["stock"]) == ("9C", "5C", "#7S")
    (moment,) = table.game.moments(table.opening, table.moves[0])
    assert moment.state["t5"] == ()
    table.undo()
    assert (table["t5"], table["waste"], table["f1"]) == ("AH", "5C 9C", "")


def test_with_an_empty_waste_a_column_stays_open_for_any_top_card():
    table = play(position(t5="AH", t1="4C 9S", stock="#7S"), "t5-f1")
    assert table["t5"] == ""
    assert listed(table) == {DRAW, *[f"{column}-t5" for column in COLUMNS if column != "t5"]}


def test_the_next_card_drawn_fills_the_leftmost_open_column():
    table = play(position(t10="", t2="", stock="#3C #5C #9C"), DRAW)
    assert (table["t2"], table["t10"], table["waste"]) == ("9C", "", "")
    play(table, f"{DRAW} {DRAW}")
    assert (table["t10"], table["waste"]) == ("5C", "3C")


def test_refill_from_the_stock_while_it_lasts():
    table = play(position({"refill": "stock"}, t5="AH", t6="AS", stock="#7S"), "t5-f1 t6-f2")
    assert (table["t5"], table["t6"], table["stock"]) == ("7S", "", "")


def test_a_hopeless_game_with_moves_to_and_fro_is_still_playing():
    table = play(position(t1="8H 7H", t2="8H"), "t1-t2 t2-t1")
    assert (table.state, table.status) == (table.opening, "playing")


@pytest.mark.parametrize(
    ("piles", "move"),
    [
        ({"t1": "9C AH"}, "t1-f1"),
        ({"waste": "AH"}, "waste-f1"),
        ({"t1": "9C 2H", "f1": "AH", "f2": "AH"}, "t1-f1"),
        ({"t1": "9C 5H", "f1": up_to("4H"), "f2": up_to("4H")}, "t1-f1"),
        # The other four of hearts may need the five.
        ({"t1": "9C 5H", "f1": up_to("4H"), "f2": up_to("2H")}, None),
        # It would pull the waste's top into the column.
        ({"t1": "AH", "waste": "9C"}, None),
    ],
)
def test_safe_moves(piles, move):
    assert safe_move(position(**piles)) == move


def test_a_game_as_good_as_won_finishes_itself_with_104_points():
    table = ending(t1="KS QS", t2="KS QS")
    moves = table.game.finishing_moves(table.state)
    assert len(moves) == 4
    for move in moves:
        table.play(move)
    assert (table.status, table.score) == ("won", 104)


@pytest.mark.parametrize(
    "piles", [{"t1": "QS KS", "t2": "QS KS"}, {"t1": "KS QS", "t2": "QS", "stock": "#KS"}]
)
def test_it_does_not_finish_itself_past_a_decision_or_a_hidden_card(piles):
    table = ending(**piles)
    assert not table.game.finishing_moves(table.state)
