"""Every legal move needs a gesture, and the kit gets to the end of every kind of game."""

import json
import runpy
from pathlib import Path

import pytest

from cardtable.api import Game, Hint, Move, Place, State
from cardtable.cli import main
from cardtable.kit import examine, find_failures
from tests.kit.false_proofs import Cellar, variant
from tests.plugins.making import game_code, put_beside

CASES = Path(__file__).with_name("cases")
ROW = {"fan": "right", "span": 4}


def table(moves, places=(), **place):
    """Any move ends the game, and each in a position of its own."""

    class Table(Game):
        id, title, help = "table", "Table", "Make a move."

        def deal(self, cards):
            return State({"left": cards[:5], "right": cards[5:], "gap": ()}, made="")

        def moves(self, state):
            return moves(state["left"], state["right"]) if callable(moves) else moves

        def play(self, state, move):
            return state.with_data(made=move.text)

        def won(self, state):
            return bool(state.data["made"])

        def layout(self, viewer):
            usual = [Place("left", 0, 0, **place), Place("right", 5, 0), Place("gap", 7, 0)]
            return {place.pile: place for place in (*usual, *places)}.values()

    return Table


def each_card(left, right):
    return [Move("left", "right", cards=(card,)) for card in left]


def two_orders(left, right):
    return [Move("left", "right", cards=cards) for cards in (left[:2], left[1::-1])]


ONE_OR_TWO = [Move("left", "right"), Move("left", "right", 2)]
UNREACHABLE = {
    "one or two from a stack": ("the same gesture", table(ONE_OR_TWO)),
    "a row with no room": ("the same gesture", table(ONE_OR_TWO, fan="right")),
    "only the text differs": (
        "the same gesture",
        table([Move("left", "right", text="high"), Move("left", "right", text="low")]),
    ),
    "two clicks": ("the same gesture", table([Move("left", text="a"), Move("left", text="b")])),
    "the order of the cards": ("the same gesture", table(two_orders, **ROW)),
    "two buttons alike": ("button", table([Move(label="Bid", text=f"bid {n}") for n in (1, 2)])),
    "a card inside a stack": ("buried in left", table(each_card)),
    "a hand with no room": ("buried in left", table(each_card, fan="hand")),
    "a card that is not shown": ("buried in left", table(each_card, shown=3, **ROW)),
    "a place inside a stack": ("buried in left", table([Move("left", "right", position=0)])),
    "onto a buried card": (
        "buried in right",
        table(lambda left, right: [Move("left", "right", onto=right[0])]),
    ),
    "a pile under another": (
        "lies under right",
        table([Move("left", "gap")], [Place("right", 0, 0, outline=False)]),
    ),
    "a small pile under a large one": (
        "lies under right",
        table([Move("left", "gap")], [Place("right", -0.2, -0.2, scale=1.5)]),
    ),
    "an empty pile that does not show": (
        "no outline",
        table([Move("gap", "left")], [Place("gap", 7, 0, outline=False)]),
    ),
}
REACHABLE = {
    "one or two from a row": table(ONE_OR_TWO, **ROW),
    "one or two with a button": table([Move("left", "right"), Move("left", "right", 2, label="2")]),
    "one or two by the target": table([Move("left", "right"), Move("left", "gap", 2)]),
    "any card of a hand": table(each_card, fan="hand", span=4),
    "a click on an empty pile": table([Move("gap", "left")]),
    "a pile that peeps out": table([Move("left", "gap")], [Place("right", 0.3, 0)]),
    "two texts for one outcome": variant(
        table(two_orders, **ROW), play=lambda game, state, move: state.with_data(made="done")
    ),
}


@pytest.mark.parametrize("name", UNREACHABLE)
def test_a_move_with_no_gesture_fails(name):
    words, game = UNREACHABLE[name]
    (failure,) = find_failures(game, deals=1)
    assert failure.check == "moves" and "no gesture makes the move" in failure.message
    assert words in failure.message


@pytest.mark.parametrize("name", REACHABLE)
def test_a_move_with_a_gesture_passes(name):
    assert find_failures(REACHABLE[name], deals=1) == []


@pytest.mark.parametrize(
    ("name", "checks"),
    [("same_key", ["search"]), ("leaky_figure", ["hidden"]), ("unreachable_move", [])],
)
def test_a_plugin_that_once_passed_and_lied(name, checks):
    (game,) = runpy.run_path(str(CASES / f"{name}.py"))["cardtable_games"]()
    assert [failure.check for failure in find_failures(game, deals=2)] == checks


class Marathon(Game):
    id, title, help = "marathon", "Marathon", "Take a thousand steps more forward than back."

    def deal(self, cards):
        return State({"stock": cards}, steps=0)

    def moves(self, state):
        return [Move(label="Back"), Move(label="Forward")]

    def play(self, state, move):
        return state.with_data(steps=state.data["steps"] + (1 if move.text == "forward" else -1))

    def won(self, state):
        return state.data["steps"] == 1000

    def score(self, state):
        return state.data["steps"]

    def layout(self, viewer):
        return [Place("stock", 0, 0)]

    def hint(self, view):
        return Hint(view.moves[1], "Onward.")

    def choose(self, view, level):
        return view.moves[1]


@pytest.mark.parametrize("game", [Marathon, variant(Marathon, seats=lambda game: 2), Cellar])
def test_a_fault_at_the_very_end_is_found(game):
    report = examine(variant(game, winner=lambda game, state: 3), deals=2 if game is Cellar else 4)
    (failure,) = report.failures
    assert "the winner 3" in failure.message
    assert len(failure.record["moves"]) >= (52 if game is Cellar else 1000)


def test_the_report_admits_that_no_game_was_won():
    report = examine(variant(Marathon, won=lambda game, state: False), deals=1)
    assert not report.failures and "No game was won" in str(report)


def test_the_command_says_which_search_a_game_gets(site, capsys):
    put_beside(site, "tiny", game_code())
    assert main(["plugins", "check", "tiny", "--deals", "1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["passed"] and report["search"]["why"] in report["search"]["text"]
    assert main(["plugins", "check", "tiny", "--deals", "1"]) == 0
    assert f"Search: {report['search']['text']}" in capsys.readouterr().out
