"""Samples fit all that a seat has seen, and rule out nothing that could be true."""

import pickle
import random
from collections import Counter

import pytest

from cardtable.api import UNKNOWN, Card
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight, without
from cardtable.engine.visibility.probing import BIT
from cardtable.engine.visibility.sampler import sampler_of
from cardtable_kolmonen import Kolmonen
from cardtable_table_games.hearts import Hearts
from cardtable_table_games.oh_hell import OhHell
from cardtable_table_games.pesten import Pesten
from cardtable_table_games.ristiseiska import Ristiseiska
from cardtable_table_games.spades import Spades
from tests.api.released.eights import Eights
from tests.games.strangers import GoFish, HandHearts


def each(*games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.id)


def turns(game, deals=(1, 2), longest=70):
    """A session at each turn of one seat, in games played at random."""
    for deal in deals:
        session, chance = Session(game, deal), random.Random(deal)
        while session.legal_moves and session.cursor < longest:
            if session.state.turn == deal % game.seats() + 1:
                yield session
            session.play(chance.choice(session.legal_moves))


def replays(session, sample):
    """Whether the card play could have gone as it did, had the hands been those of the sample."""
    first = max([n for n, move in enumerate(session.moves, 1) if len(move.cards) > 1], default=0)
    hands = {name: list(cards) for name, cards in sample.piles.items() if name.startswith("hand")}
    for move in session.moves[first:]:
        hands.get(move.source, []).extend(move.cards)
    state = session.state_at(first).with_piles(hands)
    for move in session.moves[first:]:
        if move not in session.game.legal_moves(state):
            return False
        state = session.game.play(state, move)
    return True


@each(Hearts(), HandHearts(), Spades(), OhHell(), Ristiseiska({"stuck": "pass"}))
def test_every_sample_replays_the_moves_that_were_made(game):
    fitting = Counter()
    for session in turns(game):
        view = session.view()
        unaided = pickle.loads(pickle.dumps(view))
        for number in range(2):
            assert replays(session, view.sample(number))
            fitting[replays(session, unaided.sample(number))] += 1
    assert fitting[False] > 2


def stuck_seats_had_nothing(session, sample):
    """Whatever would have fitted when a seat could not play must have come to it since."""
    game, contradictions, checked = session.game, 0, 0
    for index, move in enumerate(session.moves):
        state = session.state_at(index)
        hand = f"hand{state.turn}"
        if not state[hand] or any(m.cards or m.data for m in game.legal_moves(state)):
            continue
        came, went = 0, []
        for later in range(index, session.cursor):
            before, after = session.state_at(later)[hand], session.state_at(later + 1)[hand]
            came += len(without(after, before))
            if not session.steps[later].move.secret:
                went += without(before, after)

        def fits(card, state=state, hand=hand):
            alike = state.with_piles({hand: [card] * len(state[hand])})
            return any(other.cards for other in game.legal_moves(alike))

        checked += not move.cards
        contradictions += sum(map(fits, [*sample[hand], *went])) > came
    return contradictions == 0 if checked else None


@each(Kolmonen({"players": 2}), Pesten(), Eights(), Ristiseiska())
def test_no_sample_gives_a_card_to_a_seat_that_showed_it_had_none(game):
    aided, unaided = Counter(), Counter()
    for session in turns(game, deals=(1, 3), longest=50):
        if session.cursor % 2 == 0:
            view = session.view()
            aided[stuck_seats_had_nothing(session, view.sample(0))] += 1
            unaided[
                stuck_seats_had_nothing(session, pickle.loads(pickle.dumps(view)).sample(0))
            ] += 1
    assert aided[True] > 5 and not aided[False] and unaided[False]


@each(HandHearts(), Kolmonen({"jokers": True}), Pesten({"players": 6}), Ristiseiska(), GoFish())
def test_the_true_cards_are_never_ruled_out(game):
    for session in turns(game):
        view = session.view()
        assert any(
            all(
                any(BIT[card.up] & mask for mask in masks)
                for pile, masks in hypothesis
                for card in without(session.state[pile], view.state[pile])
            )
            for hypothesis in sampler_of(game, view).hypotheses
        )
        assert in_sight(view.sample(0), view.seat) == in_sight(session.state, view.seat)


def test_a_seat_that_asks_for_a_rank_holds_it_and_one_that_says_no_does_not():
    session = Session(GoFish(), 1)
    theirs = {card.rank for card in session.state["hand2"]}
    refused = next(move for move in session.legal_moves if move.data not in theirs)
    session.play(refused)
    mine = {card.rank for card in session.state["hand1"]}
    asked = next(move for move in session.legal_moves if move.data not in mine)
    session.play(asked)
    view = session.view()
    for number in range(30):
        ranks = [card.rank for card in view.sample(number)["hand2"]]
        assert asked.data in ranks and ranks.count(refused.data) <= 1


def test_discards_shuffled_into_the_stock_are_in_no_hand_that_has_not_drawn():
    session = next(
        session
        for session in turns(Pesten({"players": 6}), deals=range(1, 20))
        if session.state.data["#seed"] != session.opening.data["#seed"]
    )
    sizes = [len(session.state_at(n)["waste"]) for n in range(session.cursor + 1)]
    step = next(n for n in range(session.cursor) if sizes[n + 1] < sizes[n])
    discards = set(session.state_at(step)["waste"][:-1]) - {Card("JK")}
    drawers = {move.target for move in session.moves[step:]}
    view, seeds = session.view(), set()
    for number in range(20):
        sample = view.sample(number)
        seeds.add(sample.data["#seed"])
        for hand in {f"hand{seat}" for seat in range(1, 7)} - drawers:
            assert not discards & set(sample[hand])
    assert len(seeds) == 20 and session.state.data["#seed"] not in seeds


def test_a_card_is_as_likely_in_one_hand_as_in_another_that_could_hold_it():
    session = next(s for s in turns(Hearts({"pass": "none"})) if s.cursor > 30)
    view = session.view()
    samples = [view.sample(number) for number in range(150)]
    rng, fair = random.Random(1), []
    unaided = pickle.loads(pickle.dumps(view))
    while len(fair) < 150:
        if replays(session, sample := unaided.sample(rng.getrandbits(30))):
            fair.append(sample)
    for hand in [name for name, cards in view.state.piles.items() if UNKNOWN in cards]:
        for card in view.unseen:
            ours, right = (sum(card in s[hand] for s in found) for found in (samples, fair))
            assert abs(ours - right) < 33
