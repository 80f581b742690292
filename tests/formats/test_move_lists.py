"""Moves that come from another program, or from a friend."""

import json
import shutil
import subprocess
from functools import reduce

import pytest

from cardtable.api import Card
from cardtable.formats.boards import board_text
from cardtable.formats.move_lists import looks_like_moves, read_moves
from cardtable.support.errors import InputError
from cardtable_kolmonen import Kolmonen
from tests.cli.running import lines, record, run
from tests.formats.test_boards import FREECELL, GAMES, GOLF

DEAL_ONE = FREECELL.deal(FREECELL.shuffle(1))
needs_fc_solve = pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs fc-solve")


def fc_solve(state, *flags):
    command = ["fc-solve", *flags, "-"]
    return subprocess.run(command, input=board_text(state), capture_output=True, text=True).stdout


def texts(text, game=FREECELL, state=DEAL_ONE):
    return [move.text for move in read_moves(text, game, state)]


@pytest.mark.parametrize(
    "text",
    [
        "5a 5b 5c 5d 5h",
        "Game #1\r\n5A, 5B, 5C,\r\n5D, 5H.\r\n",
        "1. 5a\n2. 5b\n3. 5c\n4. 5d\n5. 5h",
        "Move list\nMove a card from stack 4 to freecell 0\n5b t5-c3\nt5-c4 5h",
        "t5-c1 t5-c2\nt5-c3; t5-c4 t5-f1",
        '{"moves": ["t5-c1", "t5-c2", "t5-c3", "t5-c4", "t5-f1"]}',
    ],
)
def test_every_way_to_list_moves(text):
    assert texts(text) == ["t5-c1", "t5-c2", "t5-c3", "t5-c4", "t5-f1"]


def test_a_move_of_several_words_has_a_line_of_its_own():
    game = Kolmonen({"players": 2})
    state = game.deal(game.shuffle(1))
    swap = game.legal_moves(state)[0].text
    assert texts(f"{swap}\nready, ready", game, state) == [swap, "ready", "ready"]


MODES = ["", "-p", "-c", "-m", "-m -sn", "-m -snx", "-p -t -sam", "-sam -sn", "-opt", "-m -sn -opt"]


@needs_fc_solve
@pytest.mark.parametrize(
    ("name", "preset", "deal"),
    [
        ("freecell", "freecell", 2),
        ("bakers-game", "bakers_game", 1),
        ("eight-off", "eight_off", 1),
        ("seahaven-towers", "seahaven", 1),
        ("forecell", "forecell", 1),
        ("simple-simon", "simple_simon", 1),
        ("streets-and-alleys", "streets_and_alleys", 3),
        ("beleaguered-castle", "beleaguered_castle", 1),
    ],
)
def test_a_board_that_fc_solve_has_solved_replays_as_a_win(name, preset, deal):
    game = GAMES[name]()
    state = game.deal(game.shuffle(deal))
    for mode in MODES:
        output = fc_solve(state, "-g", preset, *mode.split())
        assert looks_like_moves(output), mode
        assert game.won(reduce(game.play, read_moves(output, game, state), state)), mode


@needs_fc_solve
def test_fc_solves_positions_and_its_sentences_give_the_same_moves():
    # This solution moves a whole column to an empty one.
    state = FREECELL.deal(FREECELL.shuffle(22))
    moves = texts(fc_solve(state, "-m"), FREECELL, state)
    assert texts(fc_solve(state), FREECELL, state) == moves


def test_positions_are_read_as_the_moves_between_them():
    states, moves = [DEAL_ONE], ["t5-c1", "t5-c2"]
    for move in read_moves(" ".join(moves), FREECELL, DEAL_ONE):
        states.append(FREECELL.play(states[-1], move))
    boards = [board_text(state).replace(" -", "").replace("s: 6C", "s:  6C ") for state in states]
    assert texts("==========\n".join(boards)) == moves
    with pytest.raises(InputError, match="Line 12: no legal move leads to the position"):
        texts("==========\n".join(boards[::2]))


def test_a_mixed_run_goes_by_way_of_an_empty_column():
    game = GAMES["simple-simon"]()
    piles = {"t1": "KH 6H 5C", "t2": "7S", "t3": "", **{f"t{n}": "KS" for n in range(4, 11)}}
    state = game.deal(game.pack())
    state = state.with_piles({pile: map(Card, cards.split()) for pile, cards in piles.items()})
    for text in ("Move 2 cards from stack 0 to stack 1", "12"):
        assert texts(text, game, state) == ["t1-t3", "t1-t2", "t3-t2"]
    with pytest.raises(InputError, match="run in one suit"):
        texts("12v2", game, state.with_piles({"t3": [Card("QD")]}))


def test_the_golf_solvers_lines():
    state = GOLF.deal(GOLF.shuffle(1))
    made, said = [], ["Solved!"]
    while legal := GOLF.legal_moves(now := reduce(GOLF.play, made, state)):
        made.append(move := min(legal, key=lambda move: move.source == "stock"))
        said.append(
            "Deal talon"
            if move.source == "stock"
            else f"Move a card from stack {int(move.source[1:]) - 1} to the foundations"
        )
        said.append(f"Info: Card moved is {now.top(move.source).code}\n\n\n==========")
    assert {move.source == "stock" for move in made} == {True, False}
    assert read_moves("\n\n".join(said), GOLF, state) == made


def test_a_solvers_cells_are_those_of_the_board(tmp_path, monkeypatch):
    game = GAMES["seahaven-towers"]()
    monkeypatch.setattr(
        "cardtable.plugins.discovery.catalog.Catalog.load", lambda self, name: GAMES[name]
    )
    board = board_text(game.deal(game.shuffle(1))).replace("9H 7S - -", "- 9H 7S -")
    (tmp_path / "board").write_text(board)
    (tmp_path / "moves").write_text("Move a card from stack 0 to freecell 0\n")
    files = ("--cards-file", tmp_path / "board", "--moves-file", tmp_path / "moves")
    assert "Freecells: 9D 9H 7S -\n" in run("deal", game.id, *files, "--board")[1]


def test_a_list_may_leave_out_the_cards_that_go_home_by_themselves():
    assert texts("5a 5b 5c 5d b2 5b a5") == [
        *("t5-c1", "t5-c2", "t5-c3", "t5-c4", "t5-f1", "c2-t2", "t5-c2", "c1-t5")
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5a 5a", r"Move 2 \('5a'\): A cell holds one card"),
        ("5a 1h", r"Move 2 \('1h'\): A foundation starts with an ace"),
        ("5a 9b", r"Move 2 \('9b'\): The legal moves are"),
        ("t5-c1 oops", r"Move 2 \('oops'\)"),
        ("5a\n\n5b 5A", r"Line 3: Move 3 \('5A'\): A cell holds one card"),
        (
            "==\nMove a card from stack 0 to the foundations",
            r"Line 2: Move 1 \('Move a card from stack 0 to the foundations'\): A foundation",
        ),
        (
            "Move a card from stack 0 to freecell 0\nMove a card from stack 0 to the moon",
            r"Line 2: Move 2 \('Move a card from stack 0 to the moon'\)",
        ),
        ("Move a card from stack 0 to freecell 10", r"to freecell 10'\): The legal moves"),
        ("Deal talon", r"Move 1 \('Deal talon'\): The legal moves"),
        ("I could not solve this game.\nTotal number of states checked is 7.", "no moves"),
        ("\n", "no moves"),
        ("5a " * 100_001, "the limit is 100,000"),
    ],
    ids=lambda value: value[:10],
)
def test_a_wrong_list_names_the_move_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        texts(text)


@pytest.mark.parametrize(
    ("text", "is_moves"),
    [
        ("5a 3h 26", True),
        ("57 7h", True),
        ("t1-f1", True),
        ("26", False),
        ("5h 6h", False),
        ("Deal 42", False),
    ],
)
def test_moves_are_told_from_numbers_and_cards(text, is_moves):
    assert looks_like_moves(text) == is_moves


def test_the_deal_command_takes_moves_and_prints_a_board(tmp_path):
    (tmp_path / "moves.txt").write_text("stock-waste\nstock-waste\n")
    words = ("deal", "corona", "--deal", 1, "--moves-file", tmp_path / "moves.txt")
    [dealt] = lines(*words)
    assert dealt["moves"] == ["stock-waste"] * 2
    board = run(*words, "--board")[1].splitlines()
    assert board[:2] == [
        f"Talon: {' '.join(dealt['cards'][38:])}",
        f"Waste: {' '.join(dealt['cards'][36:38])}",
    ]
    assert "cannot show" in run("deal", "kolmonen", "--board")[2]


@pytest.mark.parametrize(
    ("fields", "game", "seats"),
    [
        ({"game": "TriPeaks", "deal": "3"}, "tripeaks", 1),
        ({"game": "tre tornen"}, "tripeaks", 1),
        ({"game": "Kolmonen", "players": ["human", "hard"]}, "kolmonen", 2),
    ],
)
def test_a_record_as_people_write_it(tmp_path, fields, game, seats):
    path = tmp_path / "typed.cardtable"
    path.write_text(json.dumps({"deal": 3} | fields))
    options = ["-o", f"players={seats}"] if seats > 1 else []
    [dealt] = lines("deal", game, "--deal", 3, *options)
    (tmp_path / "dealt.cardtable").write_text(json.dumps(dealt))
    assert (
        lines("replay", path)[0]["piles"]
        == lines("replay", tmp_path / "dealt.cardtable")[0]["piles"]
    )


def test_a_near_miss_of_a_field_is_named_and_other_fields_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, _, said = run("replay", record(Moves=["stock-waste"], comment="hello"))
    assert (code, said.count("\n")) == (0, 1)
    assert "'Moves' is ignored. Was 'moves' meant?" in said
