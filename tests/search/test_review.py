"""The review of a played game: every claim in it must hold."""

import pytest

from cardtable.api import Card, Game, Move, Place, Solution, State
from cardtable.engine.game.session import Session
from cardtable.search.analysis import turning_point as bisection
from cardtable.search.analysis.review import points, trials
from cardtable.search.analysis.review.findings import Odds
from cardtable.search.analysis.review.reviewer import Played, review
from cardtable.search.solver import solve
from cardtable_classics.klondike import Klondike
from cardtable_classics.spider import Spider
from cardtable_tower import Tower
from cardtable_tripeaks.game import TriPeaks
from tests.search.squares import Fifteens

DRAW = Move("stock", "waste")


def never():
    return False


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    for name in ("SCREEN", "CONFIRM", "DECISIVE"):
        budget = getattr(trials, name)
        monkeypatch.setattr(trials, name, budget._replace(samples=budget.samples[:100]))


def played(game, moves, deal=1, cards=None):
    session = Session(game, deal, cards)
    for move in moves:
        session.play(move)
    return session


def reviewed(session):
    return review(session.game, Played.of(session))


class Guess(Game):
    """It has rules alone. The player says whether the next card is red or black."""

    id, title = "guess", "Guess"
    codes = "AS 2H 3H 4H 5H 6S"

    def pack(self):
        return [Card(code) for code in self.codes.split()]

    def deal(self, cards):
        stock = [card.down for card in reversed(cards[1:])]
        return State({"start": cards[:1], "red": (), "black": (), "stock": stock, "waste": ()})

    def moves(self, state):
        return [Move("start", "red"), Move("start", "black")] if state["start"] else []

    def play(self, state, move):
        return state.move(move.source, move.target).draw("stock", "waste")

    def won(self, state):
        return any(state["red" if "H" in card.code else "black"] for card in state["waste"])

    def layout(self, viewer):
        return [Place(pile, x, 0) for x, pile in enumerate(self.deal(self.pack()).piles)]


def guessed(colour, next_card, game=None):
    game = game or Guess()
    cards = sorted(game.pack(), key=lambda card: (card.code != "AS", card.code != next_card))
    return reviewed(played(game, [f"start-{colour}"], cards=cards))


def test_a_loss_against_the_odds_could_have_been_known():
    found = guessed("black", "2H")
    (mark,) = found.marks
    assert (found.lost_at, mark.step, mark.move, mark.better) == (0, 0, "start-black", "start-red")
    assert (mark.could_know, mark.grade, mark.win) == (True, "blunder", ("start-red",))
    assert mark.odds.better == pytest.approx(0.8, abs=0.1)


def test_a_loss_with_the_odds_is_marked_but_not_blamed():
    found = guessed("red", "6S")
    (mark,) = found.marks
    assert (found.lost_at, mark.better) == (0, "start-black")
    assert (mark.could_know, mark.grade) == (False, None)
    assert "You could hardly have known" in mark.reason


def test_a_lucky_win_has_no_losing_move():
    found = guessed("black", "6S")
    assert found.lost_at is None and not any(mark.win for mark in found.marks)
    assert found.summary.startswith("This game was won.")


def test_a_solver_that_claims_a_false_win_is_not_believed():
    class Boastful(Guess):
        def solve(self, state, stop):
            return Solution("winnable", (Move("start", "black"),))

    found = guessed("black", "2H", Boastful())
    assert (found.lost_at, found.marks[0].win) == (0, ("start-red",))


def test_a_move_that_is_not_proved_to_lose_is_not_said_to(monkeypatch):
    def short_sighted(game, state, stop, work):
        is_undecided = len(state["stock"]) == len(session.opening["stock"]) - 1
        if state == session.opening:
            return solve(game, state, stop, work)
        return Solution("unknown" if is_undecided else "unwinnable")

    monkeypatch.setattr(bisection, "solve", short_sighted)
    session = played(TriPeaks(), [DRAW] * 3)
    found = reviewed(session)
    assert found.lost_at is None and "lost by move 2 at the latest" in found.summary
    assert found.marks[0].title == "Move 1: may have lost the game"


KLONDIKE = """t5-t4 t1-f1 t3-t1 t7-f2 t6-t7 stock-waste waste-t6 t2-t6 t2-t7 t6-t2x3 t7-f2
stock-waste stock-waste waste-f3 stock-waste waste-t1 waste-t1"""


def test_the_losing_move_has_a_mark_whose_win_replays():
    game, deal, moves = Klondike({"draw": 1}), 6, KLONDIKE.split()
    session = played(game, moves, deal)
    found = reviewed(session)
    (mark,) = [mark for mark in found.marks if mark.step == found.lost_at]
    assert mark.move == moves[mark.step] != mark.better == mark.win[0]
    assert played(game, [*moves[: mark.step], *mark.win], deal).status == "won"
    assert solve(game, session.state_at(mark.step + 1), never).verdict == "unwinnable"


def test_slips_are_the_same_each_time_whatever_the_hidden_cards_are():
    game = TriPeaks()
    session = next(s for s in (Session(game, n) for n in range(1, 99)) if len(s.legal_moves) > 3)
    cards = list(session.cards)
    cards[0], cards[-1] = cards[-1], cards[0]
    views = [session.view(), session.view(), Session(game, cards=cards).view()]
    moves = (session.legal_moves[0], DRAW)
    first, *rest = (trials.odds_of_winning(game, v, moves, trials.CONFIRM, never) for v in views)
    assert first.loss > 0 and rest == [first, first]


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        *[(TriPeaks(), True), (Tower(), True), (Spider(), False), (Guess(), False)],
        (Klondike({"scoring": "vegas", "redeals": 0}), True),
        (Klondike({"scoring": "standard", "redeals": "unlimited"}), False),
    ],
)
def test_points_are_weighed_only_where_they_cannot_wait(game, counts):
    assert points.is_played_for_points(game) == counts


def test_a_game_for_its_score_is_reviewed_by_its_points():
    class Small(Fifteens):
        size, played_for_score = 3, True

    session = Session(Small(), 1)
    while session.legal_moves:
        session.play(session.legal_moves[0])
    found = reviewed(session)
    assert (found.lost_at, found.chances, found.scores[-1]) == (None, {}, session.score)
    assert found.marks and all(mark.odds.measure == "points" for mark in found.marks)
    assert found.summary.startswith(f"Your score: {session.score}.")
    assert reviewed(session) == found


@pytest.mark.parametrize(
    ("played", "margin", "grade"),
    [
        *[(0.56, 0.01, None), (0.55, 0.01, "inaccuracy"), (0.51, 0.01, "inaccuracy")],
        *[(0.5, 0.01, "mistake"), (0.46, 0.01, "mistake"), (0.45, 0.01, "blunder")],
        (0.4, 0.25, None),
    ],
)
def test_slips_are_graded_at_5_10_and_15_points_beyond_the_noise(played, margin, grade):
    assert Odds("chance", 0.6, played, margin).grade == grade


def test_a_solver_that_wins_no_sample_weighs_nothing():
    assert trials.compare("solved", [trials.Trial((None, 0), 0)] * 50, trials.SCREEN, never) is None


def test_a_few_trials_that_agree_prove_little():
    def odds(count):
        results = [trials.Trial((1, float(n % 4 > 0)), 0) for n in range(count)]
        return trials.compare("chance", results, trials.DECISIVE, never)

    assert (odds(4), odds(8).grade, odds(80).grade) == (None, None, "blunder")
