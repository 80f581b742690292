"""Whatever replaces a game, match or tournament keeps it until the player moves in another."""

import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardtable.api import Place
from cardtable.engine.game.deals import candidates
from cardtable.engine.game.match import Match
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.engine.table import requests
from cardtable.engine.table.requests import MakeMove, Refused
from cardtable.formats.record import parse_record, record_json, replay
from cardtable.storage.saves import replaced
from cardtable.storage.saves.store import Store
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from tests.engine.tables import hosted
from tests.storage.games import Choice, moves, summary, tally

DAYS = [date(2027, 1, 30), date(2027, 1, 31)]


class Series(Choice):
    """Three deals make its tournament, and its match."""

    rounds = 3

    def match_winners(self, standing):
        return None if standing.deals < 3 else [1]

    def layout(self, viewer):
        return [Place("stock", 0, 0)]


class Person:
    """A person with the window's commands, at a real table and store."""

    def __init__(self, seats=1):
        self.game, self.players = Series({"seats": seats}), [Player()] * seats
        self.store = Store(pytest.fail)
        self.me = hosted(Session(self.game, 1, None, self.players, Match()), self.store)

    @property
    def session(self):
        return self.me.table.session

    def play(self, script):
        for word in script.split():
            self.me(requests.NewDeal() if word == "next" else MakeMove(word))
        return self

    def relaunch(self):
        """With no goodbye, as after a kill."""
        self.store.close()
        self.store = Store(pytest.fail)
        self.me = hosted(saves=self.store)
        self.me.table.start(self.store.load("choice", lambda _: Series))

    def daily(self, day=DAYS[0]):
        saved = self.store.load("choice", lambda _: Series, str(day))
        if not (saved and saved.started and saved.legal_moves):
            saved = Session(self.game, candidates(day)[0], players=self.players)
            saved.daily = day
        self.me.table.start(saved)

    def open(self, record):
        self.me.table.start(replay(parse_record(record), lambda _: Series))

    def undo(self):
        self.me(requests.BringBack() if self.me.sees.undo_brings_back else requests.Undo())
        if self.me.sees.can_answer_undo:
            self.me(requests.AnswerUndo(True))

    def close(self):
        self.me.table.close()
        self.store.close()


def essence(session):
    match = session.match and (session.match.id, session.match.results)
    return session.id, session.cards, [step.move.text for step in session.steps], match


def is_unfinished(session):
    return bool(session.legal_moves or (session.match and session.match_winners is None))


class Evening(RuleBasedStateMachine):
    """After any commands, the last game that the player moved in can be had back whole."""

    @initialize(seats=st.sampled_from([1, 2]))
    def sit_down(self, seats):
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.patch.setattr(
            "cardtable.storage.saves.store.data_folder", lambda: Path(self.folder.name)
        )
        self.player = Person(seats)
        self.played = {}
        """By place, the game that the player last moved in."""
        self.records = [{"game": "choice", "deal": 9, "options": {"seats": seats}}]
        self.records[0]["players"] = ["human"] * seats
        self.records += [self.records[0] | {"moves": m} for m in (["one"], ["ten", "win"])]

    def teardown(self):
        if hasattr(self, "player"):
            self.player.close()
        if hasattr(self, "patch"):
            self.patch.undo()
            self.folder.cleanup()

    @precondition(lambda self: self.player.me.sees.moves)
    @rule(word=st.sampled_from(["one", "ten", "win", "lose"]))
    def move(self, word):
        session = self.player.play(word).session
        self.played[session.daily] = essence(session), is_unfinished(session)

    @rule(request=st.sampled_from([requests.NewDeal(), requests.NewMatch(), requests.Restart()]))
    def replace(self, request):
        try:
            self.player.me(request)
        except Refused:
            assert self.player.me.sees.new_deal_ends_match

    @rule(fancy=st.booleans())
    def deal_with_options(self, fancy):
        game = Series({"seats": len(self.player.players), "fancy": fancy})
        self.player.me.table.start(Session(game, players=self.player.players), is_new_deal=True)

    @rule(day=st.sampled_from(DAYS))
    def look_at_a_daily_deal(self, day):
        before = tally(self.player.store)
        self.player.daily(day)
        assert tally(self.player.store) == before

    @rule()
    def save_a_record(self):
        self.records.append(record_json(self.player.session))

    @rule(data=st.data())
    def look_at_a_record(self, data):
        played, won = tally(self.player.store)
        self.player.open(self.records[data.draw(st.integers(0, 20)) % len(self.records)])
        now = tally(self.player.store)
        assert now[0] <= played and now[1] == won

    @precondition(lambda self: self.player.me.sees.undo_brings_back)
    @rule()
    def undo(self):
        self.player.undo()

    @rule()
    def relaunch(self):
        before = essence(self.player.session)
        self.player.relaunch()
        assert essence(self.player.session) == before

    @invariant()
    def the_last_played_game_of_each_place_is_within_reach_of_undo(self):
        store = Store(pytest.fail)
        for day, (wanted, was_unfinished) in self.played.items():
            if day and not (was_unfinished and wanted[2][-1] in ("one", "ten")):
                continue  # A finished daily deal has its result, and makes way for other days.
            session, reached = store.load("choice", lambda _: Series, str(day or "")), []
            while session:
                reached.append(essence(session))
                session = older_game(store, session)
            assert any(is_or_goes_on_from(each, wanted) for each in reached)
        store.close()


def older_game(store, session):
    """The next game of this place that Undo leads to, with nothing written."""
    place = str(session.daily or "")
    games = [game for game in replaced.unpack(session.replaced_games) if game.place == place]
    session.replaced_games = replaced.pack(games)
    return store.way_back(session) if games else None


def is_or_goes_on_from(found, wanted):
    """A record of the same game with further moves holds all that the save did."""
    steps = found[2][: len(wanted[2])]
    return (found[0], found[1], steps, found[3]) == wanted


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=25, deadline=None)


@pytest.fixture(params=[1, 2], ids=["tournament", "match"])
def player(request):
    person = Person(request.param)
    yield person
    person.close()


@pytest.mark.parametrize("relaunch", [False, True])
def test_the_daily_deal_leads_back_to_a_matchs_score_sheet(player, relaunch):
    sheet = essence(player.play("one win next ten win").session)
    player.daily()
    player.play("one")
    if relaunch:
        player.relaunch()
    assert essence(player.play("next").session) == sheet
    assert len(player.play("next").session.match.results) == 2


@pytest.mark.parametrize("moves_", [[], ["one"], ["one", "win"]])
def test_a_record_in_round_two_costs_nothing_until_it_is_played(player, moves_):
    round_two = essence(player.play("win next one").session)
    record = {"game": "choice", "deal": 9, "moves": moves_}
    player.open(record)
    assert tally(player.store) == (1, 1)
    assert [entry.record().moves for entry in Statistics(player.store).unfinished(Scope())] == [
        ("one",)
    ]
    player.undo()
    assert (essence(player.session), tally(player.store)) == (round_two, (1, 1))
    player.open(record | {"moves": []})
    player.play("ten")
    assert tally(player.store) == (2, 1)


def test_a_record_of_the_round_at_the_table_goes_on_with_its_tournament(player):
    record = record_json(player.play("win next one").session)
    match = player.play("ten").session.match
    player.open(record)
    assert (player.play("one").session.match, tally(player.store)) == (match, (1, 1))


def test_undo_is_no_way_out_of_a_matchs_bad_deal_even_after_a_relaunch(player):
    bad = player.play("win next").session.cards
    assert not player.me.sees.has_game_at_stake_behind
    player.undo()
    player.relaunch()
    assert (moves(player.session), player.play("next").session.cards) == ("win", bad)


def test_a_worse_ending_costs_neither_the_total_nor_the_best_score():
    player = Person().play("one lose next one lose next ten lose")
    for script, total, best in (("lose", 12, 10), ("ten one lose", 13, 11)):
        while player.me.sees.can_undo:
            player.me(requests.Undo())
        player.play(script)
        found = summary(player.store)
        assert (found.tournaments, found.best_score, found.played) == ([total], best, 3)
    player.close()


@pytest.mark.parametrize("way_back", ["undo", "record"])
def test_a_matchs_next_deal_comes_again_with_its_cards_and_the_help_taken(player, way_back):
    sheet = record_json(player.play("win").session)
    seen = player.play("next").session.cards
    player.me(requests.NoteSolver())
    player.undo() if way_back == "undo" else player.open(sheet)
    again = player.play("next").session
    assert (again.cards, again.aids.kind) == (seen, "helped")


def test_help_on_a_daily_deal_counts_before_its_first_move(player):
    player.daily()
    player.me(requests.NoteSolver())
    player.daily()
    assert player.session.aids.kind == "helped"


@pytest.mark.parametrize("then", ["same day", "other day", "restart"])
@pytest.mark.parametrize("slip", [False, True])
def test_undo_leads_back_past_daily_deals_that_were_only_looked_at(player, then, slip):
    round_two = essence(player.play("win next one").session)
    if slip:
        player.me(requests.NewMatch())
    player.daily()
    player.me(requests.Restart()) if then == "restart" else player.daily(DAYS[then == "other day"])
    player.undo()
    assert (essence(player.session), tally(player.store)) == (round_two, (1, 1))


def test_a_match_behind_another_windows_record_reopens(player):
    other = Person(len(player.players))
    player.me(requests.NewMatch())
    round_two = essence(player.play("win next one").session)
    player.open({"game": "choice", "deal": 9})
    other.me.table.start(Session(Series()), is_new_deal=True)
    other.play("win").close()
    player.relaunch()
    player.undo()
    assert essence(player.session) == round_two


def test_a_record_that_finishes_the_game_at_the_table_counts_its_ending(player):
    record = record_json(player.play("one").session)
    player.open(record | {"moves": ["one", "win"]})
    assert tally(player.store) == (1, 1)
