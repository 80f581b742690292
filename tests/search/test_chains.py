"""The search of games played up or down, against the rules of TriPeaks and Tower."""

import random
from fractions import Fraction
from itertools import takewhile

import pytest

from cardtable.api import UNKNOWN, Move
from cardtable.engine.game.session import Session
from cardtable.search.hints import hint
from cardtable.search.solver import solve
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.games.search_checks import (
    agrees_with_brute_force,
    every_variant,
    never,
    replays_to_a_win,
    variant_id,
    with_unseen_cards_shuffled,
)

VARIANTS = [
    *every_variant(TriPeaks, "wrap", "redeal", "open", "free-start", "wild"),
    *every_variant(Tower, "top", "jokers"),
]
under_every_option = pytest.mark.parametrize("game", VARIANTS, ids=variant_id)
pytestmark = pytest.mark.xdist_group("compiled")


def slots(state):
    return [pile for pile in state.piles if pile[0] == "t" and state[pile]]


def ending(game, number, cards, stock):
    """A deal's back cards and a short stock, with all the rest in the waste and no redeal."""
    state = game.deal(game.shuffle(number))
    for pile in ["stock"] * (len(state["stock"]) - stock) + slots(state)[cards:][::-1]:
        state = game.play(state, Move(pile, "waste"))
    return state.with_data(redeals=0) if "redeals" in state.data else state


def future(state):
    return *slots(state), state["stock"], state["waste"][-1:], state.piles.get("wild")


@under_every_option
def test_a_solution_replays_to_a_win_from_the_deal_and_from_mid_game(game):
    wins = 0
    # Under the hardest options few deals can be won, so go on until one is.
    for number in range(1, 99):
        if number > 8 and wins:
            break
        state, choices = game.deal(game.shuffle(number)), random.Random(number)
        for _ in range(number % 3 * 3):
            state = game.play(state, choices.choice(game.legal_moves(state)))
        solution = solve(game, state, never)
        assert solution.verdict != "unknown"
        assert replays_to_a_win(game, state, solution.moves) == (solution.verdict == "winnable")
        wins += solution.verdict == "winnable"
    assert wins


@under_every_option
def test_verdicts_agree_with_brute_force(game):
    verdicts, both = set(), {"winnable", "unwinnable"}
    for n in takewhile(lambda n: n < 16 or not both <= verdicts, range(1, 400)):
        state = ending(game, n, 3 + n % 4, n % 7)
        verdicts.add(agrees_with_brute_force(game, state, future, limit=300))
    assert both <= verdicts


def free(game, state):
    covers = game._board.group_of["t1"].covers
    return [pile for pile in slots(state) if not any(state[other] for other in covers[pile])]


@under_every_option
def test_unseen_cards_and_the_deal_number_do_not_change_a_hint(game):
    session, choices = Session(game, 7), random.Random(7)
    for step in range(6):
        twin = with_unseen_cards_shuffled(session, step)
        assert hint(game, twin.view()) == hint(game, session.view())
        session.play(choices.choice(session.legal_moves))


def test_a_wild_joker_is_kept_for_when_it_is_needed():
    game = TriPeaks({"wild": True})
    firsts = [hint(game, Session(game, number).view()).move for number in range(1, 21)]
    assert [move for move in firsts if move.source == "wild"] == []


def chance(game, state, unseen):
    """The exact chance of winning with the best fair play."""
    if game.won(state):
        return 1
    turning = [pile for pile in (*free(game, state), "waste") if state.top(pile) is UNKNOWN]
    if not turning:
        moves = game.legal_moves(state)
        return max((chance(game, game.play(state, move), unseen) for move in moves), default=0)
    pile = turning[0]
    return Fraction(1, len(unseen)) * sum(
        chance(game, state.with_piles({pile: [card]}), unseen[:index] + unseen[index + 1 :])
        for index, card in enumerate(unseen)
    )


@pytest.mark.parametrize("game", [TriPeaks({"wild": True}), Tower()], ids=variant_id)
def test_in_a_small_ending_the_hint_has_the_best_chance(game):
    telling = 0
    for number in range(1, 80):
        session = Session(game, number)
        session.opening = ending(game, number, cards=4, stock=2)
        session.seek(0)
        view = session.view()
        if len(view.moves) > 1:
            odds = {m: chance(game, game.play(view.state, m), view.unseen) for m in view.moves}
            assert odds[hint(game, view).move] == max(odds.values())
            telling += len(set(odds.values())) > 1
    assert telling >= 3
