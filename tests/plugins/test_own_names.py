"""No name of the app, its packs or its games reaches a package index, by any route."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

import pytest
from uv import find_uv_bin

from cardtable.plugin_loading.shipped import own_names, shipped_packs
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import plugins_folder
from cardtable.plugins.install.installer import Installer
from cardtable.plugins.install.scaffold import scaffold
from cardtable.plugins.install.sources import parse_source
from cardtable.support.errors import InputError
from tests.cli.running import lines, run
from tests.plugins.index import Index, project
from tests.plugins.making import edit, game_code, wheel

ROOT = Path(__file__).parents[2]
OURS = ["CardTable[sound]>=1", "Cardtable_Classics>=1.1", 'klondike; os_name != "x"', "corona"]
USES_A_PACK = game_code(before="import cardtable_classics.klondike")


def install(source, **more):
    return Installer(Catalog()).install(str(source), **more)


def test_every_game_has_a_name_that_leads_to_its_plugin():
    catalog = Catalog()
    games = catalog.games() + catalog.games_on_offer()
    for game in games:
        assert own_names()[game.id].name == own_names()[f"cardtable-{game.id}"].name == game.plugin
        assert parse_source(f"{game.id.upper().replace('-', '._')}[x]>0").is_own
    for pack in shipped_packs():
        assert list(pack.ids) == [game.id for game in games if game.plugin == pack.plugin]


@pytest.mark.parametrize(
    ("text", "plugin"),
    [
        ("klondike", "cardtable-classics"),
        ("cardtable-classics>=1.1", "cardtable-classics"),
        ("Table.Games[x] ; os_name != 'x'", "cardtable-table-games"),
        ("cardtable_eight_off", "cardtable-open"),
        ("Corona", "corona"),
    ],
)
def test_our_name_installs_our_plugin(index, tmp_path, monkeypatch, text, plugin):
    monkeypatch.chdir(tmp_path)
    Path("klondike").mkdir()
    (installed,) = lines("plugins", "install", text)
    assert (installed["name"], installed["error"], index.asked) == (plugin, None, set())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cardtable", "Card Table itself"),
        ("Card_Table[sound]==1.1", "Card Table itself"),
        ("cardtable-classics>=99", "in version 1.1"),
    ],
)
def test_what_the_app_lacks_is_refused_and_not_looked_for(index, text, cause):
    code, _, errors = run("plugins", "install", text)
    assert code == 2 and cause in errors and not index.asked


def test_dependencies_at_any_depth_get_the_apps_own(index):
    index.library("helper", requires=[*OURS, *own_names()])
    wheel(index.folder, "tiny", USES_A_PACK, requires=[*OURS, "helper"])
    assert install("tiny").state == "Working"
    wheel(index.folder, "tiny", USES_A_PACK, "1.1", requires=["helper", "hearts"])
    assert Installer(Catalog()).update("tiny").version == "1.1"
    assert index.asked == {"tiny", "helper"}
    assert run("deal", "tiny")[0] == 0


def test_a_plugin_that_needs_a_newer_pack_is_refused(index, tmp_path):
    with pytest.raises(InputError, match="needs cardtable-open>=9, but this app has version 1"):
        install(wheel(tmp_path, "tiny", game_code(), requires=["cardtable-open>=9"]))
    assert not index.asked


def test_builds_at_any_depth_get_the_apps_own(index, tmp_path, monkeypatch):
    (tmp_path / "a b").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "a b"))
    index.library("tool", requires=["cardtable-open"])
    source = project(tmp_path / "helper-1.0", "helper", "", ["spider"], plugin=False)
    with tarfile.open(index.folder / "helper-1.0.tar.gz", "w:gz") as archive:
        archive.add(source, source.name)
    needs = {"builds_with": [*OURS, "tool", "helper"], "late": ["hearts"], "requires": ["helper"]}
    imports = "import cardtable.api, cardtable_classics"
    assert install(project(tmp_path / "tiny", "tiny", game_code(), before=imports, **needs)).games
    assert index.asked == {"tool", "helper"}


@pytest.mark.parametrize("need", ["builds_with", "requires"])
@pytest.mark.parametrize("version", ["", ">=99"])
def test_a_project_cannot_send_our_name_to_an_index_of_its_own(index, tmp_path, need, version):
    toml = "[tool.uv.sources]\ncardtable = {index = 'own'}\n"
    toml += f"[[tool.uv.index]]\nname = 'own'\nurl = '{index.url}'"
    needs = {need: [f"cardtable{version}"]}
    folder = project(tmp_path / "tiny", "tiny", game_code(), toml=toml, **needs)
    code, _, errors = run("plugins", "install", folder)
    assert not index.asked
    assert code == (2 if version else 0), errors


def test_an_update_does_not_ask_again_for_what_was_once_fetched_under_our_name(index, tmp_path):
    install(wheel(tmp_path, "tiny", game_code()))
    manifest = plugins_folder() / "tiny" / "plugin.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"source": "klondike"}))
    assert run("plugins", "update", "tiny")[0] == run("plugins", "repair", "tiny")[0] == 2
    assert not index.asked


def test_an_author_may_install_a_folder_that_has_one_of_our_names(index, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    index.library("helper", requires=["cardtable-yukon", "yukon"])
    edit(scaffold("yukon", tmp_path, Catalog()) / "pyproject.toml", "= []", '= ["helper"]')
    plugin = install("yukon", editable=True)
    assert (plugin.name, plugin.state, index.asked) == ("cardtable-yukon", "Working", {"helper"})


@pytest.mark.parametrize("name", ["new", *[pack.plugin for pack in shipped_packs()]])
def test_uv_run_in_a_project_of_ours_asks_for_nothing(index, tmp_path, name):
    if name == "new":
        scaffold(name, tmp_path, Catalog())
    else:
        shutil.copytree(ROOT / "plugins" / name, tmp_path / name)
    command = [find_uv_bin(), "run", "--python", sys.executable, "python", "-c", ""]
    subprocess.run(command, cwd=tmp_path / name, check=True, capture_output=True)
    assert not index.asked
    # pip reads the same two lists.
    settings = tomllib.loads((tmp_path / name / "pyproject.toml").read_text(encoding="utf-8"))
    assert not settings["project"].get("dependencies")
    assert settings["build-system"]["requires"] == ["uv_build>=0.9.8"]


def test_no_page_tells_anyone_to_fetch_our_names():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]
    pages.append(ROOT / "cardtable/plugins/install/template/README.md.in")
    fetching = r"(?:(?:pipx?|uv tool) (?:install|run)|uv add|uvx|--with) ([^`\n#]*)"
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    words = {word for found in re.findall(fetching, text) for word in found.split()}
    names = {
        re.split(r"[\[<>=~]", word.strip("'\"").lower().replace("_", "-"))[0] for word in words
    }
    assert "pytest" in names and not names & own_names().keys()


@pytest.mark.parametrize("name", ["plain", "with#mark"])
@pytest.mark.parametrize("file", ["uv.toml", "pyproject.toml"])
def test_a_shared_folder_does_not_choose_the_index(index, tmp_path, monkeypatch, name, file):
    shared = tmp_path / "shared"
    folder = project(shared / name, "tiny", game_code(), requires=["helper"])
    shared.chmod(0o1777)
    monkeypatch.setattr(tempfile, "tempdir", str(shared))
    index.library("helper")
    with Index(tmp_path / "other") as other:
        other.library("helper")
        settings = f"[[index]]\nname = 'other'\nurl = '{other.url}'\n"
        if file == "pyproject.toml":
            settings = settings.replace("[index]", "[tool.uv.index]")
            members = ["*"] if sys.platform != "win32" else []  # Windows has no sticky folders.
            settings += f"[tool.uv.workspace]\nmembers = {members}\n"
            settings += "[tool.uv.sources]\nhelper = {index = 'other'}"
        (shared / file).write_text(settings)
        assert install(folder).games
        assert (index.asked, other.asked) == ({"helper"}, set())


def test_the_players_own_settings_choose_the_index(index, tmp_path):
    (tmp_path / "xdg/config/uv").mkdir(parents=True)
    with Index(tmp_path / "mine") as mine:
        wheel(mine.folder, "tiny", game_code())
        (tmp_path / "xdg/config/uv/uv.toml").write_text(f"[[index]]\nurl = '{mine.url}'")
        assert install("tiny").games and mine.asked == {"tiny"}
