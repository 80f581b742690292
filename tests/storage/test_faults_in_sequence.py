"""Random sequences of play, a full disk, read-only files, a lock and a kill. Needs no mount."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardtable.storage.database import database
from cardtable.storage.saves.store import Store
from cardtable.storage.write_queue import SavingState
from tests.storage.games import begin, load, play, tally

resource = pytest.importorskip("resource")

NOBODY = 65534
WORDS = ("one", "ten", "one", "ten", "win", "lose", "undo", "redo", "restart")
READ_ONLY = {
    "the file": ("home/data/games.sqlite",),
    "its folder": ("home/data", "home/data/*"),
    "the home": ("home", "home/*", "home/data/games*"),
}


def position(session):
    return session and (session.id, session.cursor, [step.move.text for step in session.steps])


class Faults(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.exits = ExitStack()
        self.root = Path(self.exits.enter_context(tempfile.TemporaryDirectory()))
        patch = self.exits.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("CARDTABLE_HOME", str(self.root / "home"))
        patch.setenv("TMPDIR", str(self.root / "temporary"))
        patch.setattr(database, "_PATIENCE_MS", 0)
        if os.getuid() == 0:
            os.chown(self.root, NOBODY, NOBODY)
        self.is_full, self.is_read_only, self.lock = False, False, None
        self.store = self.session = self.safe = None
        self.bar = ""
        self.won = {}
        """For each game that a person has moved in, whether it was ever won."""

    @contextmanager
    def as_player(self):
        """Permissions do not bind root, and pytest must be able to write between the steps."""
        is_root, limits = os.getuid() == 0, resource.getrlimit(resource.RLIMIT_FSIZE)
        with ExitStack() as undo:
            if is_root:
                os.setresuid(NOBODY, NOBODY, 0)
                undo.callback(os.setresuid, 0, 0, 0)
            if self.is_full:
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
                undo.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
            yield

    def launch(self):
        self.bar = ""
        with self.as_player():
            self.store = Store(pytest.fail, lambda saving: setattr(self, "bar", saving.message))
            self.session = self.store.load("choice", load)

    def note(self):
        if self.session.started:
            self.won[self.session.id] = (
                self.won.get(self.session.id) or self.session.status == "won"
            )
        if not self.store.saving.is_at_risk:
            self.safe = position(self.session), self.won.copy()

    @initialize()
    def first_launch(self):
        self.launch()
        self.new_deal()

    @rule()
    def new_deal(self):
        with self.as_player():
            self.session = begin(self.store)
        self.note()

    @rule(words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=4))
    def moves(self, words):
        for word in words:
            if self.session.legal_moves or word in ("undo", "redo", "restart"):
                with self.as_player():
                    self.session = play(self.store, self.session, word)
                self.note()

    @rule()
    def the_timer_retries(self):
        with self.as_player():
            self.store.saving.retry()
        self.note()
        if not (self.is_full or self.is_read_only or self.lock):
            assert self.store.saving.state is SavingState.SAVED
        if not self.is_full:
            assert not self.store.saving.is_at_risk

    @rule()
    def the_disk_fills_or_is_freed(self):
        self.is_full = not self.is_full

    @precondition(lambda self: not self.is_read_only)
    @rule(what=st.sampled_from(sorted(READ_ONLY)))
    def read_only(self, what):
        self.is_read_only = True
        for pattern in READ_ONLY[what]:
            for path in self.root.glob(pattern):
                path.chmod(0o555)

    @precondition(lambda self: self.is_read_only)
    @rule()
    def writable(self):
        self.is_read_only = False
        for path in self.root.rglob("*"):
            path.chmod(0o755)

    @precondition(lambda self: self.lock or not (self.is_full or self.is_read_only))
    @rule()
    def another_program_locks_or_lets_go(self):
        if self.lock:
            self.let_go()
            return
        with self.as_player():
            # The window's connection may still be read-only, and they would share its files.
            self.store.database.close()
            self.lock = sqlite3.connect(self.store.database.path)
            self.lock.execute("BEGIN IMMEDIATE")

    def let_go(self):
        if self.lock:
            with self.as_player():
                self.lock.close()
            self.lock = None

    @rule(is_killed=st.booleans())
    def relaunch(self, is_killed):
        if is_killed:
            self.kill()
        else:
            with self.as_player():
                self.store.close()
            self.note()
        self.launch()
        shown, won = self.safe
        assert position(self.session) == shown
        self.won = won.copy()

    def kill(self):
        """Put every file back as it was, whatever closing has done to it."""
        files = [path for path in self.root.rglob("*") if path.is_file()]
        left = {path: (path.read_bytes(), path.stat()) for path in files}
        folders = {path: path.stat() for path in self.root.rglob("*") if path.is_dir()}
        self.let_go()
        self.store.database.close()
        self.store.saving._rescue.release()
        for path in folders:
            path.chmod(0o755)
        for path, (data, status) in left.items():
            path.unlink(missing_ok=True)
            path.write_bytes(data)
            os.chown(path, status.st_uid, -1)
            path.chmod(status.st_mode)
        for path, status in folders.items():
            path.chmod(status.st_mode)

    @invariant()
    def the_bar_is_true(self):
        saving = self.store.saving
        assert self.bar == saving.message
        assert bool(self.bar) == (saving.state is not SavingState.SAVED)
        assert ("lost if you quit" in self.bar) == saving.is_at_risk
        if not self.bar:
            assert self.on_disk() == position(self.session)[1:]

    def on_disk(self):
        with tempfile.TemporaryDirectory() as copy:
            for path in self.root.glob("home/data/games.sqlite*"):
                shutil.copyfile(path, Path(copy, path.name))
            with closing(sqlite3.connect(Path(copy, "games.sqlite"))) as db:
                ((cursor,),) = db.execute("SELECT cursor FROM saves")
                return cursor, [m for (m,) in db.execute("SELECT move FROM steps ORDER BY number")]

    def teardown(self):
        with self.exits:
            self.let_go()
            self.writable()
            self.is_full = False
            if self.store:
                with closing(self.store), self.as_player():
                    begin(self.store)
                    assert tally(self.store) == (len(self.won), sum(self.won.values()))
                    assert (self.bar, list(self.root.rglob("*.rescue"))) == ("", [])


TestFaults = Faults.TestCase
TestFaults.settings = settings(max_examples=20, stateful_step_count=40)


@pytest.fixture
def faults():
    machine = Faults()
    machine.first_launch()
    yield machine
    machine.teardown()


@pytest.mark.parametrize("what", READ_ONLY)
@pytest.mark.parametrize("is_killed", [False, True])
def test_saving_resumes_after_a_read_only_start(faults, what, is_killed):
    faults.moves(["one", "ten"])
    faults.read_only(what)
    faults.relaunch(is_killed)
    faults.moves(["win", "undo", "one"])
    assert "read-only" in faults.bar
    faults.writable()
    faults.the_timer_retries()
    faults.the_bar_is_true()
