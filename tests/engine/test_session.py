from types import SimpleNamespace

import pytest

from cardtable.api import make_pack
from cardtable.engine.game import clock
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.support.errors import InputError
from cardtable_kolmonen import Kolmonen
from cardtable_tripeaks import TriPeaks
from tests.games.positions import Position, play

DRAW = "stock-waste"


@pytest.fixture
def now(monkeypatch):
    time = SimpleNamespace(seconds=100, monotonic=lambda: time.seconds)
    monkeypatch.setattr(clock, "time", time)
    return time


@pytest.fixture
def session():
    return Session(TriPeaks(), deal=1)


def test_cards_win_over_a_number_and_neither_gives_a_random_deal():
    assert Session(TriPeaks(), 1, make_pack()).cards == make_pack()
    dealt = [Session(TriPeaks()) for _ in range(3)]
    assert len({session.deal for session in dealt}) > 1
    assert dealt[0].cards == Session(TriPeaks(), dealt[0].deal).cards


@pytest.mark.parametrize("deal", [0, -1, 2**53, True, 1.0, "1"])
def test_a_wrong_deal_number_is_refused(deal):
    with pytest.raises(InputError, match="from 1 to 9007199254740991"):
        Session(TriPeaks(), deal)


def test_undo_and_redo_do_nothing_at_the_ends(session):
    session.undo()
    session.redo()
    assert (session.cursor, session.aids) == (0, set())


def test_a_new_move_drops_what_was_undone(session):
    play(session, f"{DRAW} {DRAW} {DRAW}")
    session.undo()
    session.undo()
    assert session.can_redo and session.aids == {"undo"}
    assert not play(session, DRAW).can_redo and len(session.moves) == 2


def test_moves_that_follow_are_undone_and_redone_with_the_decision(session):
    for follows in (False, False, True, True):
        session.play(DRAW, follows)
    session.undo()
    assert session.cursor == 1
    session.redo()
    assert session.cursor == 4


def test_undo_goes_back_past_the_computer_players_to_a_person():
    session = Session(
        Kolmonen({"players": 3}), 1, players=[Player("easy"), Player(), Player("hard")]
    )
    assert not play(session, "ready").can_undo and not session.started
    play(session, "ready ready").undo()
    assert (session.cursor, session.player) == (1, Player())


def test_restart_keeps_the_deal_and_counts_as_undo(session, now):
    identity = session.id
    play(session, DRAW)
    now.seconds += 5
    session = session.restarted()
    now.seconds += 5
    assert (session.state, session.can_redo, session.clock.seconds) == (session.opening, False, 0)
    assert (session.id, session.aids) == (identity, {"undo"})


def test_the_clock_runs_from_the_first_move_to_the_end_but_for_pauses(now):
    table = Position(TriPeaks(), waste="2C", t1="4C", t2="3C")
    for change, seconds in [
        (lambda: None, 0),
        (lambda: table.play("t2-waste"), 10),
        (lambda: setattr(table, "paused", True), 10),
        (lambda: setattr(table, "paused", False), 20),
        (lambda: table.play("t1-waste"), 20),
        (table.undo, 30),
        (table.undo, 40),
    ]:
        change()
        now.seconds += 10
        assert table.clock.seconds == seconds


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (59.9, "0:59"), (3661, "1:01:01")])
def test_how_a_time_reads(seconds, text):
    assert clock.format_time(seconds) == text


def test_a_twin_has_the_time_and_leaves_the_session_alone(session, now):
    play(session, f"{DRAW} {DRAW}")
    now.seconds += 7
    twin = session.twin()
    now.seconds += 7
    assert (twin.state, twin.clock.seconds) == (session.state, 7)
    twin.seek(0)
    twin.play(DRAW)
    assert len(session.moves) == 2


@pytest.mark.parametrize("method", ["play", "moves", "won"])
def test_rules_that_raise_leave_the_session_as_it_was(session, method):
    play(session, f"{DRAW} {DRAW}").undo()
    before = (list(session.steps), session.cursor, session.legal_moves)
    setattr(session.game, method, lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        session.play(DRAW)
    assert (session.steps, session.cursor, session.legal_moves) == before


def test_one_person_meets_normal_players_unless_the_seats_are_given():
    assert [player.kind for player in Session(Kolmonen()).players] == ["human"] + ["normal"] * 3
    with pytest.raises(InputError, match="4 seats"):
        Session(Kolmonen(), players=[Player()])
    with pytest.raises(InputError, match="'wizard' is not a kind of player"):
        Session(TriPeaks(), players=[Player("wizard")])
