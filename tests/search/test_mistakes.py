"""The review's judgement of single moves."""

from cardtable.api import Game, Move, Place, State, make_pack
from cardtable.engine.game.session import Session
from cardtable.search.analysis.mistakes import Odds, chance, judge_move
from cardtable_tripeaks.game import TriPeaks

DRAW = Move("stock", "waste")


def never():
    return False


class Fork(Game):
    """It has rules alone. Left wins and right loses."""

    id, title = "fork", "Fork"

    def pack(self):
        return make_pack()[:1]

    def deal(self, cards):
        return State({"start": cards, "left": (), "right": ()})

    def moves(self, state):
        return [Move("start", "right"), Move("start", "left")] if state["start"] else []

    def play(self, state, move):
        return state.move(move.source, move.target)

    def won(self, state):
        return bool(state["left"])

    def layout(self, viewer):
        return [Place(pile, x, 0) for x, pile in enumerate(("left", "start", "right"))]


def test_a_game_of_rules_alone_gets_its_chance_and_its_better_move():
    game = Fork()
    view = Session(game, 1).view()
    found = judge_move(game, view, Move("start", "right"), never)
    assert chance(game, view, never) == (1, False)
    assert (found.better.text, found.odds.cost, found.is_mistake) == ("start-left", 1, True)
    assert judge_move(game, view, Move("start", "left"), never) is None


def test_a_wasted_draw_is_a_mistake_whatever_the_hidden_cards_are():
    game = TriPeaks()
    session = next(s for s in (Session(game, n) for n in range(1, 99)) if len(s.legal_moves) > 3)
    found = judge_move(game, session.view(), DRAW, never)
    assert found.is_needless_draw and found.better.source.startswith("t")
    assert found.odds.cost > 0
    cards = list(session.cards)
    cards[0], cards[-1] = cards[-1], cards[0]
    assert judge_move(game, Session(game, cards=cards).view(), DRAW, never) == found


def test_a_cost_within_the_noise_of_the_samples_is_no_mistake():
    assert not Odds(0.5, 0.25, 8).is_clear
    assert Odds(0.5, 0.25, 400).is_clear
