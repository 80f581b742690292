import runpy
import subprocess
import sys

import pytest

from cardtable.cli import main


def test_a_new_game_passes_its_own_tests(tmp_path):
    assert main(["plugins", "new", "my-game", "--dir", str(tmp_path)]) == 0
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:pytest-qt"]
    result = subprocess.run(command, cwd=tmp_path / "my-game", capture_output=True, text=True)
    assert "3 passed" in result.stdout, result.stdout


@pytest.mark.parametrize("name", ["3-aces", "patience", "none", "snake_case"])
def test_any_id_gives_valid_code(tmp_path, name):
    assert main(["plugins", "new", name, "--dir", str(tmp_path)]) == 0
    (code,) = (tmp_path / name).glob("cardtable_*/__init__.py")
    assert runpy.run_path(str(code))["cardtable_games"]()[0]().id == name


@pytest.mark.parametrize("name", ["../up", "My Game", "", "corona", "classics", "seeds", "used"])
def test_a_bad_or_taken_name_writes_nothing(tmp_path, capsys, name):
    parent = tmp_path / "work"
    (parent / "used").mkdir(parents=True)
    (parent / "used/README.md").write_text("mine")
    assert main(["plugins", "new", name, "--dir", str(parent)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert [path.name for path in parent.rglob("*")] == ["used", "README.md"]
    assert (parent / "used/README.md").read_text() == "mine"
