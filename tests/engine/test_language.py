import json

import pytest

from cardtable.api import tr, trn
from cardtable.engine import language
from cardtable.engine.language import current_language, help_page, speak
from cardtable_tripeaks import TriPeaks


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    folder = tmp_path / "host"
    folder.mkdir()
    (folder / "sv.json").write_text(json.dumps({"Undo": "Ångra"}))
    monkeypatch.setattr(language, "HOST_TRANSLATIONS", folder)
    yield
    speak("en")


def game_with(base=TriPeaks, **attributes):
    return type("Variant", (base,), attributes)


def test_a_game_adds_its_texts_while_it_is_at_the_table_and_changes_none_of_the_hosts():
    speak("sv", game_with(translations={"sv": {"Moon": "Måne", "Undo": "Backa"}}))
    assert (current_language(), tr("Moon"), tr("Undo"), tr("Sun")) == ("sv", "Måne", "Ångra", "Sun")
    speak("sv")
    assert tr("Moon") == "Moon"


def test_a_variant_inherits_texts_from_a_folder_and_may_change_them(tmp_path):
    texts = json.dumps({"Moon": "Måne", "Sun": "Sol"}, ensure_ascii=False)
    (tmp_path / "sv.json").write_text(texts, encoding="utf-8-sig")
    speak("sv", game_with(game_with(translations=tmp_path), translations={"sv": {"Sun": "Solen"}}))
    assert (tr("Moon"), tr("Sun")) == ("Måne", "Solen")


@pytest.mark.parametrize("text", ["", "{", "[1]"])
def test_a_broken_file_leaves_english(tmp_path, text):
    (tmp_path / "sv.json").write_text(text)
    speak("sv", game_with(translations=tmp_path))
    assert (tr("Moon"), tr("Undo")) == ("Moon", "Ångra")


@pytest.mark.parametrize(
    "entry", ["", None, 3, [], [1, 2], ["", ""], ["{n}"], "{x}", "{", "{n[0]}", ["{x}", "{n[0]}"]]
)
def test_a_broken_entry_leaves_english(entry):
    speak("sv", game_with(translations={"sv": {"{n} moon": entry}}))
    assert (tr("{n} moon", n=1), trn("{n} moon", "{n} moons", 2)) == ("1 moon", "2 moons")


def test_plurals():
    speak("sv", game_with(translations={"sv": {"{n} moon": ["{n} måne", "{n} månar"]}}))
    forms = [trn("{n} moon", "{n} moons", n) for n in range(3)]
    assert forms == ["0 månar", "1 måne", "2 månar"]


@pytest.mark.parametrize(("spoken", "page"), [("en", "Rules"), ("sv", "Så här"), ("fi", "Rules")])
def test_a_help_page_is_in_the_players_language_if_there_is_one(tmp_path, spoken, page):
    (tmp_path / "rules.md").write_text("Rules")
    (tmp_path / "rules.sv.md").write_text("Så här", encoding="utf-8-sig")
    inline = game_with(help="Rules", translations={"sv": {"Rules": "Så här"}})
    speak(spoken, inline)
    assert help_page(inline) == help_page(game_with(help=tmp_path / "rules.md")) == page
