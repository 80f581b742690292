"""Undo straight after a new deal, a restart or the daily deal."""

import sqlite3
import tempfile
from contextlib import closing, nullcontext
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.engine.game.match import tournament
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.storage.saves.store import Store
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from tests.storage.games import Choice, begin, begin_daily, load, moves, play, summary, tally
from tests.storage.test_store import everything

DAY = date(2027, 1, 31)
SLIPS = {
    "new": lambda store, session: begin(store, deal=8),
    "restart": lambda store, session: play(store, session, "restart"),
    "daily": lambda store, session: begin_daily(store, DAY),
}


def bring_back(store, session):
    back = store.way_back(session)
    store.begin(back, is_new_deal=False)
    return back


@pytest.mark.parametrize("disk", ["free", "full"])
@pytest.mark.parametrize("relaunch", [False, True])
@pytest.mark.parametrize("slips", [*SLIPS, "new new", "restart new", "new restart", "new daily"])
def test_a_slip_costs_nothing(store, window, full_disk, slips, relaunch, disk):
    session = begin(store, seconds=12.5)
    session.match = tournament("t", (40,))
    play(store, session, "one ten")
    before = everything(session)
    with full_disk() if disk == "full" else nullcontext():
        for slip in slips.split():
            session = SLIPS[slip](store, session)
        if not relaunch:
            session = bring_back(store, session)
    store.close()
    if relaunch:
        store = window()
        session = store.load("choice", load)
        assert moves(session) == ""
        session = bring_back(store, session)
    later = window()
    assert everything(session) == everything(later.load("choice", load)) == before
    assert (tally(later), len(Statistics(later).unfinished(Scope()))) == ((0, 0), 1)
    play(store, session, "win")
    assert (tally(later), summary(later).won_unaided, summary(later).tournaments) == (
        (1, 1),
        1,
        [51],
    )


def test_the_way_back_outlasts_a_quit_while_nothing_can_be_saved(store, window, monkeypatch):
    monkeypatch.setattr("cardtable.storage.database.database._PATIENCE_MS", 0)
    begin(store, "one")
    with closing(sqlite3.connect(store.database.path)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        play(store, store.load("choice", load), "ten")
        begin(store, deal=8)
        store.close()
        later = window()
        assert moves(bring_back(later, later.load("choice", load))) == "one ten"
        later.close()
    last = window()
    assert (moves(last.load("choice", load)), tally(last)) == ("one ten", (0, 0))


def test_a_deal_from_the_command_line_can_be_undone(store, window):
    begin(store, "one ten undo")
    later = window()
    back = bring_back(later, begin(later, deal=8))
    back.redo()
    assert (moves(back), tally(later)) == ("one ten", (0, 0))


def test_the_first_move_makes_the_loss_stand_but_a_computers_does_not(store):
    begin(store, "one")
    session = begin(store, "one", seats=2, players=[Player("easy"), Player()])
    assert session.replaced_games
    play(store, session, "ten undo")
    assert (session.replaced_games, tally(store)) == ("", (1, 0))


@pytest.mark.parametrize("ending", ["win", "lose"])
def test_a_finished_game_that_comes_back_does_not_count_again(store, ending):
    begin(store, ending)
    session = begin(store)
    Statistics(store).reset(Scope())
    assert moves(bring_back(store, session)) == ending
    assert tally(store) == (0, 0)


def test_help_that_was_taken_after_a_restart_is_not_forgotten(store):
    session = begin(store, "one restart")
    session.aids.take("hint")
    assert bring_back(store, session).aids == {"hint"}


def test_each_daily_deal_has_a_save_of_its_own(store, window):
    begin(store, "one")
    first = begin_daily(store, DAY, "ten")
    second = begin_daily(store, date(2027, 2, 1), "ten ten")
    assert (tally(store), store.has_game_waiting(second)) == ((0, 0), True)
    later = window()
    assert moves(later.load("choice", load)) == "ten ten"
    for place, played in ((str(DAY), "ten"), ("", "one")):
        later.begin(later.load("choice", load, place))
        assert moves(window().load("choice", load)) == played
    assert not store.has_game_waiting(Session(Choice())) and first.daily == DAY


def test_a_deal_made_from_the_daily_gives_back_the_game_that_it_cost(store):
    begin(store, "one")
    begin_daily(store, DAY, "ten")
    session = begin(store, deal=8)
    assert tally(store) == (1, 0)
    assert (moves(bring_back(store, session)), tally(store)) == ("one", (0, 0))


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*SLIPS, "one", "one", "win", "lose", "back", "back", "open"])))
def test_whatever_is_done_each_game_counts_once_and_the_table_reopens(words):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardtable.storage.saves.store.data_folder", lambda: Path(folder))
        with closing(Store(pytest.fail)) as store:
            session, started = begin(store), set()
            for word in words:
                if word in SLIPS:
                    session = SLIPS[word](store, session)
                elif word == "back" and session.replaced_games:
                    session = bring_back(store, session)
                elif word == "open":
                    before, session = session, store.load("choice", load)
                    assert everything(session) == everything(before)
                elif word != "back" and session.legal_moves:
                    started.add(play(store, session, word).id)
            statistics = Statistics(store)
            entries = [*statistics.whole_history(Scope()), *statistics.unfinished(Scope())]
            assert {entry.record().id for entry in entries} == started
            given_up = [e.record().id for e in entries if e.outcome in ("given up", "playing")]
            assert len(given_up) == len(set(given_up))


def test_a_replaced_game_outlasts_a_move_under_other_rules(store, window):
    class NewRules(Choice):
        rules_version = 2

    begin(store, "one ten")
    begin(store, deal=8)
    later = window()
    play(later, later.load("choice", lambda _: NewRules), "win")
    assert moves(window().load("choice", load)) == "one ten"
