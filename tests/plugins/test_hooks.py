"""Plugins that bring a deck or a reader, taken from the manual."""

import json
import re
from pathlib import Path

import pytest

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.installer import Installer
from cardtable.ui.art.decks import installed_choices, load_deck
from cardtable.ui.art.svg_deck import SvgDeck
from tests.cli.running import lines, run
from tests.plugins.making import GUESSING_READER, put_beside
from tests.ui.art.test_installed import deck_svg

PAGE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\w+)\.py\n(.*?)```", PAGE, re.S))


@pytest.fixture
def pack():
    return lines("deal", "tripeaks", "--deal", 3)[0]["cards"]


def deal(text, *more):
    return run("deal", "tripeaks", "--json", "--cards", text, *more)


def test_a_plugin_may_bring_only_a_deck(site, qapp):
    code = put_beside(site, "parlour", FILES["parlour_deck"])
    assert "has no file" in Catalog().plugins()[-1].error
    code.with_name("parlour.svg").write_bytes(deck_svg())
    assert Catalog().plugins()[-1].state == "Working"
    assert dict(installed_choices())["parlour:parlour"] == "Parlour (parlour)"
    assert isinstance(load_deck("parlour:parlour", "ruby", False), SvgDeck)
    Installer(Catalog()).switch("parlour", enabled=False)
    assert not isinstance(load_deck("parlour:parlour", "ruby", False), SvgDeck)


def test_a_plugin_may_bring_only_a_reader(tmp_path, pack):
    (tmp_path / "backwards.py").write_text(FILES["backwards"])
    assert "a reader of deals" in run("plugins", "install", tmp_path / "backwards.py")[1]
    # On a line of its own, the mark is also a title above cards in dealing order.
    assert json.loads(deal("Backwards:\n" + " ".join(pack[::-1]))[1])["cards"] == pack
    assert json.loads(deal(" ".join(pack))[1])["cards"] == pack
    assert deal("Backwards: AS XX") == (2, "", "cardtable: --cards: 'XX' is not a card\n")


def test_cards_that_can_be_read_two_ways_are_asked_about(site, pack):
    put_beside(site, "guess", GUESSING_READER)
    code, _, errors = deal(" ".join(pack))
    assert code == 2 and "(1) in dealing order; (2) last card first. Choose with" in errors
    assert json.loads(deal(" ".join(pack), "--reading", 2)[1])["cards"] == pack[::-1]


def test_a_reader_that_hangs_is_named_and_the_others_are_heard(site, pack, impatient):
    put_beside(site, "stuck", "import time\ndef cardtable_read_deal(text): time.sleep(600)")
    code, output, errors = deal(" ".join(pack))
    assert code == 0 and json.loads(output)["cards"] == pack
    assert "stuck" in errors and "cardtable_read_deal() did not finish" in errors
