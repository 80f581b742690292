"""`saved`, `stats`, and the deals that `deal` takes as text."""

import csv
import io
import json
from contextlib import closing

import pytest

from cardtable.cli import main
from cardtable.formats.record import record_json
from cardtable.storage.saves.store import Store
from cardtable_tower.game import Tower
from tests.storage.games import begin


@pytest.fixture
def run(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


@pytest.fixture
def session():
    with closing(Store(pytest.fail)) as store:
        begin(store, "win")
        begin(store, "stock-waste", game=Tower)
        return begin(store, "stock-waste stock-waste undo", game=Tower, top=2)


def test_with_nothing_stored(run):
    assert run("stats", "--json") == (0, "[]\n", "")
    assert run("saved", "tower", "--json")[:2] == (1, "")
    for command in ("saved", "stats"):
        code, _, error = run(command, "nonesuch")
        assert code == 2 and "nonesuch" in error


def test_saved_prints_the_game_in_progress(run, session):
    assert json.loads(run("saved", "tower", "--json")[1]) == record_json(session)
    assert "moves made 1" in run("saved", "tower")[1]


def test_stats_in_each_form(run, session):
    rows = json.loads(run("stats", "--json")[1])
    assert [(row["game"], row["played"], row["won"]) for row in rows] == [
        ("choice", 1, 1),
        ("tower", 1, 0),
    ]
    assert rows[1]["options"] == {"top": 1, "jokers": 2, "bonus": "always"}
    (row,) = csv.DictReader(io.StringIO(run("stats", "tower", "--csv")[1]))
    assert (row["title"], row["played"]) == ("Tower Solitaire", "1")
    assert '"given up"' in run("stats", "tower", "--history")[1]
    assert "1 of 1 (100.0%)" in run("stats", "choice")[1]


def test_cards_from_a_file(run, tmp_path):
    codes, path = [card.code for card in Tower().shuffle(3)], tmp_path / "deal.txt"
    path.write_bytes("\r\n".join(["Tisdagens giv", "", *codes, ";"]).encode("utf-16"))
    assert (
        json.loads(run("deal", "tower", "--cards-file", str(path), "--json")[1])["cards"] == codes
    )
    path.write_text("7H\n8X")
    error = f"cardtable: {path}: Line 2: '8X' is not a card.\n"
    assert run("deal", "tower", "--cards-file", str(path)) == (2, "", error)
