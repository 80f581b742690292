"""Every deal and match ends, however it is played."""

import pytest

from cardtable.api import Card
from cardtable.api.moves import in_public
from cardtable.engine.game.match import MAX_DEALS, Match, Result
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import without
from cardtable.formats.record import parse_record, replay
from cardtable.kit import find_failures
from cardtable.search.players import choose
from cardtable_table_games import GinRummy, Pesten, Ristiseiska, Spades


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


def play_stubbornly(session, pick):
    while session.legal_moves and session.cursor < 3000:
        session.play(pick(session))
    return session


def announces_a_stalemate(session):
    """The last move's log line and caption say so, as does a figure. Those before do not."""
    game, told = session.game, []
    for cursor in (session.cursor - 2, session.cursor - 1):
        before, (step, *_) = session.state_at(cursor), session.steps[cursor:]
        texts = (
            game.describe(before, in_public(step.move)),
            " ".join(moment.caption for moment in game.moments(before, step.move)),
            " ".join(figure.label for figure in game.figures(step.state, 0, 0)),
        )
        told.append(["Stalemate" in text for text in texts])
    return told == [[False] * 3, [True] * 3]


def ace_and_joker(session):
    wanted = ("play AC", "play JK", "draw")
    return next(move for text in wanted for move in session.legal_moves if move.text == text)


def test_pesten_ends_in_a_stalemate_that_the_smallest_hand_wins():
    session = play_stubbornly(pesten_in_a_loop(), ace_and_joker)
    assert (session.cursor, session.status, session.winners) == (2000, "won", (3,))
    assert announces_a_stalemate(session)


def take_the_discard(session):
    return next((m for m in session.legal_moves if m.text == "take"), session.legal_moves[0])


def test_gin_is_a_draw_after_fifty_turns_without_the_stock():
    session = play_stubbornly(Session(GinRummy(), 1), take_the_discard)
    assert (session.cursor, session.winners, session.scores) == (100, (1, 2), (0, 0))
    assert announces_a_stalemate(session)


def test_a_draw_from_the_stock_starts_the_count_again():
    def pick(session):
        return "draw" if session.cursor == 98 else take_the_discard(session)

    assert play_stubbornly(Session(GinRummy(), 1), pick).cursor == 200


def test_ristiseiska_ends_when_the_only_card_that_fits_is_handed_round():
    session = Session(Ristiseiska({"players": 3}), 1)
    hands = {"hand1": cards("KS KH"), "hand2": cards("QS QH"), "hand3": cards("JS JH JD 6C")}
    session.opening = session.opening.with_piles(hands | {"seven1": cards("7C")}).with_turn(1)
    session.seek(0)
    play_stubbornly(session, lambda s: "give 6C" if s.state.data["phase"] == "give" else "ask")
    assert (session.cursor, session.winners) == (200, (2,))
    assert announces_a_stalemate(session)
    assert Ristiseiska({"players": 3}).winning_seats(
        session.state.with_piles({"hand3": cards("JS JH")})
    ) == [2, 3]


class GinWithoutStalemate(GinRummy):
    def won(self, state):
        return state.data["phase"] == "over"


@pytest.mark.parametrize(("more", "status"), [([], "won"), (["draw"], "playing")])
def test_a_game_that_was_stored_deep_in_a_loop_opens_whole(more, status):
    old = Session(GinWithoutStalemate(), 1)
    while old.cursor < 300:
        old.play(take_the_discard(old))
    moves = [move.text for move in old.moves] + more
    record = parse_record({"game": "gin-rummy", "rules": 1, "deal": 1, "moves": moves})
    opened = replay(record, lambda _: GinRummy)
    assert (opened.cursor, opened.status) == (len(moves), status)


def test_the_kit_finds_the_loop_that_the_rule_ends(monkeypatch):
    monkeypatch.setattr("cardtable.kit.ending._LONGEST_DEAL", 1000)
    (failure,) = find_failures(GinWithoutStalemate, deals=1)
    assert failure.check == "ending" and "take, discard" in failure.message


@pytest.mark.parametrize("game", [Spades, GinRummy])
def test_a_match_in_which_nobody_gains_points_is_a_draw_in_the_end(game):
    def match_winners(deals):
        match = Match(results=(Result((0,) * game().seats()),) * (deals - 1))
        return Session(game(), 1, match=match).match_winners

    assert (match_winners(MAX_DEALS - 1), match_winners(MAX_DEALS)) == (None, ())
