"""The hint and the solver that a game gets from its rules alone."""

import random
from itertools import count

import pytest

from cardtable.api import (
    UNKNOWN,
    Build,
    Card,
    Columns,
    Foundations,
    Game,
    Move,
    Patience,
    Place,
    State,
    Stock,
    Waste,
    make_pack,
)
from cardtable.engine.game.session import Session
from cardtable.search import solver
from cardtable.search.hints import hint, plain_hint
from cardtable.search.patience.plain import hints as plain_hints
from cardtable.search.patience.plan import shorten
from cardtable.search.solver import plain_solve
from cardtable_tripeaks import TriPeaks
from tests.search.claims import check_hint
from tests.search.slow_games import SLOW_GAMES

ALTERNATE = Build("down", "alternate")


class Builder(Patience):
    """Small enough to play many times, with hidden cards and a stock that goes round."""

    id = "builder"

    def pack(self):
        return [card for card in make_pack() if card.rank <= 6]

    def blocks(self):
        return [
            Columns([2, 3, 4, 5], ALTERNATE, runs=ALTERNATE, empty="king", face_down=True),
            Stock(draw=3, redeals=None),
            Waste(),
            Foundations(4, take_back=True),
        ]


class Sorting(Game):
    """Only rules, with no score. They fail on a card that is not known."""

    id = "sorting"

    def pack(self):
        return make_pack(suits="S")[:8]

    def deal(self, cards):
        hidden = [card.down for card in cards[:4]]
        return State({"a": [*hidden, cards[4]], "b": cards[5:], "c": (), "d": (), "out": ()})

    def moves(self, state):
        assert not any(UNKNOWN in pile for pile in state.piles.values())
        for source in filter(state.top, "abcd"):
            rank = state.top(source).rank
            if rank == len(state["out"]) + 1:
                yield Move(source, "out")
            yield from (
                Move(source, to) for to in "abcd" if not state[to] or state.top(to).rank > rank
            )

    def play(self, state, move):
        state = state.move(move.source, move.target)
        return state.with_piles({"a": [*state["a"][:-1], *[card.up for card in state["a"][-1:]]]})

    def won(self, state):
        return len(state["out"]) == 8

    def layout(self, viewer):
        return [Place(pile, x, 0) for x, pile in enumerate(["a", "b", "c", "d", "out"])]


def set_up(**piles):
    """A session of Builder that opens with only these cards."""

    class Set(Builder):
        def deal(self, cards):
            names = super().deal(cards).piles
            return State({name: map(Card, piles.get(name, "").split()) for name in names})

    return Session(Set(), 1)


def ask(session):
    return plain_hint(session.game, session.view())


def follow(session):
    """Plays the hints to their end, and returns them."""
    hints = []
    while session.legal_moves and (advice := ask(session)).move:
        check_hint(session, advice)
        hints.append(advice)
        session.play(advice.move)
        assert len(hints) < 300
    return hints


def wander(session, moves, seed):
    dice = random.Random(seed)
    for _ in range(moves):
        if session.legal_moves:
            session.play(dice.choice(session.legal_moves))


def could_gain(session):
    """Whether any moves at all would show a new card or raise the best score so far."""
    game, view = session.game, session.view()
    best = max(map(game.score, (*view.history, view.state)))
    seen, waiting = {session.state}, [session.state]
    unseen = {card.down for card in view.unseen}
    while waiting:
        state = waiting.pop()
        if game.score(state) > best or unseen.difference(*state.piles.values()):
            return True
        fresh = {game.play(state, move) for move in game.legal_moves(state)} - seen
        seen |= fresh
        waiting += fresh
    return False


@pytest.mark.parametrize("number", range(1, 13))
def test_hints_end_and_only_when_nothing_is_left_to_gain(number):
    session = Session(Builder(), number)
    wander(session, 5 * (number - 1), number)
    follow(session)
    assert session.status == "won" or not could_gain(session)


@pytest.mark.parametrize("game_class", [Builder, Sorting, TriPeaks])
def test_a_hint_is_the_same_with_no_cache_and_other_unseen_cards(game_class):
    session = Session(game_class(), 3)
    wander(session, 2, 1)
    for _ in range(12):
        advice, unseen = ask(session), session.view().unseen
        if not session.legal_moves or advice.move is None:
            break
        swaps = dict(zip(unseen, reversed(unseen), strict=True))
        twin = Session(game_class(), cards=[swaps.get(card, card) for card in session.cards])
        for move in session.moves:
            twin.play(move)
        plain_hints._plan.cache_clear()
        assert ask(twin) == advice
        session.play(advice.move)
    assert session.cursor > 5


def test_a_game_with_only_rules_is_won_and_solved():
    session = Session(Sorting(), 2)
    assert plain_solve(session.game, session.state, lambda: False).verdict == "winnable"
    follow(session)
    assert session.status == "won"


def test_shuffling_to_and_fro_is_not_worth_a_hint():
    session = set_up(t1="#AC 5S 4H", t2="#AD 5C", stock="#6H #6D")
    session.play("stock-waste")
    assert Move("t1", "t2") in session.legal_moves
    assert ask(session).move is None
    assert ask(session).reason == "No move leads anywhere new."


def test_the_hint_draws_again_to_a_card_that_the_player_passed():
    session = set_up(t1="#AC 4H", t2="6H", stock="#2D #3D #6D #5S #2H #3H")
    for move in ["stock-waste", "stock-waste", "waste-stock"] * 2 + ["stock-waste"] * 2:
        session.play(move)
    purpose = "It goes on the six of hearts. That clears the way to turn up a hidden card."
    assert [advice.reason for advice in follow(session)][:4] == [
        f"Turn the waste over and draw to reach the five of spades. {purpose}",
        f"Draw to reach the five of spades. {purpose}",
        "Clears the way to turn up a hidden card in 2 moves.",
        "Turns up 1 hidden card.",
    ]


def test_the_hint_takes_back_a_move_that_led_nowhere():
    session = set_up(t1="#AC 3S", t2="5C 4H", f1="AH 2H 3H")
    session.play("t2-f1")
    assert [str(advice.move) for advice in follow(session)][:2] == ["f1-t2", "t1-t2"]


def test_a_chain_is_as_long_as_its_reason_says():
    session = Session(TriPeaks(), 1)
    while "chain" not in ask(session).reason:
        session.play(ask(session).move)
    plan = ask(session).reason
    longest, waiting = 0, [(session.view().state, 0)]
    while waiting:
        state, length = waiting.pop()
        longest = max(longest, length)
        takes = [move for move in session.game.moves(state) if move.source != "stock"]
        waiting += [(session.game.play(state, move), length + 1) for move in takes]
    assert plan.startswith(f"Makes a chain of {longest} cards.")


def test_the_solver_says_unknown_when_stopped_or_short_of_memory(monkeypatch):
    game = Builder()
    states = (game.deal(game.shuffle(number)) for number in count(1))

    def is_a_long_loss(state):
        polls = count()
        verdict = plain_solve(game, state, lambda: next(polls) < 0).verdict
        return verdict == "unwinnable" and next(polls) > 50

    state = next(filter(is_a_long_loss, states))
    assert plain_solve(game, state, lambda: True).verdict == "unknown"
    for limit in ("MOST_SEEN", "MOST_WAITING"):
        with monkeypatch.context() as patch:
            patch.setattr(solver, limit, 3)
            assert plain_solve(game, state, lambda: False).verdict == "unknown"


def test_detours_are_cut_from_a_line():
    session = set_up(t1="5S 4H", t2="5C", f1="AH 2H 3H")
    line = [Move("t1", "t2"), Move("t2", "t1"), Move("t1", "t2"), Move("t2", "f1")]
    assert shorten(session.game, session.state, line) == (Move("t1", "f1"),)


@pytest.mark.parametrize("game_class", SLOW_GAMES)
def test_a_hint_makes_few_positions_whatever_the_shape_of_the_game(game_class):
    made = count()

    class Counted(game_class):
        def play(self, state, move):
            next(made)
            return super().play(state, move)

    session = Session(Counted(), 1)
    wander(session, 12, 1)
    view, before = session.view(), next(made)
    advice = hint(session.game, view)
    assert 100 < next(made) - before < 8000
    check_hint(session, advice)


class Routes(Sorting):
    """The last card goes out at once, or by way of `c` or `d`. Only `d` pays."""

    def deal(self, cards):
        piles = {"a": [Card("8S")], "b": (), "c": (), "d": (), "out": make_pack(suits="S")[:7]}
        return State(piles, points=0)

    def play(self, state, move):
        points = state.data["points"] + (move == Move("a", "d"))
        return super().play(state, move).with_data(points=points)

    def moves(self, state):
        return [move for move in super().moves(state) if move.target != "a"]

    def key(self, state):
        return len(state["a"]), len(state["out"])

    def score(self, state):
        return state.data["points"]


def test_of_two_ways_to_win_the_hint_takes_the_one_that_scores_more():
    session = Session(Routes(), 1)
    follow(session)
    assert (session.status, session.score) == ("won", 1)


def test_of_two_ways_to_a_new_card_the_hint_takes_the_one_that_scores_more():
    class Paid(Routes):
        def deal(self, cards):
            return super().deal(cards).with_piles({"a": [Card("#AS"), Card("8S")], "out": ()})

        def value(self, state, seat):
            return 0

    assert ask(Session(Paid(), 1)).move == Move("a", "d")


def test_a_hint_foresees_no_shuffle_of_a_games_own():
    class Stirred(Sorting):
        def deal(self, cards):
            piles = {"a": make_pack(suits="S")[:8], "b": (), "c": (), "d": (), "out": ()}
            return State(piles).with_seed(cards)

        def moves(self, state):
            return [m for m in super().moves(state) if m.target == "out"] + [Move(label="Stir")]

        def play(self, state, move):
            if move.source:
                return super().play(state, move)
            state = state.shuffle("a")
            return state.with_piles({"a": [card.up for card in state["a"]]})

    advice = ask(Session(Stirred(), 1))
    assert advice.line == (Move(label="Stir"),) and not advice.dead_end
    assert "won" not in advice.reason
