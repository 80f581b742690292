import os
import sys
from pathlib import Path

import pytest

from cardtable.support.folders import cache_folder, config_folder, data_folder


@pytest.mark.skipif(sys.platform != "linux", reason="the XDG variables are Linux's")
@pytest.mark.parametrize("value", ["", "relative"])
def test_an_unusable_xdg_variable_is_ignored(usual_folders, monkeypatch, tmp_path, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", value)
    assert data_folder() == tmp_path / ".local" / "share" / "cardtable"


@pytest.mark.parametrize("system", ["linux2", "darwin", "win32"])
def test_cardtable_home_moves_every_folder_on_every_system(private_home, monkeypatch, system):
    monkeypatch.setattr("appdirs.system", system)
    folders = [data_folder(), config_folder(), cache_folder()]
    assert folders == [private_home / name for name in ("data", "config", "cache")]


def test_a_relative_home_is_the_same_for_a_child_that_starts_elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDTABLE_HOME", "here")
    assert data_folder() == tmp_path / "here" / "data"
    assert Path(os.environ["CARDTABLE_HOME"]) == tmp_path / "here"


def test_the_suite_fails_a_test_that_looks_outside_its_home(pytester):
    pytester.makeconftest((Path(__file__).parents[2] / "conftest.py").read_text(encoding="utf-8"))
    pytester.makepyfile("""
        import contextlib, os, pathlib
        from cardtable.support.folders import data_folder

        def test_inside():
            data_folder()

        def test_here(monkeypatch):
            monkeypatch.delenv("CARDTABLE_HOME")
            with contextlib.suppress(Exception):
                data_folder()

        def test_as_a_child_would():
            pathlib.Path(os.environ["XDG_DATA_HOME"], "cardtable").mkdir(parents=True)
    """)
    pytester.runpytest_subprocess("-p", "no:pytest-qt").assert_outcomes(passed=3, errors=2)
