"""What the tests of the searches share. The rules are the judge throughout."""

import random
from itertools import product

from cardtable.api import UNKNOWN
from cardtable.engine.game.session import Session
from cardtable.search.hints import hint
from cardtable.search.solver import solve


def every_variant(game_class, *keys):
    """The game under each combination of these options."""
    values = [option.values for key in keys for option in game_class.options if option.key == key]
    return [game_class(dict(zip(keys, chosen, strict=True))) for chosen in product(*values)]


def variant_id(game):
    return "-".join([game.id, *(str(game.option(option.key)) for option in game.options)])


def never():
    return False


def after_polls(count):
    """A `stop` that is bounded by work, so that a test does not depend on the clock."""
    polls = iter(range(count))
    return lambda: next(polls, None) is None


def replays_to_a_win(game, state, moves):
    for move in moves:
        assert move in game.legal_moves(state)
        state = game.play(state, move)
    return game.won(state)


def reachable(game, state, key, limit):
    """One state for each key that legal moves can reach, or None if there are too many."""
    found, waiting = {key(state): state}, [state]
    while waiting:
        state = waiting.pop()
        for move in game.legal_moves(state):
            after = game.play(state, move)
            if found.setdefault(key(after), after) is after:
                waiting.append(after)
        if len(found) > limit:
            return None
    return list(found.values())


def agrees_with_brute_force(game, state, key, limit):
    """The verdict, once checked, or None if the position is too large to check."""
    states = reachable(game, state, key, limit)
    if states is None:
        return None
    solution = solve(game, state, never)
    assert solution.verdict == ("winnable" if any(map(game.won, states)) else "unwinnable")
    assert replays_to_a_win(game, state, solution.moves) == (solution.verdict == "winnable")
    return solution.verdict


def follow_hints(session):
    """Each view and its hint, which is played when the next is asked for."""
    while session.legal_moves:
        view = session.view()
        advice = hint(session.game, view)
        yield view, advice
        if advice.move is None:
            return
        session.play(advice.move)


def with_unseen_cards_shuffled(session, seed):
    """The same moves on a pack that differs only in the cards that the player has not seen."""
    game, known = session.game, session.view().state
    places = game.deal([Marked(index) for index in range(len(session.cards))])
    hidden = [
        marked.index
        for pile, cards in known.piles.items()
        for card, marked in zip(cards, places[pile], strict=False)
        if card is UNKNOWN
    ]
    cards = list(session.cards)
    for index, other in zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True):
        cards[index] = session.cards[other]
    twin = Session(game, cards=cards)
    for move in session.moves:
        twin.play(move)
    assert twin.state != session.state
    return twin


class Marked:
    """Stands for a card while a pack is dealt, to show where each place in the pack ends up."""

    def __init__(self, index):
        self.index, self.up, self.down = index, self, self
