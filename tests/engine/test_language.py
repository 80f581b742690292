import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtable.api import Move, tr, trn
from cardtable.api.text import Catalogue, using_catalogue
from cardtable.support import language
from cardtable.support.language import current_language, help_page, speak, speaking, speaking_for
from cardtable_table_games import Hearts
from cardtable_tripeaks import TriPeaks


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    folder = tmp_path / "host"
    folder.mkdir()
    (folder / "sv.json").write_text(json.dumps({"Undo": "Ångra"}))
    monkeypatch.setattr(language, "HOST_TRANSLATIONS", folder)
    language._catalogue.cache_clear()
    yield
    speak("en")
    language._catalogue.cache_clear()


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


def test_every_language_has_a_plural_rule():
    assert language.PLURAL_FORMS.keys() == language.LANGUAGES.keys()


def test_a_language_with_three_plural_forms(monkeypatch):
    polish = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
    monkeypatch.setitem(language.PLURAL_FORMS, "pl", (3, polish))
    texts = {"{n} card": ["{n} karta", "{n} karty", "{n} kart"], "{n} moon": ["too", "few"]}
    speak("pl", game_with(translations={"pl": texts}))
    said = [trn("{n} card", "{n} cards", n) for n in (1, 2, 5, 12, 22)]
    assert said == ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty"]
    assert trn("{n} moon", "{n} moons", 5) == "5 moons"


MOON = {"sv": {"Moon": "Måne"}, "fi": {"Moon": "Kuu"}}


def test_a_block_speaks_its_own_language_for_the_host_and_the_game():
    speak("fi", game_with(translations=MOON))
    with speaking("sv"):
        assert (current_language(), tr("Undo"), tr("Moon")) == ("sv", "Ångra", "Måne")
        with pytest.raises(KeyError), speaking("en"):
            raise KeyError(tr("Moon"))
        with speaking_for(game_with(translations={"sv": {"Moon": "Månen"}})):
            assert tr("Moon") == "Månen"
        assert tr("Moon") == "Måne"
    assert (current_language(), tr("Undo"), tr("Moon")) == ("fi", "Undo", "Kuu")


def test_a_block_leaves_other_threads_the_language_of_the_process():
    game = game_with(translations=MOON)
    speak("fi", game)
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        with speaking("sv", game):
            assert (tr("Moon"), other.submit(tr, "Moon").result()) == ("Måne", "Kuu")


def test_a_block_reads_no_file_the_second_time(tmp_path):
    (tmp_path / "sv.json").write_text(json.dumps(MOON["sv"]))
    game = game_with(translations=tmp_path)
    with speaking("sv", game):
        (tmp_path / "sv.json").unlink()
    with speaking("sv", game):
        assert tr("Moon") == "Måne"


class Shouting(dict):
    def get(self, text):
        return text.upper() if "{" not in text else text + "!"


@pytest.mark.parametrize("game_class", [TriPeaks, Hearts])
def test_a_game_and_its_moves_keep_no_translated_text(game_class):
    def ask(game):
        state = game.deal(game.shuffle(1))
        moves = game.legal_moves(state)
        texts = [game.written_rules(), game.turn_prompt(state), game.describe(state, moves[0])]
        texts += [game.refusal(state, Move("stock", "t1")), *game.figures(state, 0, 0)]
        return state, [move.label for move in moves], [*texts, *game.layout_at(state, 1)]

    game = game_class()
    with using_catalogue(Catalogue(texts=Shouting())):
        state, labels, shouted = ask(game)
    assert ask(game) == ask(game_class())
    assert ask(game)[:2] == (state, labels) and ask(game)[2] != shouted
