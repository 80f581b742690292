"""The fair coach: what it knows, where it stops, and whether what it says is so."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from cardtable.api import Move, Patience
from cardtable.engine.game.session import Session
from cardtable.formats.record import open_record
from cardtable.search.analysis.win_chance import WORK, ranked_moves
from cardtable.search.games_own import host_search
from cardtable.search.hints import hint, plain_hint
from cardtable.search.patience.compiled import best_line
from cardtable.search.patience.compiled import hints as compiled_hints
from cardtable.search.patience.compiled.engine import Engine, engine_for
from cardtable.search.patience.compiled.win_chance import prospects
from cardtable.search.solver import solve
from tests.games.search_checks import never, replays_to_a_win
from tests.search.claims import check_hint
from tests.search.patiences import CLASSES, SHIPPED, VARIANTS, BlackHoleEnding
from tests.search.test_plain_search import Builder, Sorting, set_up, wander

pytestmark = pytest.mark.xdist_group("compiled")
RECORDS = Path(__file__).parent / "records"
GAMES = SHIPPED | VARIANTS


@pytest.fixture(autouse=True)
def the_hosts_own():
    with host_search():
        yield


def ask(session):
    return hint(session.game, session.view())


def follow(session, most=1500):
    """Play the hints to their end, and check what each says."""
    hints = []
    while session.legal_moves and len(hints) < most:
        hints.append(ask(session))
        check_hint(session, hints[-1])
        if hints[-1].move is None:
            break
        session.play(hints[-1].move)
    return hints


def hidden(state):
    return sum(not card.face_up for cards in state.piles.values() for card in cards)


@pytest.mark.parametrize("name", GAMES)
def test_hints_end_with_true_reasons_and_a_dead_end_is_lost(name, in_a_hurry):
    game = GAMES[name]
    session = Session(game, 3)
    hints = follow(session)
    assert len(hints) < 1500
    if dead := [index for index, advice in enumerate(hints) if advice.dead_end]:
        assert solve(game, session.state_at(dead[0]), never, 100_000).verdict != "winnable"


@pytest.mark.parametrize("number", range(1, 13))
def test_a_dead_end_is_claimed_just_when_no_line_shows_a_card_or_wins(number):
    session = Session(Builder(), number)
    wander(session, 5 * number, number)
    follow(session)
    if not session.legal_moves:
        return
    game, unseen = session.game, {card.down for card in session.view().unseen}
    seen, waiting = {session.state}, [session.state]
    while waiting:
        state = waiting.pop()
        assert not (game.won(state) or unseen.difference(*state.piles.values()))
        fresh = {game.play(state, move) for move in game.legal_moves(state)} - seen
        seen |= fresh
        waiting += fresh
    assert ask(session).dead_end


def test_the_plain_search_proves_its_dead_ends_too():
    session = set_up(t1="#AC 5S 4H", t2="#AD 5C")
    assert plain_hint(session.game, session.view()).dead_end
    alive = Session(Sorting(), 2)
    assert not ask(alive).dead_end


@pytest.mark.parametrize("name", ["spider-false-dead-end", "spider-dead-end-but-winnable"])
def test_a_game_that_is_alive_gets_a_move(name):
    session = open_record(RECORDS / f"{name}.cardtable", CLASSES.__getitem__)
    before, hints = hidden(session.state), follow(session, 60)
    assert hints[0].move and not hints[0].dead_end
    assert hidden(session.state) < before or session.status == "won"


@pytest.mark.parametrize("name", ["klondike {'draw': 3}", "scorpion", "tripeaks"])
def test_a_hint_is_the_same_with_no_cache_and_other_unseen_cards(name):
    session = Session(GAMES[name], 5)
    wander(session, 3, 1)
    for _ in range(8):
        advice, unseen = ask(session), set(session.view().unseen)
        hidden_cards = [i for i, card in enumerate(session.cards) if card in unseen]
        cards = list(session.cards)
        for one, other in zip(hidden_cards, reversed(hidden_cards), strict=True):
            cards[one] = session.cards[other]
        twin = Session(session.game, cards=cards)
        for move in session.moves:
            twin.play(move)
        compiled_hints._plan.cache_clear()
        assert twin.state != session.state and ask(twin) == advice
        session.play(advice.move)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_detour_the_hints_win_an_open_game_with_no_circle(seed):
    session = Session(SHIPPED["eight-off"], 1)
    wander(session, 2 + seed, seed)
    start = session.cursor
    follow(session, 300)
    assert session.status == "won"
    states = [session.state_at(index) for index in range(start, session.cursor + 1)]
    assert len(set(states)) == len(states)


def test_a_long_history_costs_only_a_few_searches(monkeypatch):
    session, searches = Session(SHIPPED["freecell"], 1), []
    session.play("t1-c1")
    view = session.view()
    monkeypatch.setattr(
        compiled_hints, "advise", lambda *a: searches.append(a) or best_line.advise(*a)
    )
    monkeypatch.setattr(Engine, "pack", counted := _Counted(Engine.pack))
    compiled_hints._plan.cache_clear()
    assert hint(session.game, replace(view, history=view.history * 20_000)).move
    assert len(searches) <= 8 and counted.calls < 400


class _Counted:
    def __init__(self, method):
        self.method, self.calls = method, 0

    def __get__(self, instance, owner):
        self.calls += 1
        return self.method.__get__(instance, owner)


def test_wins_by_the_blocks_count_only_where_the_games_own_rules_agree():
    class NoCells(CLASSES["freecell"]):
        def moves(self, state):
            return [move for move in super().moves(state) if move.target != "c1"]

    class Doubted(CLASSES["freecell"]):
        def moves(self, state):
            return list(Patience.moves(self, state))[::-1]

    game = NoCells()
    state = game.deal(game.shuffle(2))
    assert replays_to_a_win(game, state, solve(game, state, never).moves)
    session = Session(Doubted(), 11982)
    assert not ask(session).dead_end


def test_the_solver_stops_at_the_same_point_for_the_same_work():
    game = SHIPPED["forty-thieves"]
    state = game.deal(game.shuffle(1))
    assert solve(game, state, never, work=1000).verdict == "unknown"


def chance_of_winning(game, view, work=WORK):
    engine = engine_for(game)
    return prospects(engine, engine.pack(view.state, view.unseen), [()], work)[0].chance


def test_the_chance_is_sure_only_with_every_card_in_sight():
    freecell = SHIPPED["freecell"]
    assert chance_of_winning(freecell, Session(freecell, 1).view()) == 1
    assert chance_of_winning(freecell, Session(freecell, 11982).view(), 10**6) == 0
    session = Session(SHIPPED["tripeaks"], 1)
    at_the_deal = chance_of_winning(session.game, session.view(), 20_000)
    for _ in range(15):
        session.play("stock-waste")
    assert chance_of_winning(session.game, session.view(), 20_000) < at_the_deal / 2 < 0.45


@pytest.mark.parametrize("game", [SHIPPED["tripeaks"], SHIPPED["freecell"], Sorting()])
def test_moves_are_ranked_with_the_hint_first(game):
    session = Session(game, random.Random(1).randrange(100))
    ranked = ranked_moves(game, session.view(), 20_000)
    moves = [each.move for each in ranked]
    assert moves[0] == ask(session).move
    assert len(set(moves)) == len(moves) > 1 and set(moves) <= set(session.legal_moves)


def test_a_move_that_loses_is_ranked_last():
    ranked = ranked_moves(BlackHoleEnding(), Session(BlackHoleEnding(), 1).view())
    assert [(r.move, r.chance) for r in ranked] == [(Move("t1", "f1"), 1), (Move("t2", "f1"), 0)]
