import json
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.engine.game.match import tournament as Tournament
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.formats.record import open_record, parse_record, record_json, replay
from cardtable.storage.saves.store import Store
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics, WinCount
from tests.storage.games import Choice, begin, load, moves, play, summary, tally


def everything(session):
    steps = [(step.move.text, step.follows) for step in session.steps]
    return record_json(session), steps, session.started, session.tournament, session.id


def test_a_session_reopens_whole_and_paused(store, window, told):
    players = [Player(name="Åsa'); DROP TABLE saves"), Player("hard")]
    session = begin(store, seats=2, players=players, aids=["hint"], seconds=4.35)
    session.match = Tournament("t", (12,))
    play(store, session, "one ten one ten undo")
    again = window().load("choice", load)
    assert everything(again) == everything(session)
    assert (again.paused, again.clock.seconds, again.aids) == (True, 4.35, {"hint", "undo"})
    again.redo()
    assert moves(again) == "one ten one ten"
    assert told == []


@given(st.lists(st.sampled_from(["one", "ten", "win", "lose", "undo", "redo", "restart", "open"])))
def test_any_play_reopens_as_it_was_and_counts_once(words):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardtable.storage.saves.store.data_folder", lambda: Path(folder))
        with closing(Store(pytest.fail)) as store:
            session, ever_won = begin(store), False
            for word in words:
                if word == "open":
                    before, session = session, store.load("choice", load)
                    assert everything(session) == everything(before)
                elif session.legal_moves or word in ("undo", "redo", "restart"):
                    session = play(store, session, word)
                    ever_won |= session.status == "won"
            begin(store)
            assert tally(store) == (session.started, ever_won)


def test_a_save_writes_as_little_in_a_long_game_as_in_a_short_one(store):
    def rows_written(session):
        before = store.database.read(lambda db: db.total_changes)
        play(store, session, "one undo ten")
        return store.database.read(lambda db: db.total_changes) - before

    assert rows_written(begin(store, "one " * 300)) == rows_written(begin(store, "one"))


def test_each_game_keeps_its_own(store, window):
    class Other(Choice):
        id = "other"

    begin(store, "one")
    begin(store, "ten", game=Other)
    assert moves(window().load("choice", load)) == "one"
    assert moves(window().load("other", lambda _: Other)) == "ten"
    assert window().load("third", load) is None
    assert tally(store) == (0, 0)


@pytest.mark.parametrize("relaunch", [False, True])
@pytest.mark.parametrize(
    ("script", "counted", "unaided"),
    [
        ("", (0, 0), 0),
        ("one", (1, 0), 0),
        ("one undo", (1, 0), 0),
        ("one restart", (1, 0), 0),
        ("lose", (1, 0), 0),
        ("win", (1, 1), 1),
        ("win undo", (1, 1), 1),
        ("win undo lose", (1, 1), 1),
        ("win undo redo restart win", (1, 1), 1),
        ("lose undo win", (1, 1), 0),
        ("one restart win", (1, 1), 0),
    ],
)
def test_what_counts(store, window, relaunch, script, counted, unaided):
    begin(store, script)
    begin(window() if relaunch else store)
    assert (tally(store), summary(store).won_unaided) == (counted, unaided)


def test_a_late_save_does_not_bring_back_a_replaced_game(store, window):
    old = begin(store, "one")
    begin(store, deal=8)
    store.save(old)
    assert (window().load("choice", load).deal, tally(store)) == (8, (1, 0))


def test_a_computers_opening_move_does_not_start_the_game(store):
    begin(store, "one", seats=2, players=[Player("easy"), Player()])
    begin(store)
    assert tally(store) == (0, 0)


def test_results_by_the_opponents_level(store):
    me, easy, hard = Player(), Player("easy"), Player("hard")
    begin(store, "win", seats=2, players=[me, easy])
    begin(store, "one win", seats=2, players=[me, easy])
    begin(store, "one win", seats=2, players=[hard, me])
    begin(store, "one", seats=3, players=[me, hard, easy])
    begin(store, "one win", seats=2, players=[me, me])
    begin(store, "win", seats=2, players=[easy, hard])
    assert summary(store).levels == {
        "easy": WinCount(2, 1),
        "hard": WinCount(1, 1),
        "easy+hard": WinCount(1, 0),
        "human": WinCount(1, 1),
    }


def test_a_tournament_is_recorded_once_at_its_last_round(store):
    first = begin(store)
    first.match = Tournament("t")
    play(store, first, "ten lose")
    assert summary(store).tournaments == []
    last = begin(store)
    last.match = Tournament("t", (first.score,))
    play(store, last, "one win undo one win")
    assert (summary(store).tournaments, tally(store)) == ([12], (2, 1))


def reopen(store, record, script=""):
    session = replay(record, load)
    store.begin(session)
    return play(store, session, script)


def test_opening_a_finished_record_adds_nothing(store):
    record = parse_record({"game": "choice", "deal": 3, "moves": ["one", "win"]})
    reopen(store, record, "undo redo")
    reopen(store, record)
    begin(store)
    assert tally(store) == (0, 0)


def test_a_record_finished_twice_counts_once(store, tmp_path):
    path = tmp_path / "a.cardtable"
    path.write_text(json.dumps({"game": "choice", "deal": 3, "moves": ["one"]}))
    for _ in range(2):
        session = open_record(path, load)
        store.begin(session)
        play(store, session, "win")
    assert tally(store) == (1, 1)


def test_a_game_put_aside_in_a_record_is_no_loss_once_it_is_taken_up(store):
    record = parse_record(record_json(begin(store, "one", aids=["hint"])))
    begin(store)
    assert tally(store) == (1, 0)
    session = reopen(store, record, "one")
    assert tally(store) == (0, 0)
    play(store, session, "win")
    assert (tally(store), summary(store).won_with["hint"]) == ((1, 1), 1)


@pytest.mark.parametrize(("since", "unaided"), [("", 1), ("ten", 0), ("lose", 0)])
def test_going_back_to_an_earlier_record_is_undo(store, since, unaided):
    session = begin(store, "one")
    record = parse_record(record_json(session))
    play(store, session, since)
    reopen(store, record, "win")
    assert (tally(store), summary(store).won_unaided) == ((1, 1), unaided)


def test_playing_a_deal_again_is_another_game(store):
    record = parse_record(record_json(begin(store, "one win")))
    reopen(store, record.fresh(), "win")
    reopen(store, replace(record, moves=(), deal=8, cards=None), "win")
    assert tally(store) == (3, 3)


def test_a_finished_save_does_not_come_back_after_a_reset(store, window):
    begin(store, "win")
    assert Statistics(store).reset(Scope())
    later = window()
    later.save(later.load("choice", load))
    begin(later)
    assert tally(later) == (0, 0)


def test_two_windows_that_play_on_from_one_save_keep_both_lines(store, window):
    mine = begin(store, "one")
    other = window()
    theirs = play(other, other.load("choice", load), "ten ten")
    play(store, mine, "one one")
    play(other, theirs, "ten")
    kept = {entry.record().moves for entry in Statistics(store).unfinished(Scope())}
    assert kept == {("one", "one", "one"), ("one", "ten", "ten", "ten")}
    play(other, theirs, "win")
    assert moves(window().load("choice", load)) == "one one one"
    play(store, mine, "win")
    assert tally(store) == (1, 1)


def test_an_idle_window_neither_overwrites_nor_gives_up_the_others_game(store, window):
    idle = begin(store, "one")
    other = window()
    play(other, other.load("choice", load), "ten")
    idle.clock.set(99)
    store.save(idle)
    begin(store)
    assert moves(window().load("choice", load)) == "one ten"
    assert tally(store) == (0, 0)


def test_two_windows_on_different_deals_both_count(store, window):
    mine = begin(store, "one")
    other = window()
    theirs = begin(other, "ten", deal=8)
    play(store, mine, "one")
    assert tally(store) == (0, 0)
    play(other, theirs, "win")
    play(store, mine, "win")
    assert tally(store) == (2, 2)


class NewRules(Choice):
    rules_version = 2


class Crashing(Choice):
    def play(self, state, move):
        raise RuntimeError("oops")


@pytest.mark.parametrize(
    ("loader", "game", "cause"),
    [
        (lambda _: load("gone"), Choice, "no game gone"),
        (lambda _: NewRules, NewRules, "version 1 of the rules"),
        (lambda _: Crashing, Choice, "oops"),
    ],
)
def test_a_save_that_cannot_be_restored_is_kept(store, window, told, loader, game, cause):
    begin(store, "one ten")
    later = window()
    assert later.load("choice", loader) is None
    assert later.load("choice", loader) is None
    assert len(told) == 1 and cause in told[0]
    begin(later, game=game)
    begin(window(), game=game)
    assert tally(store) == (0, 0)
    assert moves(window().load("choice", load)) == "one ten"


def test_a_save_under_other_rules_survives_a_deal_made_without_loading_it(store, window):
    begin(store, "one")
    begin(window(), game=NewRules)
    assert moves(window().load("choice", load)) == "one"


def test_a_fault_in_scoring_costs_no_move(store, window):
    class NoScore(Choice):
        def time_bonus(self, state, seconds):
            raise RuntimeError

    session = Session(NoScore(), 1)
    play(store, session, "one win")
    assert moves(window().load("choice", load)) == "one win"
