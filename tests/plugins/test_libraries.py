"""The libraries that plugins bring: which release, whose copy, and for which Python."""

import json

import numpy
import pytest
from packaging.tags import sys_tags

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import plugins_folder
from cardtable.plugins.install.installer import Installer
from cardtable.support.errors import InputError
from tests.cli.running import lines, record, run
from tests.plugins.making import age_library, game_code, wheel

NAMED_BY_HELPER = game_code(before="import helper", after="Tiny.title = helper.WORD")


@pytest.mark.parametrize("need", ["numpy>=99", "cardtable>=99", "numpy>=99; extra == 'fast'"])
def test_an_older_release_that_fits_the_app_is_chosen(index, tmp_path, need):
    index.library("helper", "1.0", "WORD = 'Older'", requires=[f"numpy=={numpy.__version__}"])
    index.library("helper", "2.0", "WORD = 'Newer'", requires=[need])
    plugin = wheel(tmp_path, "tiny", NAMED_BY_HELPER, requires=["helper[fast]", "cardtable"])
    assert Installer(Catalog()).install(str(plugin)).games[0].title == "Older"
    assert index.asked == {"helper"}
    assert len(list(plugins_folder().rglob("*.dist-info"))) == 2


def test_one_command_meets_two_versions_of_a_library(index, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(("one", "two"), 1):
        index.library("helper", f"{number}.0", f"{name} = {number}")
        late = f"Tiny.score = lambda *_: __import__('helper').{name}"
        code = game_code(name, before=f"from helper import {name}", after=late)
        run("plugins", "install", wheel(tmp_path, name, code, requires=[f"helper=={number}"]))
    files = [record(f"{name}.cardtable", game=name) for name in ("one", "two", "one")]
    assert [line["score"] for line in lines("replay", *files)] == [1, 2, 1]


@pytest.mark.parametrize("keeps_file", [True, False])
def test_a_new_python_is_named_as_the_cause_and_repaired(index, tmp_path, keeps_file):
    index.library("helper", code="WORD = 'Helped'", tag=next(sys_tags()))
    file = wheel(tmp_path, "tiny", NAMED_BY_HELPER, requires=["helper"])
    assert lines("plugins", "install", file)[0]["error"] is None
    index.library("helper", "1.1", "WORD = 'Helped'")
    lines("plugins", "update", "tiny")
    age_library("helper")
    if not keeps_file:
        file.unlink()
    listed = run("plugins", "list")[1]
    assert "Python has changed since it was installed, and helper must be" in listed
    assert "cardtable plugins repair tiny" in listed and "not installed" not in listed
    with pytest.raises(InputError, match="Python has changed"):
        Catalog().load("tiny")
    repaired = json.loads(run("plugins", "repair", "tiny", "--json")[1])
    assert (repaired["error"], repaired["source"]) == (None, str(file))
    assert Catalog().load("tiny").title == "Helped"
