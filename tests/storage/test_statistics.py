import csv
import io
from datetime import date

import pytest

from cardtable.engine.game.players import Player
from cardtable.storage.statistics.export import history_csv, summaries_csv
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics, WinCount
from tests.storage.games import Choice, begin, load, moves, summary


@pytest.mark.parametrize(
    ("endings", "now", "best"),
    [("", 0, 0), ("win", 1, 1), ("win win lose win", 1, 2), ("win lose lose", -2, 1)],
)
def test_streaks_run_in_the_order_played_across_options(store, endings, now, best):
    for number, ending in enumerate(endings.split()):
        begin(store, ending, fancy=bool(number % 2))
    for scope in (Scope(), Scope("choice")):
        found = Statistics(store).summary(scope)
        assert (found.streak, found.best_streak) == (now, best)


def test_figures(store):
    begin(store, "ten ten lose", seconds=5)
    begin(store, "one win", seconds=40)
    begin(store, "one undo win", seconds=30, aids=["hint"])
    begin(store, "win", seconds=50, aids=["solver", "hint"])
    found = summary(store)
    assert (found.played, found.rate, found.best_score, found.best_seconds) == (4, 0.75, 20, 30)
    assert (found.won_unaided, found.won_with) == (1, {"undo": 1, "hint": 2, "solver": 1})
    assert Statistics(store).days(Scope()) == {date.today(): WinCount(4, 3)}


def test_each_set_of_options_has_its_own_figures_and_reset(store):
    begin(store, "win")
    begin(store, "lose", fancy=True)
    begin(store, "one")
    statistics = Statistics(store)
    plain, fancy = statistics.option_sets()
    assert (fancy.chosen, statistics.summary(fancy).won) == ({"fancy": True, "seats": 1}, 0)
    statistics.reset(fancy)
    assert (statistics.option_sets(), statistics.summary(plain).won) == ([plain], 1)
    assert moves(store.load("choice", load)) == "one"


def test_the_history_comes_in_pages_with_the_latest_first(store):
    for deal, script in enumerate(("one win", "ten", "lose", ""), 1):
        begin(store, script, deal=deal)
    statistics = Statistics(store)
    page = statistics.history(Scope(), 2)
    page += statistics.history(Scope(), 2, page[-1])
    assert [(entry.outcome, entry.record().deal, entry.record().moves) for entry in page] == [
        ("lost", 3, ("lose",)),
        ("given up", 2, ("ten",)),
        ("won", 1, ("one", "win")),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", " =1", "1/2", '="a,b"'])
def test_names_and_titles_stay_text_in_csv(store, text):
    class Negative(Choice):
        def score(self, state):
            return -5

    begin(store, "win", game=Negative, players=[Player(name=text)], deal=2**53 - 1)
    statistics, titles = Statistics(store), {"choice": text}
    (game,) = csv.DictReader(io.StringIO(history_csv(statistics.whole_history(Scope()), titles)))
    figures = summaries_csv([(Scope("choice"), summary(store))], titles)
    (row,) = csv.DictReader(io.StringIO(figures))
    assert game["players"] == game["title"] == row["title"] == f"'{text}"
    assert (game["score"], row["best_score"], game["deal"]) == ("-5", "-5", "'9007199254740991")
