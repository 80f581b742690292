import csv
import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import pytest

from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.storage.database import database
from cardtable.storage.rescue import rescue_folders
from cardtable.storage.settings import Settings
from cardtable.storage.statistics.export import history_csv
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from cardtable.storage.write_queue import SavingState
from cardtable.support.errors import GameFault
from tests.storage.games import Choice, begin, load, moves, play, tally


class NewRules(Choice):
    rules_version = 2


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_MS", 0)


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def rescue_files():
    return [path for folder in rescue_folders() for path in folder.glob("*")]


def test_each_failure_is_told_with_its_own_cause(store, told, full_disk):
    session = begin(store, "one")
    for fault in (lambda: locked(store), full_disk, lambda: locked(store)):
        with fault():
            play(store, session, "ten ten")
        store.saving.retry()
        assert (store.saving.state, store.saving.message) == (SavingState.SAVED, "")
    assert ["locked" in message for message in told] == [True, False, True]
    assert ["lost if you quit" in message for message in told] == [False, True, False]


def test_a_killed_window_leaves_its_moves_and_results_to_the_next(store, window):
    script = (
        "import os\nfrom cardtable.storage.saves.store import Store\n"
        "from tests.storage.games import *\n"
        "store = Store(print)\nplay(store, store.load('choice', load), 'win undo')\n"
        "begin(store, 'ten one ten undo')\nos._exit(0)"
    )
    begin(store, "one")
    with locked(store):
        root = Path(__file__).parents[2]
        subprocess.run([sys.executable, "-c", script], cwd=root, check=True)
    later = window()
    assert (moves(later.load("choice", load)), tally(later)) == ("ten one", (1, 1))
    assert rescue_files() == []


def test_an_open_windows_rescue_file_is_left_to_it(store, window):
    session = begin(store, "one")
    with locked(store):
        play(store, session, "ten")
    assert moves(window().load("choice", load)) == "one"
    play(store, session, "ten")
    assert len(Statistics(store).unfinished(Scope())) == 1


def test_the_rescue_file_goes_to_the_temporary_folder_if_it_must(window, private_home):
    private_home.write_text("in the way")
    with closing(window()) as store:
        begin(store, "one ten")
    settings = Settings(print)
    settings.set("theme", "wood")
    settings.saving.close()
    assert {path.parent for path in rescue_files()} == {rescue_folders()[-1]}
    private_home.unlink()
    assert moves(window().load("choice", load)) == "one ten"
    for _ in range(2):
        assert Settings(pytest.fail).get("theme", "") == "wood"
    assert rescue_files() == []


@pytest.mark.parametrize("damage", [(b"SQLite", b"junk.."), (b'"score"', b'"scare"'), (b"{", b"[")])
def test_a_damaged_rescue_file_harms_nothing(store, window, told, damage):
    session = begin(store, "one")
    with locked(store):
        play(store, session, "ten")
        store.close()
    (path,) = rescue_files()
    path.write_bytes(path.read_bytes().replace(*damage))
    told.clear()
    for _ in range(2):
        assert moves(window().load("choice", load)) == "one"
    (kept,) = rescue_files()
    assert len(told) == 1 and str(kept) in told[0]


def test_the_first_rescue_format_is_taken_in(window):
    rescue_folders()[0].mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("samples") / "games-1.rescue", rescue_folders()[0])
    store = window()
    assert (moves(store.load("choice", load)), tally(store)) == ("ten one", (1, 1))


def reloaded(store, old, game):
    session = Session(game(), old.deal)
    session.id = old.id
    session.play("one")
    store.begin(session)
    return session


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_reload_under_other_rules_sets_the_save_aside(store, window, told, is_locked):
    old = begin(store, "one ten ten undo")
    with locked(store) if is_locked else nullcontext():
        play(store, reloaded(store, old, NewRules), "one")
        store.save(old)
    begin(store, "ten", game=NewRules)
    assert "version 1" in told[0]
    assert moves(window().load("choice", lambda _: NewRules)) == "ten"
    back = window().load("choice", load)
    assert (moves(back), back.can_redo) == ("one ten", True)


def test_rules_that_change_under_a_session_do_not_overwrite_its_save(store, window):
    session = begin(store, "one ten")
    session.game = NewRules()
    play(store, session, "restart")
    begin(store, game=NewRules)
    assert moves(window().load("choice", load)) == "one ten"


def test_a_plugins_fault_costs_no_save_and_bars_no_new_deal(store, window):
    def hanging(_):
        raise GameFault("It does not answer.")

    begin(store, "one ten")
    later = window()
    with pytest.raises(GameFault):
        later.load("choice", hanging)
    assert later.load("choice", hanging) is None
    begin(later)
    assert (moves(window().load("choice", load)), tally(later)) == ("one ten", (0, 0))


def test_no_control_character_reaches_the_csv(store):
    begin(store, "win", players=[Player(name="\x1b[31m=Å\x07sa\r\n\u202e")])
    titles = {"choice": "\x1b]0;owned\x07Red\x9b2J\x00\ud800!"}
    text = history_csv(Statistics(store).whole_history(Scope()), titles)
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["title"], row["players"].rstrip()) == ("Red  !", "'=Å sa")
