"""A stranger's game answers from another process, and its faults become one kind of error."""

import os
import signal
import sys

import psutil
import pytest

from cardtable.api import Game
from cardtable.engine.game.session import Session
from cardtable.formats.record import parse_record, record_json, replay
from cardtable.isolation.guard.child import Child
from cardtable.plugins.discovery import leases
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.isolated_catalog import IsolatedCatalog
from cardtable.plugins.discovery.leases import sweep
from cardtable.plugins.discovery.store import plugins_folder
from cardtable.plugins.install.installer import Installer
from cardtable.support.errors import GameFault
from cardtable.support.language import speak
from tests.plugins.making import edit, faulty_code, game_code, one_file, put_beside, wait_for


def fenced(site, code):
    put_beside(site, "tiny", code)
    return IsolatedCatalog().load("tiny")()


def drawn(game):
    opening = game.deal(game.shuffle(1))
    return opening, game.play(opening, game.legal_moves(opening)[-1])


OWN_DATA = """
import enum
class Phase(enum.Enum):
    EARLY, LATE = 1, 2

def play(self, state, move):
    phase = Phase.LATE if state.data.get("phase") is Phase.EARLY else Phase.EARLY
    return Patience.play(self, state, move).with_data(phase=phase)

Tiny.play = play
Tiny.score = lambda self, state: state.data["phase"].value if state.data else 0
Tiny.refusal = lambda self, state, move: tr("No.")
Tiny.translations = {"sv": {"No.": "Nej."}}
"""


def test_a_fenced_game_plays_as_the_real_one_and_is_never_imported(site):
    game = fenced(site, game_code(after=OWN_DATA))
    session = Session(game, 3)
    seen = []
    for _ in range(25):
        session.play(session.legal_moves[0])
        seen.append((session.state.piles, session.legal_moves, session.score, session.status))
    assert "tiny" not in sys.modules and isinstance(game, Game) and game.title == "Tiny"
    assert session.state_at(1).data == session.state_at(3).data != session.state_at(2).data
    assert game.score(session.state_at(1)) == 1
    real = Session(Catalog().load("tiny")(), 3)
    for move, expected in zip(session.moves, seen, strict=True):
        real.play(move)
        assert (real.state.piles, real.legal_moves, real.score, real.status) == expected
    assert list(game.layout(viewer=1)) == list(real.game.layout(1))
    speak("sv")
    try:
        assert game.refusal(real.opening, move) == "Nej."
    finally:
        speak("en")


def test_a_record_is_replayed_in_a_few_crossings(site, monkeypatch):
    game = fenced(site, game_code(after=OWN_DATA))
    session = Session(game, 3)
    for _ in range(40):
        session.play(session.legal_moves[-1])
    asked, ask = [], Child.ask
    monkeypatch.setattr(Child, "ask", lambda *given: asked.append(given) or ask(*given))
    again = replay(parse_record(record_json(session)), lambda _: type(game))
    assert [step.state for step in again.steps] == [step.state for step in session.steps]
    assert again.legal_moves == session.legal_moves and len(asked) < 20
    assert again.score == session.score == 2


@pytest.mark.parametrize("fault", ["1 / 0", "os._exit(1)"])
def test_a_fault_in_a_record_is_named_all_the_same(site, fault):
    game = fenced(site, faulty_code("play", fault))
    record = parse_record({"game": "tiny", "deal": 1, "moves": ["stock-waste"] * 3})
    with pytest.raises(GameFault, match=r"play\(\)"):
        replay(record, lambda _: type(game))


def test_the_apps_own_games_are_called_directly():
    assert IsolatedCatalog().load("tower") is Catalog().load("tower")


FAULTS = [
    ("score", "time.sleep(600)", "score() did not finish within 0.3 seconds"),
    ("score", "7 ** 10**10", "score() did not finish"),
    ("score", "float('nan')", "nan is not a number"),
    ("score", "10**5000", "a huge number"),
    ("score", "eat()", "score() took more than 200 MB"),
    ("moves", "spin()", "moves() did not finish"),
    ("moves", "itertools.repeat(Move('stock', 'waste'))", "more than 20,000 items"),
    ("moves", "['stock-waste']", "moves() gave an answer that cannot be used: 'stock-waste' is"),
    ("won", "os._exit(3)", "won() crashed or quit (exit code 3)"),
    ("won", "ctypes.string_at(0)", "won()"),
    ("won", "sys.exit()", "won() tried to quit"),
]


@pytest.mark.parametrize(("method", "fault", "cause"), FAULTS)
def test_a_fault_is_named_and_the_game_goes_on(site, impatient, method, fault, cause):
    game = fenced(site, faulty_code(method, fault))
    opening, second = drawn(game)
    ask = game.score if method == "score" else game.legal_moves
    before = ask(opening)
    with pytest.raises(GameFault) as raised:
        ask(second)
    assert "The plugin tiny" in str(raised.value) and cause in str(raised.value)
    assert raised.value.method == method
    assert ask(opening) == before


def test_a_call_that_hung_is_not_waited_for_again(site, impatient, monkeypatch):
    game = fenced(site, faulty_code("figures", "time.sleep(600)"))
    _, second = drawn(game)
    with pytest.raises(GameFault) as raised:
        game.figures(second, 0, 1.0)
    assert "in figures" in raised.value.details or sys.platform == "win32"
    monkeypatch.setattr(Child, "ask", lambda *_: pytest.fail("it was asked again"))
    with pytest.raises(GameFault, match="figures"):
        game.figures(second, 0, 2.0)


def test_a_process_that_was_killed_at_rest_is_replaced_in_silence(site):
    game = fenced(site, game_code(after="Tiny.score = lambda *_: __import__('os').getpid()"))
    opening, _ = drawn(game)
    first = game.score(opening)
    os.kill(first, signal.SIGTERM)
    wait_for(lambda: not psutil.pid_exists(first) or psutil.Process(first).status() == "zombie")
    assert game.score(opening) not in (first, os.getpid())


def test_an_open_game_outlasts_an_update_and_a_removal(tmp_path):
    file = one_file(tmp_path, after="Tiny.score = lambda *_: 1")
    installer, window = Installer(Catalog()), IsolatedCatalog()
    installer.install(str(file))
    old = window.load("tiny")()
    opening, _ = drawn(old)
    edit(file, "*_: 1", "*_: 2")
    installer.update("tiny")
    assert window.load("tiny")().score(opening) == 2
    installer.remove("tiny")
    for child in psutil.Process().children():
        if "cardtable.isolation.proxy.server:serve" in child.cmdline():
            child.kill()
            child.wait()
    assert old.score(opening) == 1 and "tiny" not in [game.id for game in Catalog().games()]
    sweep(plugins_folder())
    assert len(list(plugins_folder().rglob("tiny.py"))) == 2
    leases._held.clear()  # The locks go, as when the window ends.
    sweep(plugins_folder())
    assert not list(plugins_folder().iterdir())
