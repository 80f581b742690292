"""The app's own packs run from where they lie."""

import json
import os
import shutil

import pytest

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import offered_packs, plugins_folder
from cardtable.plugins.install import fetch
from cardtable.plugins.install.installer import Installer
from cardtable.support.errors import InputError
from cardtable.support.folders import cache_folder
from tests.cli.running import run
from tests.plugins.making import game_code, one_file


def listing(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("pack", offered_packs(), ids=lambda pack: pack.name)
def test_a_pack_needs_no_installer_and_its_folder_is_left_alone(pack, monkeypatch):
    monkeypatch.delattr(fetch, "fetch")
    before, catalog = listing(pack.folder.parent), Catalog()
    installer = Installer(catalog)
    plugin = installer.install(pack.name)
    assert len(plugin.games) == pack.games and not plugin.error
    assert catalog.edition(plugin.games[0].id).is_own
    assert installer.update(pack.name).games == plugin.games
    installer.remove(pack.name)
    assert pack.plugin not in [plugin.name for plugin in catalog.plugins()]
    assert listing(pack.folder.parent) == before
    assert not os.listdir(plugins_folder())  # noqa: PTH208


def test_a_copy_that_an_older_release_made_gives_way_to_the_apps_own():
    home = plugins_folder() / "cardtable-classics"
    (home / "abc").mkdir(parents=True)
    (home / "abc" / "cardtable_classics.py").write_text(game_code("golf", "Old"))
    manifest = {"format": 1, "version": "0.9", "folder": "abc", "targets": ["cardtable_classics"]}
    manifest |= {"file": "", "source": "classics", "editable": False, "since": 1}
    (home / "plugin.json").write_text(json.dumps(manifest))
    plugin = Catalog().plugins()[-1]
    assert plugin.version != "0.9" and "Golf" in [game.title for game in plugin.games]


def test_every_command_knows_a_packs_games_and_installs_nothing():
    def listed(*flags):
        return {game["id"]: game for game in json.loads(run("games", "--json", *flags)[1])}

    every = listed("--all")
    assert len(every) == len(listed()) + sum(pack.games for pack in offered_packs())
    facts = {key: every["hearts"][key] for key in ("seats", "plugin", "installed")}
    assert facts == {"seats": 4, "plugin": "table-games", "installed": False}
    assert json.loads(run("deal", "Baker's Game", "--json")[1])["game"] == "bakers-game"
    assert not plugins_folder().exists()
    assert "rights" not in run("plugins", "install", every["hearts"]["plugin"])[1]
    assert listed()["hearts"] == every["hearts"] | {"installed": True}


def test_a_disabled_pack_stays_off():
    installer = Installer(catalog := Catalog())
    installer.switch(installer.install("classics").name, enabled=False)
    assert "golf" not in [game.id for game in catalog.games() + catalog.games_on_offer()]
    with pytest.raises(InputError, match="disabled"):
        catalog.load("golf")


def test_a_plugin_keeps_its_id_from_a_pack_whatever_state_it_is_in(tmp_path):
    installer = Installer(Catalog())
    installer.install(str(file := one_file(tmp_path, "yukon", title="Mine")), editable=True)
    assert "yukon" not in [game.id for game in Catalog().games_on_offer()]
    installer.install("builders")
    shutil.rmtree(cache_folder())
    assert Catalog(probe=False).may_be_strange("yukon")
    assert Catalog(probe=False).load("yukon").title == "Mine"
    file.write_text("broken(")
    with pytest.raises(InputError, match="broken plugin yukon"):
        Catalog().load("yukon")
    installer.remove("yukon")
    assert Catalog().load("yukon").title == "Yukon"
