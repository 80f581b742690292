"""Every deal and match ends, however it is played."""

from cardtable.api import Card
from cardtable.engine.knowledge import without
from cardtable.engine.session import Session
from cardtable.search.players import choose
from cardtable_table_games import Pesten


def cards(text):
    return [Card(code) for code in text.split()]


def pesten_in_a_loop():
    """The stock is gone, and seats 2 to 4 can hand an ace and a joker to and fro."""
    session = Session(Pesten({"players": 6}), 1)
    texts = {"hand2": "4S 5S 7C 9D QD QH", "hand3": "9S 9H 2S", "hand4": "TH QS KC JC"}
    piles = {pile: cards(text) for pile, text in (texts | {"waste": "AC JK"}).items()}
    rest = without(session.cards, [card for pile in piles.values() for card in pile])
    piles |= {"hand1": rest[::3], "hand5": rest[1::3], "hand6": rest[2::3], "stock": []}
    session.opening = session.opening.with_piles(piles).with_data(suit="", owed=5).with_turn(4)
    session.seek(0)
    return session


def moves_until_another_seat_has_a_turn(level):
    session = pesten_in_a_loop()
    while session.state.turn in (2, 3, 4) and session.legal_moves and session.cursor < 100:
        session.play(choose(session.game, session.view(), level))
    return session.cursor


def test_pesten_players_leave_a_loop_that_habit_would_keep_them_in(monkeypatch):
    assert moves_until_another_seat_has_a_turn("easy") < 50
    monkeypatch.setattr(Pesten, "choose", lambda *_: None)
    assert moves_until_another_seat_has_a_turn("easy") == 100
