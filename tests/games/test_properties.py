"""What holds for every game, under any options, on any deal."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardtable_classics
from cardtable.api import UNKNOWN, Move
from cardtable.engine.game.deals import MAX_DEAL
from cardtable.engine.game.options import configure
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight
from cardtable.formats.record import parse_record_text, record_json, replay
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import InputError

MOST_MOVES = 160


@pytest.fixture(scope="module")
def installed():
    catalog = Catalog()
    games = {info.id: catalog.load(info.id) for info in catalog.games()}
    assert {"tripeaks", "tower", "corona", "kolmonen"} <= games.keys()
    return {game.id: game for game in cardtable_classics.cardtable_games()} | games


@st.composite
def played(draw, game_class):
    """A session among people, some way into a random game."""
    chosen = {option.key: draw(st.sampled_from(option.values)) for option in game_class.options}
    game = configure(game_class, chosen)
    session = Session(game, draw(st.integers(1, MAX_DEAL)))
    session.players = session.players[:1] * game.seats()
    session.paused = True
    chance = random.Random(draw(st.integers()))
    length = chance.randint(1, MOST_MOVES)
    while session.legal_moves and session.cursor < length:
        session.play(chance.choice(session.legal_moves))
    return session


def in_every_game(check):
    def test(installed):
        for game_class in installed.values():
            settings(max_examples=6)(given(played(game_class))(lambda session: check(session)))()

    return test


def count(state):
    return Counter(card.up for pile in state.piles.values() for card in pile)


def standing(session):
    return session.state, session.score, session.status, session.legal_moves


@in_every_game
def test_no_card_is_made_or_lost(session):
    dealt = count(session.opening)
    assert not Counter(session.cards) - dealt
    for step in session.steps:
        assert count(step.state) == dealt, session.game.id


@in_every_game
def test_undo_then_redo_is_the_same_state(session):
    trail = []
    while session.can_undo:
        trail.append(standing(session))
        session.undo()
    assert standing(session) == standing(Session(session.game, session.deal))
    while trail:
        session.redo()
        assert standing(session) == trail.pop(), session.game.id
    assert not session.can_redo


@in_every_game
def test_a_record_replays_to_the_same_state(session):
    record = record_json(session)
    for left_out in ("deal", "cards"):
        text = json.dumps({key: value for key, value in record.items() if key != left_out})
        again = replay(parse_record_text(text), lambda _: type(session.game))
        assert standing(again) == standing(session), text


@in_every_game
def test_every_listed_move_plays_and_no_other_does(session):
    cursor, before, legal = session.cursor, standing(session), session.legal_moves
    piles = random.Random(session.deal).choices(list(session.state.piles), k=8)
    others = {Move(a, b, size) for a in piles for b in piles for size in (1, 2)}
    for move in others.union(session.moves).difference(legal):
        with pytest.raises(InputError, match=r"\w"):
            session.play(move.text)
    assert standing(session) == before
    assert len(set(legal)) == len(legal)
    for move in legal:
        assert session.play(move.text) == move
        assert count(session.state) == count(session.opening)
        session.seek(cursor)


@in_every_game
def test_a_view_holds_all_that_is_in_sight_and_nothing_false(session):
    for cursor in range(session.cursor, -1, -9):
        session.seek(cursor)
        view, state = session.view(), session.state
        sight = in_sight(state, view.seat)
        for name, known in view.state.piles.items():
            assert len(known) == len(state[name])
            if name.startswith("hand"):
                assert set(Counter(known) - Counter(state[name])) <= {UNKNOWN}
            else:
                assert all(k in (UNKNOWN, c) for k, c in zip(known, state[name], strict=True))
            assert all(s in (UNKNOWN, k) for s, k in zip(sight[name], known, strict=True))
        assert count(view.sample(cursor)) == count(state)
