"""The app as a player gets it: built, and installed in a clean environment outside the checkout.

uv takes the app's dependencies from its cache or from the package index.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.plugins.making import commit_all, edit

CHECKOUT = Path(__file__).parents[1]
PROJECT = ("cardtable", "plugins", "resources", "seeds", "pyproject.toml", "README.md", "LICENSE")

pytestmark = [
    pytest.mark.timeout(900),
    pytest.mark.xdist_group("installed"),
    pytest.mark.skipif(not shutil.which("git"), reason="needs git"),
]

# Runs the command as it is, but presses D and closes the window once the event loop is up.
DRAW_A_CARD = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from cardtable.cli import main

def press():
    (window,) = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    print(window.windowTitle())
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_D)
    QTimer.singleShot(2500, window.close)

run = QApplication.exec
QApplication.exec = lambda self: (QTimer.singleShot(0, press), run())[1]
sys.exit(main())
"""


def run(*command, cwd):
    inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    result = subprocess.run(command, cwd=cwd, env=inherited, capture_output=True, text=True)
    assert result.returncode == 0 and "Traceback" not in result.stderr, result.stderr
    return result.stdout


class App:
    def __init__(self, folder, source):
        self.folder = folder
        self.scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        run(find_uv_bin(), "venv", "--python", sys.executable, "env", cwd=folder)
        run(find_uv_bin(), "pip", "install", "--python", "env", source, cwd=folder)

    def __call__(self, *words):
        return json.loads(run(self.scripts / "cardtable", *words, "--json", cwd=self.folder))

    def python(self, *words):
        return run(self.scripts / "python", *words, cwd=self.folder)

    def titles(self):
        return {game["id"]: game["title"] for game in self("games")}

    def draw_in_window(self, game):
        title = self.python("-c", DRAW_A_CARD, "play", game, "--deal", "1")
        assert self.titles()[game] in title and "Card Table" in title
        assert "stock-waste" in self("saved", game)["moves"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in PROJECT:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, folder / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(CHECKOUT / name, folder)
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory, repository):
    folder = tmp_path_factory.mktemp("from-wheel")
    run(find_uv_bin(), "build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    return App(folder, next(folder.glob("*.whl")))


@pytest.fixture(scope="module")
def from_git(tmp_path_factory, repository):
    return App(tmp_path_factory.mktemp("from-git"), f"git+{repository.as_uri()}")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Once the app is there, nothing here needs the network."""
    monkeypatch.setenv("UV_OFFLINE", "1")


def test_a_plugin_is_scaffolded_installed_played_updated_and_removed(from_wheel, tmp_path):
    app, folder = from_wheel, tmp_path / "demo"
    app("plugins", "new", "demo", "--dir", tmp_path)
    assert app("plugins", "install", folder)["games"] == ["demo"]
    assert app("plugins", "check", "demo", "--deals", "2")["passed"]
    assert app("autoplay", "demo", "--deals", "1-1")["mean_score"] > 0
    app.draw_in_window("demo")

    edit(folder / "pyproject.toml", "0.1.0", "0.2.0")
    edit(folder / "cardtable_demo/__init__.py", 'title = "Demo"', 'title = "Second"')
    assert app("plugins", "update", "demo")["version"] == "0.2.0"
    assert app.titles()["demo"] == "Second"

    app("plugins", "remove", "demo")
    assert set(app.titles()) == {"tripeaks", "tower", "corona", "kolmonen"}
    app("plugins", "install", folder)
    assert "stock-waste" in app("saved", "demo")["moves"]


def test_the_pack_comes_as_data_and_installs_with_no_checkout(from_wheel):
    find = "import importlib.util as u; print(u.find_spec('cardtable_classics'))"
    assert from_wheel.python("-c", find).strip() == "None"
    assert len(from_wheel.titles()) == 4
    from_wheel("plugins", "install", "classics")
    assert len(from_wheel.titles()) == 16
    assert from_wheel("plugins", "check", "golf", "--deals", "1")["passed"]
    assert from_wheel("autoplay", "golf", "--deals", "1-1")["mean_score"] > 0


def test_the_app_from_a_git_url_opens_its_window_and_plays(from_git):
    from_git.draw_in_window("tripeaks")
    assert len(from_git("plugins", "install", "classics")["games"]) == 12
