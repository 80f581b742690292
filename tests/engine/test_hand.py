"""What a click, a right click and the automatic moves do, with no window."""

import json
from pathlib import Path

import pytest

import cardtable_classics
from cardtable.engine.game.session import Session
from cardtable.engine.layout.click_targets import sensible_move
from cardtable.engine.layout.mirror import _overlaps, mirrored
from cardtable.engine.table import requests
from cardtable.engine.table.referee import Referee
from tests.games import test_catalogue
from tests.games.test_catalogue import position

GAMES = test_catalogue.GAMES | {game.id: game for game in cardtable_classics.cardtable_games()}
RECORDS = Path(__file__).parents[1] / "ui" / "window" / "records"


def opened(name, **options):
    record = json.loads((RECORDS / f"{name}.cardtable").read_text())
    session = Session(GAMES[record["game"]](options), record["deal"])
    for move in record["moves"]:
        session.play(move)
    return refereed(session)


def refereed(session):
    referee = Referee(session)
    referee.plays_safe_moves = True
    return referee


def table(game_id, **piles):
    session = Session(GAMES[game_id](), 1)
    session.opening = position(session.game, **piles)
    session.seek(0)
    return session


def make(referee, *moves):
    since = referee.session.cursor
    for move in moves:
        referee.request(1, requests.MakeMove(move))
    return [move.text for move in referee.session.moves[since:]]


def clicked(session, pile):
    moves = [move for move in session.legal_moves if move.source == pile and move.count == 1]
    move = sensible_move(session.game, session.view(), list(session.game.layout(1)), moves)
    return move and move.text


def test_a_click_takes_the_partner_that_frees_a_card():
    assert clicked(Session(GAMES["pyramid"](), 857459427), "t26") == "t26-t27"


@pytest.mark.parametrize(
    ("game_id", "piles", "pile", "move"),
    [
        ("freecell", {"t1": "KH 5S"}, "t1", "t1-c1"),
        ("freecell", {"c1": "5S"}, "c1", "c1-t1"),
        ("freecell", {"t1": "KH 5S", "t2": "6H", "t3": "6D"}, "t1", "t1-t2"),
        ("freecell", {"t1": "KH AS", "t2": "2H"}, "t1", "t1-f1"),
        ("pyramid", {"t22": "2S", "t28": "JS", "waste": "JD"}, "t22", "t22-t28"),
        ("pyramid", {"t22": "2S", "t25": "JD", "t28": "JS"}, "t22", None),
    ],
)
def test_a_click_asks_only_where_the_choice_is_for_good_and_unclear(game_id, piles, pile, move):
    assert clicked(table(game_id, **piles), pile) == move


def test_a_card_taken_back_stays_through_later_moves_and_undo():
    referee = opened("klondike-take-back")
    assert make(referee, "f3-t3", "stock-waste") == ["f3-t3", "stock-waste"]
    referee.request(1, requests.Undo())
    assert make(referee, "stock-waste") == ["stock-waste"]


def test_a_card_taken_back_does_not_hold_up_the_others():
    piles = {"f1": "AH", "t1": "#9C 2S", "t2": "#9D AC", "stock": "#KD"}
    assert make(refereed(table("klondike", **piles)), "f1-t1") == ["f1-t1", "t2-f1"]


def test_a_game_with_all_face_up_and_a_free_stock_finishes_in_one_undo():
    referee = opened("klondike-no-auto-finish")
    before = referee.session.cursor
    make(referee, "stock-waste")
    assert referee.session.status == "won"
    referee.request(1, requests.Undo())
    assert referee.session.cursor == before


def test_it_does_not_finish_by_passes_that_cost_points():
    session = opened("klondike-no-auto-finish", scoring="windows").session
    assert not session.game.finishing_moves(session.state)


def test_sending_home_takes_the_card_pointed_at_or_else_all_that_can_go():
    piles = {"t1": "5S KH 2H AH", "t2": "KS AS"}
    for pile, sent in (("t2", 1), ("", 3), ("t5", 3)):
        referee = Referee(table("freecell", **piles))
        referee.request(1, requests.SendHome(pile))
        assert (referee.session.cursor, referee.session.move_count) == (sent, 1)
    with pytest.raises(requests.Refused):
        referee.request(1, requests.SendHome())


def test_the_table_shows_the_variant_and_the_passes_left():
    referee = Referee(Session(GAMES["klondike"]({"draw": 3, "redeals": 2}), 1))

    def passes():
        return next(f.value for f in referee.update(1).figures if f.label == "Passes left")

    assert "Cards drawn at a time: 3" in referee.update(1).house_rules
    assert passes() == "3"
    make(referee, *["stock-waste"] * 8, "waste-stock")
    assert passes() == "2"


def test_a_left_handed_layout_changes_sides_and_keeps_the_columns_in_order():
    x = {place.pile: place.x for place in mirrored(tuple(GAMES["klondike"]().layout(1)))}
    assert x["f1"] < x["f4"] < x["waste"] < x["stock"] == x["t7"] > x["t1"]


def test_no_mirrored_layout_has_piles_that_collide():
    for game in GAMES.values():
        places = tuple(game().layout(1))
        assert _overlaps(mirrored(places)) == _overlaps(places), game.id
