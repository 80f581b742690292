import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.storage.database import database, schema
from cardtable.storage.statistics.export import history_csv
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from tests.storage.games import begin, load, moves, play, tally

PLAYER = """
from cardtable.storage.saves.store import Store
from tests.storage.games import begin, load, play
store = Store(exit)
session = store.load("choice", load) or begin(store)
while True:
    print(play(store, session, "one").cursor, flush=True)
"""


def test_a_killed_process_loses_no_move_that_it_showed(window, told):
    chance = random.Random(1)
    for _ in range(6):
        command, root = [sys.executable, "-c", PLAYER], Path(__file__).parents[2]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as process:
            shown = process.stdout.readline()
            time.sleep(chance.random() / 50)
            process.kill()
            last = int((shown + process.stdout.read()).split()[-1])
        with closing(window()) as store:
            assert store.load("choice", load).cursor in (last, last + 1)
    assert told == []


def test_reading_makes_no_file(store):
    assert (store.load("choice", load), tally(store)) == (None, (0, 0))
    assert not store.database.path.parent.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_a_folder_that_goes_missing_is_made_again(store, window, told):
    session = begin(store, "one ten")
    shutil.rmtree(store.database.path.parent)
    play(store, session, "one")
    assert (moves(window().load("choice", load)), told) == ("one ten one", [])


def test_a_full_disk_is_told_once_and_all_is_saved_when_there_is_room(
    store, window, told, full_disk
):
    begin(store, "lose")
    first = begin(store, "one")
    with full_disk():
        play(store, first, "ten win")
        begin(store, "one")
        last = begin(store, "ten ten")
        assert store.load("choice", load) is last
        assert not Statistics(store).reset(Scope())
    assert len(told) == 1 and str(store.database.path.parent) in told[0]
    store.close()
    assert (moves(window().load("choice", load)), tally(window())) == ("ten ten", (3, 1))


def test_what_is_stored_opens_when_nothing_can_be_written(store, window, told, full_disk):
    begin(store, "win")
    begin(store, "one")
    store.close()
    with full_disk():
        later = window()
        session = play(later, later.load("choice", load), "ten one")
        assert (moves(session), tally(later), len(told)) == ("one ten one", (1, 1), 1)


def test_play_goes_on_when_the_folder_cannot_be_made(store, told):
    folder = store.database.path.parent
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    session = begin(store, "one ten")
    assert (store.load("choice", load), tally(store), len(told)) == (session, (0, 0), 1)
    assert folder.read_text() == "in the way"


def test_a_locked_file_is_written_when_it_is_free(window, told, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_MS", 5)
    store = window()
    session = begin(store, "one")
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        play(store, session, "ten ten")
    store.save(session)
    assert (moves(window().load("choice", load)), len(told)) == ("one ten ten", 1)


def kept_files(store):
    return list(store.database.path.parent.glob("*damaged*.sqlite"))


def test_a_file_that_is_no_database_is_set_aside_each_time(window, told):
    for junk in (b"junk" * 999, b"more junk" * 999):
        store = window()
        store.database.path.parent.mkdir(parents=True, exist_ok=True)
        store.database.path.write_bytes(junk)
        assert store.load("choice", load) is None
        begin(store, "one")
        assert moves(store.load("choice", load)) == "one"
        store.close()
        (kept,) = [path for path in kept_files(store) if path.read_bytes() == junk]
        assert str(kept) in told[-1]
    assert len(told) == 2


@pytest.mark.parametrize("damaged", ["by_game", "records"])
def test_what_can_be_read_of_a_damaged_file_is_kept_in_use(store, window, told, damaged):
    for script in ("win", "lose", "win", "one ten"):
        begin(store, script)
    query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
    page = store.database.read(lambda db: db.execute(query, (damaged,)).fetchone()[0])
    store.close()
    data = bytearray(store.database.path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    store.database.path.write_bytes(data)
    later = window()
    play(later, later.load("choice", load), "win")
    assert (moves(window().load("choice", load)), tally(later)) == ("one ten win", (4, 3))
    # The header got a new stamp before the damage came to light.
    assert [path.read_bytes()[100:] for path in kept_files(store)] == [data[100:]]
    assert len(told) == 1


@pytest.mark.parametrize("seed", range(25))
def test_no_damage_stops_play(store, window, seed):
    for script in ("win", "one lose", "ten", "one ten undo"):
        begin(store, script)
    store.close()
    chance, data = random.Random(seed), bytearray(store.database.path.read_bytes())
    for place in chance.sample([i for i, byte in enumerate(data) if byte], 1 + seed % 25):
        data[place] = chance.randrange(256)
    store.database.path.write_bytes(data[: chance.randrange(len(data))] if seed % 6 == 0 else data)
    later = window()
    later.load("choice", load)
    begin(later, "ten win")
    statistics = Statistics(later)
    for scope in (Scope(), *statistics.option_sets()):
        assert statistics.summary(scope).rate <= 1
        statistics.days(scope)
        history_csv([*statistics.unfinished(scope), *statistics.whole_history(scope)], {})
    begin(later, "one one")
    assert moves(later.load("choice", load)) == "one one"


def test_a_garbled_column_name_is_damage(store, window, told):
    begin(store, "one")
    store.close()
    path = store.database.path
    path.write_bytes(path.read_bytes().replace(b"started INTEGER", b"stArved INTEGER"))
    begin(window(), "ten")
    assert moves(window().load("choice", load)) == "ten"
    assert len(told) == len(kept_files(store)) == 1


def test_a_newer_releases_data_is_left_untouched(store, window, told):
    begin(store, "one")
    store.database.write(lambda db: db.execute("PRAGMA user_version = 99"))
    store.close()
    before = store.database.path.read_bytes()
    later = window()
    assert later.load("choice", load) is None
    begin(later, "ten win")
    assert not Statistics(later).reset(Scope())
    later.close()
    assert (store.database.path.read_bytes(), kept_files(store)) == (before, [])
    assert len(told) == 1 and "newer release" in told[0]


def test_a_later_migration_keeps_the_data(store, window, monkeypatch):
    begin(store, "one")
    added = ("CREATE TABLE later (x)",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, added))
    later = window()
    assert moves(later.load("choice", load)) == "one"
    assert later.database.read(lambda db: db.execute("SELECT * FROM later").fetchall()) == []
