import json
from datetime import date, timedelta

import pytest

from cardtable.api import Game, Move, Solution, State
from cardtable.engine.game.deals import candidates, streaks
from cardtable.engine.game.session import Session
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.analysis import daily_deals
from cardtable.search.analysis.daily_deals import Daily, find_daily, known_daily
from cardtable.search.analysis.deal_stock import DealStock
from cardtable.search.analysis.hint_baseline import baseline_of
from cardtable.search.analysis.winnable_deals import SEEDS, quick_deal
from cardtable_classics.golf import Golf
from tests.cli.running import lines

DAY = date(2027, 1, 31)
GOLF = {"2026-12-26": 120261226, "2026-12-27": 120261227}


def game_of(*fates):
    """Its candidates of DAY are `won`, `lost` or `endless` in turn. The last fate repeats."""

    class Fated(Game):
        id = title = "fated"

        def shuffle(self, number):
            return self.pack()[min(candidates(DAY).index(number), len(fates) - 1) :]

        def deal(self, cards):
            return State({}, fate=fates[52 - len(cards)], made=0)

        def moves(self, state):
            return [] if state.data["fate"] == "lost" else [Move(label="on")]

        def play(self, state, move):
            return state.with_data(made=state.data["made"] + 1)

        def won(self, state):
            return state.data["fate"] == "won" and state.data["made"] == 3

        def layout(self, viewer):
            return []

    return Fated()


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(daily_deals, "WORK", (2000, 2000))


@pytest.mark.parametrize(
    ("fates", "expected"),
    [
        ("won", (20270131, "settled")),
        ("lost lost won", (220270131, "settled")),
        ("endless won", (120270131, "winnable")),
        ("lost endless", (120270131, "none")),
        ("lost", (20270131, "none")),
    ],
)
def test_it_is_the_first_number_that_is_won(little_work, fates, expected):
    assert find_daily(game_of(*fates.split()), DAY) == expected


def test_a_search_that_is_stopped_chooses_nothing():
    assert find_daily(game_of("endless", "won"), DAY, lambda: True) is None


def test_the_host_looks_where_a_games_own_solver_gives_up():
    game = game_of("won")
    type(game).solve = lambda self, state, stop: Solution("unknown")
    assert find_daily(game, DAY) == (20270131, "settled")


@pytest.mark.parametrize("day", ["2026-12-26", "2026-12-27"])
def test_a_date_whose_own_deal_is_lost(day):
    [record] = lines("deal", "golf", "--daily", day)
    assert (record["daily"], record["deal"]) == (day, GOLF[day])
    assert find_daily(Golf(), date.fromisoformat(day)) == (GOLF[day], "settled")


def test_a_quick_deal_is_won_and_has_no_grade(monkeypatch):
    monkeypatch.setattr(
        "cardtable.search.analysis.winnable_deals.random_deal_number",
        iter(candidates(DAY)).__next__,
    )
    game = game_of("lost", "won")
    assert (quick_deal(game, "hard"), quick_deal(game, None)) == (None, 120270131)


def test_a_table_has_the_dates_own_deal():
    assert lines("deal", "kolmonen", "--daily", DAY)[0]["deal"] == 20270131


def test_the_choices_that_ship_fit_their_games_and_only_those():
    files = sorted((SEEDS / "daily").glob("*.json"))
    assert files
    for file in files:
        shipped, game = json.loads(file.read_text()), Catalog().load(file.stem)()
        first = date.fromisoformat(shipped["from"])
        assert known_daily(game, first).number == candidates(first)[shipped["passed_over"][0]]
        assert known_daily(game, first - timedelta(1)) is None
    assert known_daily(Golf({"wrap": True}), DAY) is None


def test_what_was_found_ahead_is_for_those_rules_alone():
    game = game_of("won")
    DealStock(game).add_daily(DAY, Daily(120270131, "winnable"))
    DealStock(game).add("easy", 5)
    assert (DealStock(game).daily(DAY).number, DealStock(game).take(None)) == (120270131, None)
    type(game).rules_version = 2
    assert (DealStock(game).daily(DAY), DealStock(game).take("easy")) == (None, None)
    type(game).rules_version = 1
    assert [DealStock(game).take("easy") for _ in range(2)] == [5, None]


@pytest.mark.parametrize(
    ("ago", "expected"),
    [((), (0, 0)), ((0, 1), (2, 2)), ((1, 2), (2, 2)), ((2, 3, 4), (0, 3)), ((-1, 0, 2), (1, 1))],
)
def test_streaks(ago, expected):
    assert streaks({DAY - timedelta(days) for days in ago}, DAY) == expected


def test_the_hints_result_is_that_of_autoplay():
    game = Catalog().load("tripeaks")()
    pars = [baseline_of(game, Session(game, deal).cards, lambda: False) for deal in (1, 2)]
    [played] = lines("autoplay", "tripeaks", "--deals", "1-2", "--jobs", 1)
    assert sum(par.won for par in pars) == played["won"]
    assert sum(par.score for par in pars) == 2 * played["mean_score"]


def test_a_list_of_choices_is_made_as_it_ships():
    shipped = json.loads((SEEDS / "daily" / "tower.json").read_text())
    [made] = lines("seeds", "tower", "--daily", shipped["from"], "--each", 30)
    assert made == shipped | {"passed_over": shipped["passed_over"][:30]}
