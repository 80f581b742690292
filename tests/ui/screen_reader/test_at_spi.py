"""A real AT-SPI client reads and hears the real window, on a display and a bus of their own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.api import card_name, make_pack
from cardtable.engine.game.session import Session
from cardtable.plugins.discovery.catalog import Catalog

SYSTEM_PYTHON = "/usr/bin/python3"


@pytest.fixture
def listen(tmp_path):
    tools = all(map(shutil.which, ["xvfb-run", "dbus-run-session", "xdotool", SYSTEM_PYTHON]))
    if not tools or subprocess.run([SYSTEM_PYTHON, "-c", "import pyatspi"]).returncode:
        assert not os.environ.get("CI"), "CI must have the screen reader's tools"
        pytest.skip("needs xvfb, xauth, xdotool, dbus, at-spi2-core and python3-pyatspi")

    def run(record, keys):
        """Each key comes with a text to wait for."""
        path = tmp_path / "game.cardtable"
        path.write_text(json.dumps(record))
        client = [SYSTEM_PYTHON, str(Path(__file__).with_name("client.py"))]
        app = [sys.executable, "-m", "cardtable", "open", str(path)]
        environment = os.environ | {
            "QT_QPA_PLATFORM": "xcb",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
            "XDG_RUNTIME_DIR": str(tmp_path),
            "LANGUAGE": "en",
            "KEYS": json.dumps(keys),
        }
        command = ["xvfb-run", "-a", "dbus-run-session", "--", *client, *app]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return run


def test_a_patience_is_read_and_its_moves_hint_and_result_are_heard(listen):
    pack = make_pack()
    cards = [card.code for card in (*pack[28:0:-1], pack[0], *pack[29:])]
    moves = [f"t{number}-waste" for number in range(28, 3, -1)]
    keys = [
        ("Right", "ace of hearts"),
        ("h", "Hint: "),
        ("shift+h", "to waste."),
        ("shift+h", "Two of hearts to waste."),
        ("shift+h", "You won!"),
    ]
    result = listen({"game": "tripeaks", "cards": cards, "moves": moves}, keys)
    assert result["opening"]["Position 1, 1 card"] == ["three of hearts"]
    assert result["opening"]["Stock, 23 cards"] == ["face-down card"] * 23
    assert result["end"]["Waste, 29 cards"][-1] == "three of hearts"
    assert "Hint: Ace of hearts to waste." in result["heard"]


def test_opponents_are_heard_and_no_hidden_card_is_exposed(listen):
    state = Session(Catalog().load("kolmonen")(), 4).state
    keys = [("Down", ""), ("Down", "Ready"), ("Return", "Saga: ")]
    result = listen({"game": "kolmonen", "deal": 4}, keys)
    opening = result["opening"]
    assert sorted(opening["Hand: You, 3 cards"]) == sorted(map(card_name, state["hand1"]))
    assert opening["Hand: Saga, 3 cards"] == ["face-down card"] * 3
    exposed = json.dumps(result)
    for pile in ("down1", "down2", "down3", "down4"):
        assert not [card for card in state[pile] if card_name(card) in exposed]
