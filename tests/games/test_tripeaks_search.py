"""The searches that TriPeaks and Tower share, against the rules of both."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import takewhile

import pytest

from cardtable.api import UNKNOWN, Card, Move, card_name
from cardtable.engine.session import Session
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.games.search_checks import (
    after_polls,
    agrees_with_brute_force,
    every_variant,
    follow_hints,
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
DRAW = Move("stock", "waste")


def slots(state):
    return [pile for pile in state.piles if pile[0] == "t" and state[pile]]


def takes(game, state):
    return [move for move in game.legal_moves(state) if move.source[0] == "t"]


def ending(game, number, cards, stock):
    """A deal cut down to the back cards, a short stock and one card on the waste."""
    state = game.deal(game.shuffle(number))
    state = state.with_piles({"stock": state["stock"][:stock]})
    for pile in reversed(slots(state)[cards:]):
        state = game.play(state, Move(pile, "waste"))
    return state.with_piles({"waste": state["waste"][-1:]})


def future(state):
    redeals = state.data.get("redeals")
    waste = state["waste"] if redeals else state["waste"][-1:]
    return *slots(state), state["stock"], waste, redeals, state.piles.get("wild")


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
        solution = game.solve(state, never)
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


def test_the_order_of_the_waste_counts_for_a_redeal():
    game = TriPeaks({"redeal": True})
    verdicts = Counter(
        agrees_with_brute_force(game, ending(game, n, 4, 5), future, limit=500)
        for n in range(1, 99)
    )
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 5


def test_the_solver_stops_when_asked():
    game = TriPeaks()
    deals = (game.deal(game.shuffle(number)) for number in range(1, 100))
    cut_short = next(s for s in deals if game.solve(s, after_polls(0)).verdict == "unknown")
    assert game.solve(cut_short, never).verdict != "unknown"


def chains(game, state, move):
    """The length and the cards freed of each chain of cards in sight that starts with a move."""
    was_free = set(free(game, state))

    def walk(now, length):
        yield length, len(set(free(game, now)) - was_free)
        for onward in takes(game, now):
            yield from walk(game.play(now, onward), length + 1)

    return set(walk(game.play(state, move), int(move.source != "wild")))


def free(game, state):
    covers = game.table(state).covers
    return [pile for pile in slots(state) if not any(state[other] for other in covers[pile])]


def check_reason(game, view, hint):
    state, reason, fitting = view.state, hint.reason, takes(game, view.state)
    numbers = tuple(map(int, re.findall(r"\d+", reason)))
    if hint.move == DRAW:
        assert reason.startswith("Draw, and save" if fitting else "No free card fits")
        if len(fitting) == 1:
            assert card_name(state[fitting[0].source][-1]) in reason
        if numbers:
            drawn = (state.with_piles({"waste": [card]}) for card in view.unseen)
            assert numbers == (sum(bool(takes(game, each)) for each in drawn), len(view.unseen))
        if "comes next" in reason:
            assert card_name(state["stock"][-1]) in reason
    elif hint.move.target == "stock":
        assert "turn the waste over" in reason
    else:
        length, freed = max(chains(game, state, hint.move))
        whole = length == len(slots(state)) or hint.move.source == "wild"
        assert numbers == (length,) * (length > 1) + (freed,) * (freed > 0 and not whole)
        if hint.move in fitting:
            longest = max(max(chains(game, state, move))[0] for move in fitting)
            assert ("longer chain" in reason) == (longest > length)
        if re.search("[Tt]urns? up", reason):
            assert any(state[pile] == (UNKNOWN,) for pile in slots(state))


@under_every_option
def test_hints_are_legal_and_their_reasons_true_to_the_end(game):
    session = Session(game, VARIANTS.index(game) + 1)
    for view, hint in follow_hints(session):
        assert hint.move in view.moves
        check_reason(game, view, hint)
    assert session.status != "playing"


@under_every_option
def test_unseen_cards_and_the_deal_number_do_not_change_a_hint(game):
    session, choices = Session(game, 7), random.Random(7)
    for step in range(6):
        twin = with_unseen_cards_shuffled(session, step)
        assert game.hint(twin.view()) == game.hint(session.view())
        session.play(choices.choice(session.legal_moves))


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
            assert odds[game.hint(view).move] == max(odds.values())
            telling += len(set(odds.values())) > 1
    assert telling >= 3


def test_a_winning_chain_is_announced():
    game = TriPeaks()
    session = Session(game, 1)
    piles = {"t1": "8C", "t2": "6D", "t3": "7H", "waste": "7S"}
    empty = dict.fromkeys(session.opening.piles, ())
    session.opening = session.opening.with_piles(empty | {p: [Card(c)] for p, c in piles.items()})
    session.seek(0)
    assert game.hint(session.view()).reason == "Lets you take the last 3 cards in a row."
