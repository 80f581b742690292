"""A backup, or a sync tool's copy, takes the database's place at an awkward moment."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.storage.database import database
from cardtable.storage.saves.store import Store
from cardtable.storage.write_queue import SavingState
from tests.storage.games import begin, load, moves, play, tally

posix = pytest.mark.skipif(sys.platform == "win32", reason="signals, links and open files")

OPENING = """
import os, signal, sqlite3
from cardtable.storage.database import database
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from cardtable.storage.saves.store import Store
from tests.storage.games import begin, load, play
"""
# The first write that makes the file grow ends the process, when half of the commit is written.
KILLED_IN_A_COMMIT = """
import resource
store = Store(exit)
session = play(store, store.load("choice", load), "ten")
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (store.database.path.stat().st_size,) * 2)
for _ in range(9000):
    session.play("one")
store.save(session)
"""
# The store writes through a log, as it did in the releases that had one.
WITH_A_LOG = """
def open_for_writing(path, patience_ms):
    connection = database.connect(path, "mode=rwc")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = OFF")
    return connection
database.open_for_writing, database.stamp = open_for_writing, lambda connection: 0
database.Database._notice_replacement = lambda *_: None
store = Store(exit)
"""


def start(script):
    command = [sys.executable, "-c", OPENING + script]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2])


def run(script):
    with start(script) as process:
        return process.wait()


def crash_with_a_log(path, script):
    assert run(f"{WITH_A_LOG}{script}\nos._exit(0)") == 0
    assert Path(f"{path}-wal").stat().st_size


@pytest.fixture
def path(store):
    return store.database.path


def backup(path, wins, script="one", uses_log=False):
    """Win so many more games, begin another, quit, and copy the file."""
    with closing(Store(pytest.fail)) as store:
        for _ in range(wins):
            begin(store, "win")
        play(store, begin(store) if wins else store.load("choice", load), script)
    if uses_log:
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA journal_mode = WAL")
    return path.read_bytes()


def in_place(path, data):
    path.write_bytes(data)


def by_rename(path, data):
    path.with_name("new").write_bytes(data)
    path.with_name("new").replace(path)


def opened(window):
    """Return the number of results and the moves that a launch finds in a sound file."""
    with closing(window()) as store:
        found = tally(store)[0], moves(store.load("choice", load))
        assert (
            store.database.read(lambda db: db.execute("PRAGMA integrity_check").fetchone()[0])
            == "ok"
        )
    return found


@posix
def test_a_kill_in_a_commit_is_rolled_back(path, window, told):
    backup(path, 3)
    assert run(KILLED_IN_A_COMMIT) == -signal.SIGXFSZ
    assert Path(f"{path}-journal").exists()
    assert (opened(window), told) == ((3, "one ten"), [])


@posix
@pytest.mark.parametrize("restore", [in_place, by_rename])
def test_each_backup_opens_whole_after_a_kill_in_a_commit(path, window, told, restore):
    backups = {(40, "one"): backup(path, 40)}
    path.unlink()
    first = backups[2, "one"] = backup(path, 2)
    # These have had as many commits as the file that is killed, give or take a few.
    for count in range(2, 6):
        backups[2, " ".join(["one"] * count)] = backup(path, 0)
    for expected, data in backups.items():
        restore(path, first)
        assert run(KILLED_IN_A_COMMIT) == -signal.SIGXFSZ
        restore(path, data)
        assert (opened(window), path.read_bytes() == data, told) == (expected, True, [])


def test_backups_and_kills_at_any_moment_in_sequence(path, window, told):
    chance, data = random.Random(1), backup(path, 20)
    script = """
store = Store(exit)
session = store.load("choice", load)
while True:
    print(play(store, session, "ten").cursor, flush=True)
"""
    for is_restored in (True, False, False, True, True, False):
        with start(script) as process:
            shown = process.stdout.readline()
            time.sleep(chance.random() / 50)
            process.kill()
            last = int((shown + process.stdout.read()).split()[-1])
        if is_restored:
            in_place(path, data)
        results, played = opened(window)
        assert results == 20
        assert len(played.split()) in ((1,) if is_restored else (last, last + 1))
    assert told == []


@pytest.mark.parametrize("replace", [in_place, pytest.param(by_rename, marks=posix)])
@pytest.mark.parametrize("kind", ["another", "with a log", "older", "played on elsewhere"])
def test_a_file_replaced_under_a_window_keeps_its_results_and_the_game(
    path, window, told, replace, kind
):
    data = backup(path, 30, uses_log=kind == "with a log")
    if kind == "played on elsewhere":
        first, data = data, backup(path, 0, "one one")
        in_place(path, first)
    elif kind != "older":
        path.unlink()
        backup(path, 1)
    store = window()
    session = play(store, store.load("choice", load), "ten ten")
    replace(path, data)
    assert tally(store) == (30, 30)
    play(store, session, "one")
    store.close()
    assert (opened(window), told) == ((30, "one ten ten one"), [])


@pytest.mark.parametrize(
    ("elsewhere", "reopens"),
    [("", "one ten"), ("one one", "one ten"), ("ten one", "one ten one")],
)
def test_the_game_outlasts_a_replacement_with_no_further_move(path, window, elsewhere, reopens):
    first, data = backup(path, 3), backup(path, 0, elsewhere)
    in_place(path, first)
    store = window()
    session = play(store, store.load("choice", load), "ten")
    in_place(path, data)
    store.save(session)
    store.close()
    assert opened(window) == (3, reopens)


def test_closing_a_window_leaves_a_replaced_file_alone(path, store):
    data = backup(path, 5)
    begin(store, "ten win")
    in_place(path, data)
    store.close()
    assert [each.read_bytes() for each in path.parent.iterdir()] == [data]


def test_another_window_is_not_taken_for_a_replacement(store, window):
    session, other = begin(store, "one"), window()
    begin(other, "win")
    play(store, session, "ten")
    assert (tally(other)[1], store.database.generation, other.database.generation) == (1, 0, 0)


def test_moves_wait_while_a_copy_is_half_written(path, store, window):
    data = backup(path, 30)
    path.unlink()
    session = begin(store, "ten")
    with path.open("wb", buffering=0) as copy:
        for part in (data[:50], data[50:9000], data[9000:-4096], data[-4096:]):
            play(store, session, "one")
            assert store.saving.state is SavingState.RESCUED and "replacing" in store.saving.message
            copy.write(part)
    store.saving.retry()
    assert (opened(window), store.saving.message) == ((30, "ten one one one one"), "")


def test_a_copy_that_is_never_finished_is_set_aside(path, store, window, monkeypatch):
    session = begin(store, "ten")
    in_place(path, b"junk" * 999)
    play(store, session, "one")
    monkeypatch.setattr(database, "_COPYING_SECONDS", -1)
    store.saving.retry()
    assert (opened(window), len(list(path.parent.glob("*damaged*")))) == ((0, "ten one"), 1)


@pytest.mark.parametrize(
    ("wins", "script", "results"),
    [
        (0, "begin(store, 'win')", 1),
        (5, "begin(store, 'win')", 7),
        (5, "begin(store, 'win'); Statistics(store).reset(Scope()); begin(store, 'win')", 1),
        (5, "for _ in range(150): begin(store, 'win')", 156),
    ],
    ids=["new file", "old file", "reset", "checkpoints"],
)
def test_an_earlier_releases_log_gives_its_moves(path, window, told, wins, script, results):
    if wins:
        backup(path, wins)
    crash_with_a_log(path, f"{script}\nbegin(store, 'ten ten')")
    assert (opened(window), told) == ((results, "ten ten"), [])
    assert list(path.parent.iterdir()) == [path]


@posix
def test_a_log_is_folded_in_where_there_is_no_shared_memory(path, window, told, tmp_path):
    crash_with_a_log(path, "begin(store, 'ten ten')")
    Path(f"{path}-shm").unlink()
    Path(f"{path}-shm").symlink_to(tmp_path / "no" / "such")
    assert (opened(window), told) == ((0, "ten ten"), [])
    assert list(path.parent.iterdir()) == [path]


def test_a_log_gives_its_moves_while_the_disk_is_full(path, window, full_disk):
    crash_with_a_log(path, "begin(store, 'ten ten')")
    with full_disk():
        store = window()
        play(store, store.load("choice", load), "one")
    store.close()
    assert opened(window) == (0, "ten ten one")


@pytest.mark.parametrize(
    ("wins", "uses_log", "before", "script"),
    [
        (200, True, 0, "for _ in range(9): begin(store, 'win')"),
        (3, True, 0, "for _ in range(9): begin(store, 'win')"),
        (3, True, 2, "begin(store, 'win')"),
        (3, True, 3, "play(store, store.load('choice', load), 'ten')"),
        (3, True, 60, "begin(store, 'win')"),
        (3, False, 3, "begin(store, 'win')"),
    ],
)
def test_an_earlier_releases_log_is_kept_away_from_a_backup(
    path, window, told, wins, uses_log, before, script
):
    data = backup(path, wins, uses_log=uses_log)
    path.unlink()
    if before:
        backup(path, before)
    crash_with_a_log(path, script)
    log = Path(f"{path}-wal").read_bytes()
    in_place(path, data)
    assert opened(window) == (wins, "one")
    (kept,) = path.parent.glob("*replaced*")
    assert kept.read_bytes() == log and len(told) == 1 and str(kept) in told[0]


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_window_and_saves_the_clock(path, monkeypatch, number):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    script = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
from cardtable.cli.window import open_window
def play_a_move(window):
    window.parts.dealer.resume("tripeaks")
    window.parts.client.move(window.parts.client.session.legal_moves[0])
    window.parts.client.session.clock.set(500, running=True)
    QTimer.singleShot(0, lambda: (print(flush=True), QMessageBox(window).exec()))
exit(open_window(play_a_move))
"""
    with start(script) as process:
        process.stdout.readline()
        os.kill(process.pid, number)
        try:
            assert process.wait(60) == 128 + number
        finally:
            process.kill()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT cursor, seconds >= 500 FROM saves").fetchall() == [(1, 1)]
    assert list(path.parent.glob("games*")) == [path]
