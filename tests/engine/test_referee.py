"""The referee, with no window."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardtable_classics
from cardtable.api import UNKNOWN, Move, State
from cardtable.api.state import with_roles_of
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.engine.table import requests
from cardtable.engine.table.referee import Referee
from cardtable.engine.table.requests import MakeMove, Refused
from cardtable.engine.visibility.memory import ONLOOKER, in_sight
from cardtable_corona import Corona
from cardtable_kolmonen import Kolmonen
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.engine.test_roles import Blindfold

CLASSICS = {game.id: game for game in cardtable_classics.cardtable_games()}
GAMES = [TriPeaks(), Tower(), Corona(), CLASSICS["klondike"](), CLASSICS["spider"](), Blindfold()]
GAMES += [Kolmonen({"players": 2}), Kolmonen({"players": 5, "jokers": True})]


def table(*kinds):
    players = [Player(kind) for kind in kinds]
    return Referee(Session(Kolmonen({"players": len(kinds)}), 1, players=players))


def updates(game, cards, moves, seat):
    """All that a seat is told, from the deal on."""
    referee = Referee(Session(game, cards=cards, players=[Player("easy")] * game.seats()))
    told = [referee.update(seat).as_json()]
    for step, move in enumerate(moves):
        referee.request(referee.turn.seat, MakeMove(move.text))
        told.append(referee.update(seat, since=step).as_json())
    return told


def sights(game, cards, moves, seat):
    """What the seat's eyes meet, worked out from the rules alone."""
    state = game.deal(cards)
    for move in moves:
        yield in_sight(state, seat), game.why_first(state)
        if move not in game.legal_moves(state):
            return
        yield from [in_sight(moment.state, seat) for moment in game.moments(state, move)]
        state = with_roles_of(game.play(state, move), state)
    yield in_sight(state, seat), game.won(state), bool(game.legal_moves(state))
    yield game.why_first(state)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.id}-{game.seats()}")
@settings(max_examples=4)
@given(deal=st.integers(1, 10**6), length=st.integers(0, 20), data=st.data())
def test_no_update_changes_when_the_cards_that_its_seat_has_not_seen_are_shuffled(
    game, deal, length, data
):
    chance, session = random.Random(deal), Session(game, deal)
    seat = data.draw(st.integers(ONLOOKER, game.seats()))
    length = min(length, len(game.pack()) // 3)
    while session.legal_moves and session.cursor < length:
        session.play(chance.choice(session.legal_moves))
    cards, moves = list(session.cards), session.moves
    seen = list(sights(game, cards, moves, seat))
    shuffles = set()
    for _ in range(100):
        one, other = chance.sample(range(len(cards)), 2)
        swapped = cards.copy()
        swapped[one], swapped[other] = cards[other], cards[one]
        theirs = sights(game, swapped, moves, seat)
        if all(sight == next(theirs, None) for sight in seen):
            cards = swapped
            shuffles.add(tuple(cards))
    *_, other = [each for each in sorted(shuffles, key=str) if each != session.cards]
    assert updates(game, other, moves, seat) == updates(game, session.cards, moves, seat)


def test_an_update_is_json_with_the_seats_own_hand_and_moves():
    referee = table("human", "easy")
    mine, theirs = (json.loads(json.dumps(referee.update(seat).as_json())) for seat in (1, 2))
    hand = [card.code for card in referee.session.state["hand1"]]
    assert mine["position"]["piles"]["hand1"] == hand
    assert theirs["position"]["piles"]["hand1"] == [str(UNKNOWN)] * 3
    assert (mine["moves"][-1]["text"], theirs["moves"]) == ("ready", [])


def test_a_move_that_names_an_unseen_card_is_offered_by_its_place():
    class Drawing(Blindfold):
        def moves(self, state):
            return [Move("north", "spent", cards=(card,)) for card in state["north"]]

    offered = Referee(Session(Drawing(), 1)).update(1).moves
    assert [(move.cards, move.position) for move in offered] == [((), 0), ((), 1)]


@pytest.mark.parametrize(
    ("seat", "request_", "reason"),
    [
        (2, MakeMove("ready"), "Wait for your turn"),
        (ONLOOKER, MakeMove("ready"), "Wait for your turn"),
        (1, requests.Undo(), "nothing to undo"),
        (1, requests.Redo(), "nothing to redo"),
        (1, requests.GoBack(0), "nothing to undo"),
    ],
)
def test_a_request_out_of_turn_or_right_is_refused(seat, request_, reason):
    referee = table("human", "easy")
    with pytest.raises(Refused, match=reason):
        referee.request(seat, request_)
    assert referee.session.steps == []


def test_a_computer_has_no_right_to_undo_and_nobody_moves_in_a_pause():
    referee = table("human", "easy")
    referee.request(1, MakeMove("ready"))
    assert [bool(referee.objection(seat, requests.Undo())) for seat in (1, 2)] == [False, True]
    referee.session.paused = True
    with pytest.raises(Refused, match="paused"):
        referee.request(2, MakeMove("ready"))
    assert not referee.update(1).clock_runs


def test_automatic_moves_follow_a_persons_move_and_go_with_its_undo():
    game = Corona()
    cards = sorted(game.pack(), key=lambda card: card.rank)
    referee = Referee(Session(game, cards=cards[35::-1] + cards[36:]))
    referee.plays_safe_moves = True
    referee.request(1, MakeMove("t12-f1"))
    update = referee.update(1, since=0)
    assert len(update.events) == update.step >= 36
    referee.request(1, requests.Undo())
    assert referee.update(1).step == 0


def test_a_fault_beside_the_rules_costs_only_its_own_part():
    class Faulty(TriPeaks):
        def awards(self, before: State, after: State):
            raise RuntimeError("no awards")

    faults = []

    def guard(call, fallback):
        try:
            return call()
        except RuntimeError as error:
            faults.append(str(error))
            return fallback

    events = []
    for referee in (Referee(Session(Faulty(), 3), guard=guard), Referee(Session(TriPeaks(), 3))):
        referee.request(1, MakeMove(referee.update(1).moves[0].text))
        events += referee.update(1, since=0).events
    assert (events[0], faults) == (replace(events[1], awards=()), ["no awards"])
