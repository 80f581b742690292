"""Every game fits every window, and its cards stay readable."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QRectF

from cardtable.api import make_pack
from cardtable.engine.game.session import Session
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.ui.art.decks import load_deck
from cardtable.ui.table.geometry import fit_to
from cardtable_classics import cardtable_games as classics

TABLES = [(800, 485), (1920, 965), (3840, 2045), (700, 1200)]
"""What the bars leave of a small, a full HD, a 4K and a tall window."""


def all_games():
    catalog = Catalog()
    games = [catalog.load(info.id)() for info in catalog.games()] + [game() for game in classics()]
    return games + [catalog.load("kolmonen")({"players": seats}) for seats in (2, 3, 5, 6)]


def arrange(game, state, size=TABLES[0], deck="classic", ratio=1):
    area = QRectF(0, 0, *size)
    deck = load_deck(deck, "midnight", False)
    return fit_to(state, list(game.layout(1)), area, deck, ratio).arrange(state, 1), area, deck


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
@pytest.mark.parametrize("size", TABLES)
def test_every_card_is_inside_the_window_and_on_whole_pixels(qapp, size, ratio):
    for game in all_games():
        arrangement, area, _ = arrange(game, Session(game, 1).state, size, ratio=ratio)
        for rects in arrangement.rects.values():
            for rect in rects:
                assert area.contains(rect), game.id
                edges = [edge * ratio for edge in rect.getCoords()]
                assert edges == pytest.approx([round(edge) for edge in edges])


@pytest.mark.parametrize("deck", ["classic", "large"])
def test_coronas_longest_column_shows_every_index_in_the_smallest_window(qapp, deck):
    game = Catalog().load("corona")()
    state = Session(game, 1).state.with_piles({"t1": make_pack()[:15]})
    arrangement, area, deck = arrange(game, state, deck=deck)
    rects = arrangement.rects["t1"]
    assert area.contains(rects[-1])
    steps = [lower.top() - upper.top() for upper, lower in pairwise(rects)]
    assert min(steps) >= deck.index_height * rects[0].height() - 1


@pytest.mark.parametrize("size", TABLES[:3])
def test_cards_shrink_rather_than_hide_the_indexes_of_a_long_column(qapp, size):
    game = next(game for game in all_games() if game.id == "spider")
    opening = Session(game, 1).state
    arrangement, area, deck = arrange(game, opening.with_piles({"t1": make_pack()[:28]}), size)
    rects = arrangement.rects["t1"]
    assert area.contains(rects[-1])
    assert rects[0].width() < arrange(game, opening, size)[0].rects["t1"][0].width()
    steps = [lower.top() - upper.top() for upper, lower in pairwise(rects)]
    assert min(steps) >= deck.index_height * rects[0].height() - 1


def test_a_hand_of_thirty_is_sorted_and_shows_every_index(qapp):
    game = Catalog().load("kolmonen")()
    hand = make_pack()[:30]
    state = Session(game, 1).state.with_piles({"hand1": hand})
    arrangement, _, deck = arrange(game, state, (664, 439))
    order, rects = arrangement.order["hand1"], arrangement.rects["hand1"]
    assert "".join(hand[i].code[0] for i in order) == "222333444556677" + "8899TTJJQQKKAAA"
    lefts = [rects[i].left() for i in order]
    steps = [right - left for left, right in pairwise(lefts)]
    assert min(steps) >= deck.index_width * rects[0].width() - 1
