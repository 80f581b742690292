"""The best score of a game in which low is good."""

import json
from contextlib import closing

import pytest

from cardtable.api import Goal
from cardtable.engine.game.match import tournament
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.storage.statistics.export import summary_json
from cardtable.storage.statistics.personal_bests import PersonalBests
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from tests.cli.running import in_a_process
from tests.storage.games import Choice, begin, play


class Low(Choice):
    def match_goal(self):
        return Goal(deals=2, low_wins=not self.option("fancy"))


def summary(store, scope=None, load=lambda _: Low):
    return Statistics(store, load).summary(scope or Scope("choice"))


def test_the_lowest_finished_score_is_the_best(store):
    for script in ("ten win", "one one win", "one", "ten ten win"):
        last = begin(store, script, game=Low)
    found = summary(store)
    assert (found.best_score, found.wins["unaided"].best_score) == (2, 2)
    assert PersonalBests(store, last).bests_to_beat()[1].score == 2


def test_the_lowest_total_is_the_best(store):
    for first in (30, 5, 20):
        session = begin(store, game=Low)
        session.match = tournament(str(first), [first])
        play(store, session, "one win")
    assert summary_json(Scope("choice"), summary(store), {})["best_tournament"] == 6
    assert [total.score for total in PersonalBests(store, session).best_totals(2)] == [6, 21]


def test_options_that_disagree_have_bests_of_their_own_and_none_together(store):
    for fancy in (False, True):
        for script in ("one win", "ten win"):
            begin(store, script, game=Low, fancy=fancy)
    scopes = [*Statistics(store).option_sets("choice"), Scope("choice")]
    assert [summary(store, scope).best_score for scope in scopes] == [1, 10, None]


@pytest.mark.parametrize(("seats", "best"), [(1, 10), (2, None)])
def test_only_a_patience_keeps_its_best_when_the_plugin_is_gone(store, seats, best):
    begin(store, "ten win", seats=seats)
    assert summary(store, load=Catalog().load).best_score == best


@pytest.mark.parametrize("people", [1, 2])
def test_hearts_best_is_a_persons_lowest_deal(store, people):
    players = [Player(name=name) for name in "AB"[:people]] + [Player("easy")] * (4 - people)
    scores = []
    with closing(store):
        for deal in (1, 2, 3):
            store.begin(session := Session(Catalog().load("hearts")(), deal, players=players))
            while session.legal_moves:
                session.play(session.legal_moves[0])
            store.save(session)
            scores += session.scores[:people]
    assert min(scores) < max(scores)
    (found,) = json.loads(in_a_process("stats", "--json").stdout)
    assert found["best_score"] == min(scores)
    assert summary(store, Scope("hearts", person="A"), Catalog().load).best_score == min(
        scores[::people]
    )
