"""Whatever becomes of a game's own search or of the worker, the question gets an answer."""

import psutil
import pytest
from PySide6.QtCore import QObject

from cardtable.engine.game.session import Session
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.isolated_catalog import IsolatedCatalog
from cardtable.plugins.install.installer import Installer
from cardtable.ui.worker_client import WorkerClient
from tests.plugins.making import faulty_code, game_code, put_beside, wheel


@pytest.fixture
def thinker(qapp):
    parent = QObject()
    thinker = WorkerClient(parent)
    thinker.faults = []
    thinker.faulted.connect(thinker.faults.append)
    yield thinker
    thinker.shut_down()


def answer(qtbot, thinker, game, *question, meanwhile=lambda: None):
    got = []
    thinker.ask(game, *question, answered=got.append, failed=got.append)
    qtbot.waitUntil(lambda: meanwhile() or bool(got), timeout=20_000)
    return got[0]


def second_position(site, method, fault):
    put_beside(site, "tiny", faulty_code(method, fault))
    session = Session(IsolatedCatalog().load("tiny")(), 1)
    session.play("stock-waste")
    return session


@pytest.mark.parametrize(
    ("method", "fault", "cause"),
    [
        ("hint", "os._exit(0)", "hint() crashed"),
        ("hint", "Hint(Move('up', 'down'), '')", "up-down is not a legal move"),
        ("value", "float('nan')", "nan is not a number"),
        ("branches", "(spin() for _ in 'x')", "branches() did not finish"),
        ("branches", "itertools.repeat(((), state))", "more than 20,000 items"),
    ],
)
def test_the_hosts_search_stands_in(qtbot, thinker, site, impatient, method, fault, cause):
    session = second_position(site, method, fault)
    for _ in range(2):
        hint = answer(qtbot, thinker, session.game, "hint", session.view())
        assert hint.move in session.legal_moves
    assert [cause in str(fault) for fault in thinker.faults] == [True]


def test_a_solver_that_asks_whether_to_stop_has_not_hung(qtbot, thinker, site, impatient):
    polls = "[*iter(lambda: time.sleep(0.05) or rest[0](), True)] and Solution('unknown')"
    session = second_position(site, "solve", polls)
    assert answer(qtbot, thinker, session.game, "solve", session.state, 1.2).verdict == "unknown"
    assert not thinker.faults


def test_an_opponent_moves_though_every_worker_is_killed(qtbot, thinker):
    session = Session(IsolatedCatalog().load("kolmonen")(), 1)

    def kill():
        if thinker.process_id:
            psutil.Process(thinker.process_id).kill()

    question = (session.game, "choose", session.view(), "easy")
    assert answer(qtbot, thinker, *question, meanwhile=kill) in session.legal_moves
    thinker.faults.clear()
    assert answer(qtbot, thinker, *question) in session.legal_moves and not thinker.faults


def test_each_plugin_gets_its_own_version_of_a_library(qtbot, thinker, index, tmp_path):
    for number, name in enumerate(("one", "two"), 1):
        # Like many a compiled library, it can be loaded only once in a process.
        once = "import sys\nassert not hasattr(sys, 'helped')\nsys.helped = True\n"
        index.library("helper", f"{number}.0", f"{once}{name} = {name!r}")
        hint = f"Tiny.hint = lambda self, view: Hint(view.moves[0], {name})"
        code = game_code(name, before=f"from helper import {name}", after=hint)
        plugin = wheel(tmp_path, name, code, requires=[f"helper=={number}"])
        Installer(Catalog()).install(str(plugin))
    catalog = IsolatedCatalog()
    for name in ("one", "two", "one"):
        session = Session(catalog.load(name)(), 1)
        assert answer(qtbot, thinker, session.game, "hint", session.view()).reason == name
    assert not thinker.faults
