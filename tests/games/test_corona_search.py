import random
import re
from collections import Counter

import numpy as np
import pytest

from cardtable.api import RANKS, Card, Move, card_name
from cardtable.engine.session import Session
from cardtable_corona import Corona
from cardtable_corona.search.hints import _course
from cardtable_corona.search.layer import NODES, PLAY_SAFE, clear, explore, new_layer
from cardtable_corona.search.table import line_of, network, position_of
from tests.games.search_checks import (
    after_polls,
    agrees_with_brute_force,
    every_variant,
    follow_hints,
    reachable,
    replays_to_a_win,
    variant_id,
    with_unseen_cards_shuffled,
)

under_every_option = pytest.mark.parametrize(
    "game", every_variant(Corona, "refill"), ids=variant_id
)
COLUMNS = [f"t{number}" for number in range(1, 13)]
DRAW = Move("stock", "waste")


def future(state):
    columns = sorted(" ".join(map(str, state[pile])) for pile in COLUMNS)
    return *columns, state["waste"], len(state["stock"])


def session_at(game, state):
    session = Session(game, 1)
    session.opening = state
    session.seek(0)
    return session


def late_position(game, number, stock):
    """The position in a game of mostly sensible moves when so many cards are left to draw."""
    state, choices = game.deal(game.shuffle(number)), random.Random(number)
    while len(state["stock"]) > stock:
        moves = game.legal_moves(state)
        state = game.play(state, moves[0] if choices.random() < 0.3 else DRAW)
    return state


@under_every_option
def test_the_compiled_rules_make_the_same_moves_as_the_game(game):
    def essence(position):
        return (
            *sorted(position[:12]),
            position[12],
            sum(int(w).bit_count() for w in position[13:]),
        )

    compared = 0
    for number in range(1, 30):
        state = late_position(game, number, 68 - 2 * number).with_piles({"stock": ()})
        states = reachable(game, state, future, limit=100)
        if states:
            layer = new_layer(network(), line_of(state, ()), 1000, False)
            clear(layer, 0)
            layer.state[PLAY_SAFE] = False
            explore(layer, position_of(state)[None], np.full(1, -1), 1000)
            found = sorted(map(essence, layer.positions[: layer.state[NODES]]))
            assert found == sorted(essence(position_of(each)) for each in states)
            compared += len(states)
    assert compared > 100


@under_every_option
def test_solutions_of_whole_deals_replay_to_a_win(game):
    wins = 0
    for number in range(1, 13):
        state = game.deal(game.shuffle(number))
        solution = game.solve(state, after_polls(150))
        assert replays_to_a_win(game, state, solution.moves) == (solution.verdict == "winnable")
        wins += solution.verdict == "winnable"
    assert wins >= 6


@under_every_option
def test_verdicts_agree_with_brute_force(game):
    states = [late_position(game, number, number % 4) for number in range(1, 20)]
    for number in range(1, 8):
        state = game.deal(game.shuffle(number))
        moves = game.solve(state, after_polls(150)).moves
        for move in moves[:-4]:
            state = game.play(state, move)
        states += [state] * bool(moves)
    verdicts = Counter(agrees_with_brute_force(game, state, future, limit=300) for state in states)
    assert verdicts["winnable"] and verdicts["unwinnable"]


def test_the_solver_stops_when_asked():
    game = Corona()
    assert game.solve(game.deal(game.shuffle(1)), after_polls(3)).verdict == "unknown"


def check_reason(game, view, hint, end):
    state, move, reason = view.state, hint.move, hint.reason
    after = game.play(state, move)
    if move == DRAW:
        assert ("Nothing else" in reason) <= (len(view.moves) == 1)
        assert ("straight to" in reason) == (after["waste"] == ())
        return
    card, beneath = state[move.source][-1], state[move.source][-2:-1]
    assert reason.startswith("Empties") == (move.source != "waste" and not beneath)
    if column := re.search(r"column (\d+)", reason):
        assert move.source == f"t{column[1]}"
    if "which takes the" in reason:
        assert card_name(after[move.source][-1]) in reason
    if reason.startswith("Plays"):
        assert move.target[0] == "f" and reason.startswith(f"Plays the {card_name(card)}")
    if "ncovers" in reason:
        assert f"ncovers the {card_name(beneath[0])}" in reason
    if reason.startswith("Digs"):
        assert any(card_name(buried) in reason for buried in state[move.source][:-2])
    if reason.startswith("Puts"):
        follower = Card(RANKS[card.rank - 2] + card.suit)
        assert f"where the {card_name(follower)} can" in reason
    if "can be won" in reason:
        assert game.won(end)


@under_every_option
def test_hints_never_circle_and_their_reasons_are_true(game):
    for number in range(1, 6):
        session = Session(game, number)
        played = list(follow_hints(session))
        states = [view.state for view, _ in played]
        assert len(set(map(future, states))) == len(states)
        for view, hint in played:
            if hint.move:
                check_reason(game, view, hint, session.state)


@under_every_option
def test_hints_do_not_circle_after_a_players_own_moves(game):
    for number in range(1, 5):
        session, choices = Session(game, number), random.Random(number)
        while session.legal_moves and session.state["stock"]:
            for _ in range(3):
                shuffles = [m for m in session.legal_moves if m.source[0] == m.target[0] == "t"]
                if shuffles:
                    session.play(choices.choice(shuffles))
            seen, stock = set(), len(session.state["stock"])
            for view, _ in follow_hints(session):
                assert view.state not in seen
                seen.add(view.state)
                if len(view.unseen) < stock:
                    break


@under_every_option
def test_the_hint_gives_up_only_when_no_card_can_go_home(game):
    checked = 0
    for number in range(1, 12):
        session = session_at(game, late_position(game, number, 0))
        if any(hint.move is None for _, hint in follow_hints(session)):
            states = reachable(game, session.state, future, limit=500) or []
            assert all(game.score(state) == session.score for state in states)
            checked += bool(states)
    assert checked >= 3


@under_every_option
def test_unseen_cards_and_the_deal_number_do_not_change_a_hint(game):
    session = Session(game, 3)
    for view, hint in follow_hints(session):
        if view.step % 10 == 0 and len(set(view.unseen)) > 5:
            _course.cache_clear()
            assert game.hint(with_unseen_cards_shuffled(session, view.step).view()) == hint
