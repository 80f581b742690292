import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from cardtable.cli import main
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import offered_packs, plugins_folder
from cardtable.plugins.errors import Cancelled
from cardtable.plugins.install.installer import Installer
from cardtable.plugins.install.scaffold import scaffold
from cardtable.plugins.install.sources import is_plugin_source, parse_source
from cardtable.support.errors import InputError
from tests.plugins.making import (
    commit_all,
    edit,
    game_code,
    hang_after_writing,
    one_file,
    put_beside,
    stored_files,
    wait_for,
    wheel,
)


@pytest.fixture
def catalog():
    return Catalog()


@pytest.fixture
def installer(catalog):
    return Installer(catalog)


def test_one_file_is_installed_updated_switched_and_removed(tmp_path, catalog, installer):
    workers = Catalog()
    path = one_file(tmp_path, "random", game_id="tiny")
    assert installer.install(str(path)).name == "random"
    assert catalog.load("tiny").title == "Tiny" == workers.load("tiny").title
    edit(path, "'Tiny'", "'Newer'\n    __doc__ = ''")
    assert catalog.load("tiny").title == "Tiny"
    installer.update("tiny")
    assert catalog.load("tiny").title == "Newer"
    assert len(list((plugins_folder() / "random").iterdir())) == 2
    installer.switch("tiny", enabled=False)
    with pytest.raises(InputError, match="random, which is disabled"):
        Catalog().load("tiny")
    assert installer.switch("tiny", enabled=True).state == "Working"
    installer.remove("tiny")
    assert not stored_files() and len(Catalog().games()) == 4


def test_a_package_brings_its_dependencies_but_not_the_apps(tmp_path, monkeypatch, installer):
    monkeypatch.setenv("UV_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("UV_NO_INDEX", "1")
    wheel(tmp_path, "base-game", game_code("base") + "WORD = 'Helped'")
    code = game_code(before="import base_game", after="Tiny.title = base_game.WORD")
    needs = ["cardtable>=1", "numpy", "base-game"]
    wheel(tmp_path, "tiny-game", code, requires=needs)
    assert installer.install("Tiny_Game").version == "1.0"
    assert Catalog().load("tiny").title == "Helped"
    assert [game.id for game in Catalog().games()][4:] == ["tiny"]
    assert not list(plugins_folder().rglob("numpy*"))
    wheel(tmp_path, "tiny-game", code, "1.1", requires=needs)
    assert installer.update("tiny-game").version == "1.1"


def test_a_plugin_may_name_the_app_by_its_url(tmp_path, installer):
    needs = [f"cardtable @ git+{(tmp_path / 'not-fetched').as_uri()}"]
    assert installer.install(str(wheel(tmp_path, "tiny", game_code(), requires=needs))).games


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_git_url_updates_to_the_newest_commit(tmp_path, catalog, installer):
    folder = scaffold("demo", tmp_path, catalog)
    commit_all(folder)
    installer.install(f"git+{folder.as_uri()}")
    edit(folder / "cardtable_demo/__init__.py", 'title = "Demo"', 'title = "Second"')
    commit_all(folder)
    assert installer.update("demo").games[0].title == "Second"


def test_an_editable_folder_with_an_odd_name_shows_edits(tmp_path, catalog, installer):
    folder = scaffold("demo", tmp_path / "-a b#c;$(x) ${HOME} [é]", catalog)
    installer.install(str(folder), editable=True)
    assert catalog.load("demo").title == "Demo"
    assert [path.read_bytes().isascii() for path in plugins_folder().rglob("*.pth")] == [True]
    edit(folder / "cardtable_demo/__init__.py", 'title = "Demo"', 'title = "Edited"')
    assert catalog.reload("demo").title == "Edited"
    installer.remove("demo")
    assert (folder / "cardtable_demo/__init__.py").exists()


def _classics():
    return next(pack for pack in offered_packs() if pack.plugin == "cardtable-classics")


def test_the_pack_installs_by_name_with_the_games_it_promises(installer):
    pack = _classics()
    assert (pack.name, pack.installed) == ("classics", False)
    plugin = installer.install(pack.name)
    assert len(plugin.games) == pack.games and not plugin.error
    assert _classics().installed


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        ({"code": "1 / 0"}, "ZeroDivisionError"),
        ({"plugin": False}, "not a Card Table plugin"),
        ({"requires": ["cardtable>=99"]}, "needs cardtable>=99, but this app has version 1"),
        ({"requires": ["numpy<1"]}, "needs numpy<1"),
        ({"requires": ["not-there"]}, "not-there"),
        ({"name": "json"}, "has a module json"),
        ({"name": "cardtable-corona"}, "taken by the plugin corona"),
    ],
)
def test_a_failed_install_says_why_and_changes_nothing(tmp_path, installer, package, cause):
    installer.install(str(one_file(tmp_path)))
    before = stored_files()
    bad = wheel(tmp_path, **({"name": "tiny", "code": game_code(title="Bad")} | package))
    with pytest.raises(InputError, match=f"was not installed.*{cause}"):
        installer.install(str(bad))
    assert stored_files() == before and Catalog().load("tiny").title == "Tiny"


def test_cancelling_ends_the_child_and_leaves_nothing(tmp_path, catalog, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", tempfile.mkdtemp(dir=tmp_path))
    marker = tmp_path / "pid"
    path = one_file(tmp_path, before=hang_after_writing(marker))
    with pytest.raises(Cancelled):
        Installer(catalog, cancelled=marker.exists).install(str(path))
    assert not psutil.pid_exists(int(marker.read_text()))
    assert not stored_files() and not list(Path(tempfile.gettempdir()).iterdir())


def test_a_killed_update_leaves_the_old_version(tmp_path, installer, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    installer.install(str(one_file(tmp_path)))
    before, marker = stored_files(), tmp_path / "pid"
    one_file(tmp_path, before=hang_after_writing(marker))
    with subprocess.Popen([sys.executable, "-m", "cardtable", "plugins", "update", "tiny"]) as app:
        wait_for(marker.exists)
        app.kill()
    with suppress(psutil.NoSuchProcess):  # On Windows it dies with the app.
        psutil.Process(int(marker.read_text())).kill()
    assert stored_files() == before and Catalog().load("tiny").title == "Tiny"


def test_a_full_disk_at_the_last_step_leaves_the_old_version(tmp_path, installer, monkeypatch):
    installer.install(str(one_file(tmp_path)))
    before = stored_files()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        installer.install(str(one_file(tmp_path, title="Newer")))
    assert stored_files() == before


def test_a_damaged_manifest_is_reported_and_can_be_removed(tmp_path, installer):
    installer.install(str(one_file(tmp_path)))
    (plugins_folder() / "tiny/plugin.json").write_text("[")
    assert "damaged" in Catalog().plugins()[-1].error
    Installer(Catalog()).remove("tiny")
    assert not stored_files()


def test_what_the_app_did_not_install_can_only_be_disabled(site):
    put_beside(site, "tiny", game_code())
    installer = Installer(Catalog())
    for name, why in (("corona", "comes with Card Table"), ("tiny", "such as pip")):
        with pytest.raises(InputError, match=why):
            installer.remove(name)
        installer.switch(name, enabled=False)
        assert name not in [game.id for game in Catalog().games()]


def test_the_command_lists_a_duplicate_and_refuses_an_unknown_name(tmp_path, capsys):
    assert main(["plugins", "install", str(one_file(tmp_path, game_id="tower"))]) == 1
    printed = capsys.readouterr()
    assert "runs with your rights" in printed.out and "plugins disable tower" in printed.err
    assert main(["plugins", "list", "--json"]) == 0
    *bundled, twin = json.loads(capsys.readouterr().out)
    assert {"name": "tower", "games": ["tower"], "error": None}.items() <= next(
        plugin for plugin in bundled if plugin["name"] == "tower"
    ).items()
    assert (twin["games"], twin["enabled"]) == ([], True) and "tower already" in twin["error"]
    assert main(["plugins", "remove", "../.."]) == 2
    assert "no plugin or game '../..'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "requirement"),
    [
        ("https://example.invalid/a/b", "git+https://example.invalid/a/b"),
        ("git+https://example.invalid/b.git@v1", "git+https://example.invalid/b.git@v1"),
        ("git@example.invalid:a/b.git", "git+ssh://git@example.invalid/a/b.git"),
        ("https://example.invalid/${X}.whl", "https://example.invalid/%24{X}.whl"),
        (" some-game >= 2 ", "some-game>=2"),
    ],
)
def test_a_source_is_understood(text, requirement):
    assert parse_source(text).requirement == requirement


@pytest.mark.parametrize(
    "text",
    ["", "--index-url=x", "-r list", "a; touch b", "a\n-e .", "gone.py", "no/where", "x" * 5000],
    ids=lambda text: repr(text[:15]),
)
def test_anything_else_is_refused_before_the_installer_runs(text):
    with pytest.raises(InputError, match=r"is not a wheel|does not exist"):
        parse_source(text)


def test_a_drop_is_told_from_a_record(tmp_path):
    path, record = one_file(tmp_path), tmp_path / "game.cardtable"
    record.write_text("{}")
    assert is_plugin_source(str(path)) and is_plugin_source(path.as_uri())
    assert not any(map(is_plugin_source, (str(record), str(tmp_path), "7H")))
