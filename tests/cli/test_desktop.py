import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import lines, record, run
from tests.plugins.making import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the command is for Linux")
TOOLS = ("gio", "update-mime-database", "update-desktop-database")
with_a_desktop = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {TOOLS}")
FILES = [
    "applications/cardtable.desktop",
    "icons/hicolor/scalable/apps/cardtable.svg",
    "mime/packages/cardtable.xml",
]


@pytest.fixture
def home(private_home):
    return Path(os.environ["XDG_DATA_HOME"])


@pytest.fixture
def no_tools(monkeypatch):
    monkeypatch.setenv("PATH", "")


def test_add_and_remove_touch_only_their_own_files(home, no_tools):
    other = home / "applications" / "other.desktop"
    other.parent.mkdir(parents=True)
    other.touch()
    for _ in range(2):
        code, output, errors = run("desktop", "add")
        assert (code, output) == (0, "".join(f"Added {home / name}\n" for name in FILES))
        assert "Install the package desktop-file-utils" in errors
    assert b"<svg" in (home / FILES[1]).read_bytes()
    assert run("desktop", "remove")[1].count("Removed") == 3
    assert [path for path in home.rglob("*") if path.is_file()] == [other]
    assert lines("desktop", "remove") == [{"files": []}]


@pytest.mark.parametrize("value", ["", "relative"])
def test_an_unusable_data_home_means_the_usual_one(value, tmp_path, monkeypatch, no_tools):
    monkeypatch.setenv("XDG_DATA_HOME", value)
    monkeypatch.setenv("HOME", str(tmp_path))
    run("desktop", "add")
    assert (tmp_path / ".local/share" / FILES[0]).is_file()


def test_the_interpreters_path_is_quoted(home, monkeypatch, no_tools):
    monkeypatch.setattr(sys, "executable", r'/my $games/"a"\b/python')
    run("desktop", "add")
    command = r'Exec="/my \\$games/\\"a\\"\\\\b/python" -P -m cardtable %f'
    assert command in (home / FILES[0]).read_text().splitlines()


@with_a_desktop
@pytest.mark.parametrize("folder", ["plain", 'Åsa\'s "a=b" $HOME `x` \\ {y}', "100% fun"])
def test_the_launcher_hands_a_record_to_this_interpreter(folder, home, tmp_path, monkeypatch):
    python, heard = tmp_path / folder / "python", tmp_path / "heard"
    python.parent.mkdir()
    python.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\" > part && mv part heard\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    assert lines("desktop", "add") == [{"files": [str(home / name) for name in FILES]}]
    file = tmp_path / record("My game.cardtable")
    subprocess.run(["gio", "open", file], check=True)
    wait_for(heard.exists)
    assert heard.read_text().splitlines() == ["-P", "-m", "cardtable", str(file)]
    lines("desktop", "remove")
    assert "cardtable" not in (home / "mime" / "globs2").read_text()


def test_a_folder_that_cannot_be_made_is_named_and_nothing_is_added(home):
    home.mkdir(parents=True)
    (home / "mime").touch()
    assert run("desktop", "add") == (2, "", f"cardtable: {home}/mime/packages: Not a directory.\n")
    assert not (home / FILES[0]).exists()


def test_other_systems_get_a_message(home, monkeypatch):
    run("desktop", "remove")
    monkeypatch.setattr(sys, "platform", "darwin")
    code, _, errors = run("desktop", "add")
    assert code == 2 and "is for Linux" in errors and not home.exists()
