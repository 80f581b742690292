"""`plugins check` judges the game that its author means, and `install` takes several files."""

import pytest

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.scaffold import scaffold
from tests.cli.running import lines, run
from tests.plugins.making import game_code, one_file, stored_files, wheel

LOSES_CARDS = "Tiny.play = lambda self, state, move: state.with_piles({'stock': ()})"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(what):
    return run("plugins", "check", what, "--deals", 1)


def test_a_path_is_checked_and_not_installed(tmp_path):
    scaffold("yukon", tmp_path, Catalog())
    two = "class Other(Tiny): id = 'other'\ncardtable_games = lambda: [Tiny, Other]"
    for path, games in (
        (one_file(tmp_path).name, ["tiny"]),
        (wheel(tmp_path, "tiny", game_code(after=two)), ["tiny", "other"]),
        ("yukon", ["yukon"]),
    ):
        assert [line["game"] for line in lines("plugins", "check", path, "--deals", 1)] == games
    assert not stored_files()


def test_a_packs_game_does_not_pass_in_a_plugins_place(tmp_path):
    file = one_file(tmp_path, "mine", game_id="eight-off", after=LOSES_CARDS)
    code, _, errors = run("plugins", "install", "open", file)
    assert code == 1 and "cardtable-open keeps the id eight-off" in errors
    code, _, errors = check("eight-off")
    assert code == 2 and "cardtable-open and mine both have" in errors
    code, output, _ = check(file)
    assert code == 1 and "cards" in output


@pytest.mark.parametrize(
    ("before", "cause"), [("1 / 0", "ZeroDivisionError"), ("import os; os._exit(3)", "code 3")]
)
def test_a_path_that_does_not_load_fails(tmp_path, before, cause):
    code, _, errors = check(one_file(tmp_path, before=before))
    assert code == 1 and cause in errors and "Traceback" not in errors


def test_a_missing_path_is_bad_input():
    code, _, errors = check("gone.py")
    assert code == 2 and "gone.py does not exist" in errors


def test_several_files_are_installed_unless_one_is_missing(tmp_path):
    files = [one_file(tmp_path, name) for name in ("one", "two")]
    assert run("plugins", "install", *files, "gone.py")[0] == 2 and not stored_files()
    assert [line["games"] for line in lines("plugins", "install", *files)] == [["one"], ["two"]]
