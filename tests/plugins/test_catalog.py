import json
import os
import subprocess
import sys

import pytest

from cardtable.cli import main
from cardtable.plugin_loading.declarations import DeclarationError, describe
from cardtable.plugins.discovery import probe
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import InputError
from cardtable.support.folders import cache_folder
from tests.plugins.making import edit, game_code, put_beside

BUNDLED = {"tripeaks", "tower", "corona", "kolmonen"}


def ids(catalog):
    return [game.id for game in catalog.games()]


def forbid_probes(monkeypatch):
    monkeypatch.setattr(probe, "probe", lambda *_: pytest.fail("a plugin was probed"))


def test_the_bundled_games_need_no_probe(monkeypatch):
    forbid_probes(monkeypatch)
    catalog = Catalog(probe=False)
    assert set(ids(catalog)) == BUNDLED and not catalog.needs_refresh
    assert catalog.load("corona").title == "Corona"
    with pytest.raises(InputError, match=r"no game 'chess'.*corona"):
        catalog.load("chess")


def test_a_plugin_beside_the_app_is_probed_once_and_imported_only_to_play(site, monkeypatch):
    put_beside(site, "tiny", game_code())
    quick = Catalog(probe=False)
    assert quick.needs_refresh and set(ids(quick)) == BUNDLED
    quick.refresh()
    assert ids(quick)[4:] == ["tiny"] and not quick.needs_refresh
    forbid_probes(monkeypatch)
    later = Catalog(probe=False)
    assert ids(later) == ids(quick) and "tiny" not in sys.modules
    assert later.load("tiny").title == "Tiny"


def test_a_warm_catalog_imports_no_game_and_nothing_slow():
    Catalog()
    code = "import sys, cardtable.plugins.discovery.catalog as c; c.Catalog().games()"
    code += "; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"importlib.metadata", "subprocess", "cardtable_corona", "PySide6"} & set(modules)


BROKEN = {
    "error": ({"before": "1 / 0"}, "ZeroDivisionError", "line 1"),
    "syntax": ({"before": "def ("}, "SyntaxError", "def ("),
    "exit": ({"before": "raise SystemExit(0)"}, "tried to quit", "SystemExit"),
    "hard-exit": ({"before": "import os; os._exit(0)"}, "exit code 0", ""),
    "crash": ({"before": "import os; os.abort()"}, "crashed", "Aborted"),
    "missing": ({"before": "import not_there"}, "needs the module not_there", "import not_there"),
    "newer": ({"after": "Tiny.api_version = 99"}, "newer Card Table", "API 3"),
    "duplicate": ({"game_id": "corona"}, "corona already belongs", "corona: corona"),
    "rubbish": ({"after": "cardtable_games = lambda: 42"}, "not 42", ""),
    "no-games": ({"after": "cardtable_games = lambda: ['x']"}, "'x' is not a subclass", ""),
    "no-hook": ({"after": "del cardtable_games"}, "no function cardtable_games", ""),
    "unsafe-id": ({"game_id": "../up"}, "needs an id", ""),
}


@pytest.mark.parametrize(("code", "cause", "detail"), BROKEN.values(), ids=BROKEN)
def test_a_broken_plugin_is_named_and_the_rest_work(site, code, cause, detail):
    put_beside(site, "bad", game_code(**code))
    catalog = Catalog()
    (bad,) = [plugin for plugin in catalog.plugins() if plugin.error]
    assert bad.name == "bad" and cause in bad.error and detail in bad.details
    assert "\n" not in bad.error and not bad.games and "bad" not in sys.modules
    assert set(ids(catalog)) == BUNDLED and catalog.load("corona").title == "Corona"


def test_a_hang_is_waited_for_once_and_says_where_it_is(site, monkeypatch):
    code = put_beside(site, "slow", game_code(before="import time\ntime.sleep(600)"))
    with monkeypatch.context() as patch:
        patch.setattr(probe, "LIMIT_SECONDS", 2)
        Catalog().games()
        forbid_probes(patch)
        slow = Catalog().plugin("slow")
        assert "within 2 seconds" in slow.error
        assert f'{code}", line 2' in slow.details or sys.platform == "win32"
    edit(code, "time.sleep(600)", "")
    assert "tiny" in ids(Catalog())


def test_a_bundled_game_loads_without_waiting_for_strangers(site, monkeypatch):
    put_beside(site, "tiny", game_code())
    forbid_probes(monkeypatch)
    assert Catalog().load("tower").id == "tower"


def test_a_fault_that_passes_by_itself_is_not_remembered(site, monkeypatch):
    put_beside(site, "tiny", game_code(before="import os; os.environ['TINY_READY']"))
    assert "tiny" not in ids(Catalog())
    monkeypatch.setenv("TINY_READY", "1")
    assert "tiny" in ids(Catalog())


def test_one_bad_game_leaves_its_siblings_and_the_hook_needs_no_mark(site):
    hook = "def cardtable_games():\n    yield None\n    yield Tiny"
    put_beside(site, "tiny", game_code(after=hook))
    catalog = Catalog()
    assert catalog.load("tiny").id == "tiny"
    assert catalog.plugin("tiny").state == "Partly broken"


def test_the_earlier_plugin_keeps_an_id(site):
    for name, time in (("zebra", 100), ("adder", 200)):
        put_beside(site, name, game_code(title=name))
        os.utime(site / f"{name}-1.0.dist-info", (time, time))
    catalog = Catalog()
    assert catalog.load("tiny").title == "zebra"
    assert "already belongs" in catalog.plugin("adder").error


def test_a_plugin_that_breaks_after_its_probe_is_not_imported(site):
    code = put_beside(site, "some", game_code())
    Catalog().games()
    catalog = Catalog(probe=False)
    code.write_text("import os; os._exit(3)")
    with pytest.raises(InputError, match=r"'tiny' is in the broken plugin some.*code 3"):
        catalog.load("tiny")


def test_reload_sees_an_edit_of_the_same_size_and_survives_a_bad_one(site, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    code = put_beside(site, "some", game_code())
    catalog = Catalog()
    first, written = catalog.load("tiny"), code.stat().st_mtime_ns
    edit(code, "'Tiny'", "'Tony'")
    os.utime(code, ns=(written, written))
    assert catalog.reload("tiny").title == "Tony" and first.title == "Tiny"
    edit(code, "'Tony'", "Oops")
    with pytest.raises(InputError, match="NameError"):
        catalog.reload("tiny")
    edit(code, "Oops", "'Mended'")
    assert catalog.reload("tiny").title == "Mended" == catalog.games()[-1].title


def test_what_a_plugin_prints_stays_out_of_json(site, capfd):
    noise = "import os; print('hello'); os.write(1, b'hello')"
    put_beside(site, "tiny", game_code(before=noise))
    assert main(["deal", "tiny", "--deal", "1", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["game"] == "tiny"


@pytest.mark.parametrize("damage", [lambda b: b[:50], lambda b: b.replace(b"Corona", b"Carina")])
def test_a_damaged_cache_is_made_again(damage):
    games = Catalog().games()
    (path,) = cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert Catalog().games() == games


def test_a_cache_that_cannot_be_written_only_costs_time(site):
    cache_folder().parent.mkdir(parents=True)
    cache_folder().write_text("a file in the folder's way")
    put_beside(site, "tiny", game_code())
    assert Catalog().load("tiny").id == "tiny"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("Tiny.title = ''", "needs a title"),
        ("Tiny.summary = 3", "string as its summary"),
        ("Tiny.help = None", "as its help"),
        ("Tiny.minutes = 2.5", "whole number"),
        ("Tiny.difficulty = 'evil'", "easy, medium or hard"),
        ("Tiny.seats = lambda self: 0", "seats"),
        ("Tiny.options = Option('a', [1], 'A')", "list of Option"),
        ("Tiny.options = [Option('a', [], 'A')]", "for the option a"),
        ("Tiny.options = [Option('a', [0.5], 'A')]", "for the option a"),
        ("Tiny.options = [Option('a=b', [1], 'A')]", "option keys"),
        ("Tiny.options = [Option('a', [1], 'A')] * 2", "two options"),
        ("class Tiny(Game): pass", "must define deal, layout, moves, play, won"),
    ],
)
def test_a_wrong_declaration_says_what_to_mend(change, problem):
    names = {}
    exec(game_code(after=change), names)
    with pytest.raises(DeclarationError, match=problem):
        describe(names["Tiny"], "tiny")
