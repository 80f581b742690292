"""Where Numba is missing or cannot load, every game still has hints, opponents and a solver."""

import json
import subprocess
import sys

import pytest

PLAY = """
import json, sys
if sys.argv[1] == "missing":
    sys.modules["numba"] = sys.modules["llvmlite"] = None
from cardtable.cli import main
for game in ("tripeaks", "tower", "corona", "kolmonen"):
    with open("game.cardtable", "w") as file:
        json.dump({"game": game, "deal": 1}, file)
    main(["hint", "game.cardtable", "--json"])
    if game != "kolmonen":
        main(["solve", "game.cardtable", "--seconds", "0.1", "--json"])
"""
SWAP = """
import sys
sys.modules["numba"] = None
from cardtable.engine.game.session import Session
from cardtable.search.players import choose
from cardtable_kolmonen.game import Kolmonen
session = Session(Kolmonen(), 1)
for _ in range(20):
    session.play(choose(session.game, session.view(), "hard"))
    if not session.state.data["swapping"]:
        sys.exit(0)
sys.exit("the swap never ends")
"""


def python(folder, *words):
    return subprocess.run(
        [sys.executable, "-c", *words], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize("trouble", ["missing", "broken"])
def test_the_plain_search_answers(tmp_path, trouble):
    (tmp_path / "numba.py").write_text("raise OSError('no library')")
    done = python(tmp_path, PLAY, trouble)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [bool(a.get("move") or a.get("verdict")) for a in answers] == [True] * 7, done.stderr
    assert ("no library" in done.stderr) == (trouble == "broken")


def test_the_hard_opponent_gets_through_the_swap(tmp_path):
    done = python(tmp_path, SWAP)
    assert (done.returncode, done.stderr) == (0, "")
