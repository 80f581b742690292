"""Each check is proved by a game that breaks it, and it alone."""

import itertools
import json
from dataclasses import replace

import pytest

from cardtable.api import Card, Figure, Game, Hint, Moment, Move, Option, Place, Solution, State
from cardtable.cli import main
from cardtable.formats.record import parse_record, replay
from cardtable.kit import CHECKS, find_failures
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.testing import check_game
from tests.plugins.making import game_code, put_beside


class Sound(Game):
    """Deal twelve cards to the left or the right."""

    id, title, help = "sound", "Sound", "Deal the cards."
    options = (Option("mode", ("a", "b", "c"), "Mode"),)

    def pack(self):
        return super().pack()[:12]

    def deal(self, cards):
        return State({"stock": [card.down for card in cards], "left": (), "right": ()})

    def moves(self, state):
        return [Move("stock", "left"), Move("stock", "right")]

    def play(self, state, move):
        return state.draw("stock", move.target)

    def won(self, state):
        return not state["stock"]

    def layout(self, viewer):
        return [Place("stock", 0, 0), Place("left", 1, 0), Place("right", 2, 0)]

    def hint(self, view):
        return Hint(view.moves[0], "Any will do.")


def broken(**methods):
    return type("Broken", (Sound,), methods)


def playing(change):
    return {"play": lambda game, state, move: change(Sound.play(game, state, move), game)}


def offering(*extra):
    return {"moves": lambda game, state: [*Sound.moves(game, state), *extra]}


def placing(change):
    return {"layout": lambda game, viewer: change(Sound.layout(game, viewer))}


def lose_one_in_mode_c(state, game):
    late = game.option("mode") == "c" and len(state["stock"]) == 8
    return state.with_piles({"stock": state["stock"][1:]}) if late else state


def keep_notes(game, cards):
    game.notes = cards
    return Sound.deal(game, cards)


def peek(game, view):
    return Hint(view.moves[0], f"Next comes {game.notes[len(view.state['stock']) - 1]}.")


def flash(game, state, move):
    return [Moment(state.with_piles({"stock": [card.up for card in state["stock"]]}))]


def lowest(state):
    return [card.code for card in state["stock"][:3]]


def play_or_pass(game, state, move):
    return state.with_turn(3 - state.turn) if move == PASS else Sound.play(game, state, move)


PASS = Move(label="Pass")
ticks = itertools.count()
BREAKS = [
    ("declaration", "needs an id", {"id": "Not A Slug"}),
    ("play", "KeyError: 'nowhere'", {"deal": lambda g, cards: State({})["nowhere"]}),
    ("play", "the move stock-", playing(lambda s, g: 1 / 0)),
    ("cards", "the deal loses", {"deal": lambda g, cards: Sound.deal(g, cards[1:])}),
    ("cards", "loses", playing(lose_one_in_mode_c)),
    ("cards", "makes KS", playing(lambda s, g: s.with_piles({"left": [*s["left"], Card("KS")]}))),
    ("cards", "adds or drops", playing(lambda s, g: s.with_piles({"extra": ()}))),
    ("cards", "pile name", {"deal": lambda g, c: Sound.deal(g, c).with_piles({"My Pile": ()})}),
    ("cards", "a moment", {"moments": lambda g, s, m: [Moment(s.with_piles({"stock": ()}))]}),
    ("pure", "two different positions", playing(lambda s, g: s.with_data(n=next(ticks)))),
    ("pure", "hashable", playing(lambda s, g: s.with_data(n=[]))),
    ("pure", "deal()", {"deal": lambda g, c: Sound.deal(g, c).with_data(n=next(ticks))}),
    ("pure", "self.notes", {"deal": keep_notes, "score": lambda g, s: g.notes[0].rank}),
    ("play", "play() gave None", {"play": lambda g, s, m: None}),
    ("play", "moves() gave None", {"moves": lambda g, s: None}),
    ("pure", "two answers", {"score": lambda g, s: next(ticks)}),
    ("moves", "have the text", offering(Move("stock", "right", text="stock-left"))),
    ("moves", "single spaces", offering(Move("stock", "left", text="two\nlines"))),
    ("moves", "source or a label", offering(Move(target="left", text="x"))),
    ("moves", "not a pile", offering(Move("nowhere", "left"))),
    ("moves", "not in stock", offering(Move("stock", "left", cards=(Card("KS"),)))),
    ("outcome", "winner 2", {"winner": lambda g, s: 2}),
    ("outcome", "whole number", {"score": lambda g, s: 0.5}),
    ("outcome", "safe move", {"safe_move": lambda g, s: Move("left", "right")}),
    ("outcome", "do not win", {"finishing_moves": lambda g, s: [Move("stock", "left")]}),
    ("layout", "no place for stock", placing(lambda places: places[1:])),
    ("layout", "no pile for seat2", placing(lambda places: [*places, Place("seat2", 0, 3)])),
    ("layout", "two places", placing(lambda places: [*places, Place("left", 0, 3)])),
    ("layout", "left hides stock", placing(lambda places: [replace(p, x=0) for p in places])),
    ("layout", "size above 0", placing(lambda places: [replace(p, span=0) for p in places])),
    ("layout", "the fan", placing(lambda places: [replace(p, fan="up") for p in places])),
    ("help", "no help", {"help": " "}),
    ("display", "figures()", {"figures": lambda g, s, score, t: [Figure("Score", score)]}),
    ("display", "turn_prompt()", {"turn_prompt": lambda g, s: None}),
    ("display", "awards()", {"awards": lambda g, a, b: "+1"}),
    ("display", "describe()", {"describe": lambda g, s, m: None}),
    ("display", "refusal()", {"refusal": lambda g, s, m: ""}),
    ("moments", "shows the hidden", {"moments": flash}),
    ("hidden", "the hint depends", {"deal": keep_notes, "hint": peek}),
    ("hidden", "not a legal move", {"hint": lambda g, v: Hint(Move("left", "right"), "")}),
    ("hidden", "a description", {"describe": lambda g, s, m: str(lowest(s))}),
    ("hidden", "a figure", {"figures": lambda g, s, *_: [Figure("", str(lowest(s)))]}),
    ("hidden", "state's data", {"deal": lambda g, c: Sound.deal(g, c).with_data(all=tuple(c))}),
    ("search", "value()", {"value": lambda g, s, seat: None}),
    ("search", "key()", {"key": lambda g, s: []}),
    ("search", "does not lead", {"branches": lambda g, s: [([Move("stock", "left")], s)]}),
    ("solver", "but it is won by", {"solve": lambda g, s, stop: Solution("unwinnable")}),
    ("ending", "for ever", {"seats": lambda g: 2, **offering(PASS), "play": play_or_pass}),
    ("solver", "do not win", {"solve": lambda g, s, stop: Solution("winnable")}),
]


def test_every_check_has_a_game_that_breaks_it():
    assert {check for check, _, _ in BREAKS} == set(CHECKS)


def test_a_sound_game_passes_with_a_seat_plate_and_an_announced_reveal():
    check_game(Sound)
    check_game(broken(**placing(lambda places: [*places, Place("seat1", 0, 0)])), deals=3)
    check_game(broken(moments=lambda *a: [replace(flash(*a)[0], caption="Look")]), deals=3)


@pytest.mark.parametrize(("check", "words", "methods"), BREAKS, ids=[b[1] for b in BREAKS])
def test_a_break_is_caught_by_its_own_check(check, words, methods):
    (failure,) = find_failures(broken(**methods), deals=4)
    assert failure.check == check and words in failure.message


def test_a_computer_player_that_peeks_is_caught():
    def choose(game, view, level):
        return view.moves[game.notes[0].rank % 2]

    game = broken(seats=lambda game: 2, deal=keep_notes, choose=choose)
    with pytest.raises(AssertionError, match="a computer player's move depends on hidden"):
        check_game(game)


def test_the_record_of_a_failure_ends_on_the_fault():
    game = broken(**playing(lose_one_in_mode_c))
    (failure,) = find_failures(game)
    session = replay(parse_record(failure.record), lambda _: game)
    counts = [sum(map(len, session.state_at(n).piles.values())) for n in range(session.cursor + 1)]
    assert counts == [12, 12, 12, 12, 11]


def test_the_command_fails_with_code_1_and_a_record(site, capsys):
    put_beside(site, "tiny", game_code(after="Tiny.help = ''\nTiny.written_rules = lambda _: ''"))
    assert main(["plugins", "check", "tiny", "--deals", "1"]) == 1
    *_, message, record = capsys.readouterr().out.splitlines()
    assert message.startswith("help: ") and json.loads(record)["game"] == "tiny"


@pytest.mark.parametrize("game_id", ["tripeaks", "tower", "corona", "kolmonen"])
def test_a_bundled_game_passes(game_id):
    check_game(Catalog().load(game_id), deals=4)
