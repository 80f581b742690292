"""The pack's help to the search, tested against the rules alone."""

import pytest

from cardtable.api import card_name
from cardtable.engine.game.session import Session
from cardtable.search.hints import hint
from cardtable.search.solver import plain_solve, solve
from cardtable_classics import BlackHole, FreeCell, Golf, Klondike, Pyramid, Spider
from tests.games.search_checks import after_polls, never, replays_to_a_win


def test_freecell_11982_cannot_be_won():
    game = FreeCell()
    assert solve(game, game.deal(game.shuffle(11982)), never).verdict == "unwinnable"


@pytest.mark.parametrize("game_class", [FreeCell, Klondike, Spider, Pyramid])
def test_a_solution_replays(game_class):
    game = game_class()
    openings = (game.deal(game.shuffle(number)) for number in range(1, 9))
    solved = ((state, solve(game, state, after_polls(3001))) for state in openings)
    state, solution = next(pair for pair in solved if pair[1].verdict == "winnable")
    assert replays_to_a_win(game, state, solution.moves)


@pytest.mark.parametrize("wrap", [False, True])
def test_golfs_solver_agrees_with_the_rules(wrap):
    game, verdicts = Golf({"wrap": wrap}), set()
    for number in range(1, 25):
        state = game.deal(game.shuffle(number))
        shorter = {f"t{n}": state[f"t{n}"][: (n + number) % 3] for n in range(1, 8)}
        state = state.with_piles({**shorter, "stock": state["stock"][:7]})
        solution = game.solve(state, never)
        assert solution.verdict == plain_solve(game, state, never).verdict
        assert replays_to_a_win(game, state, solution.moves) == (solution.verdict == "winnable")
        verdicts.add(solution.verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_black_holes_pruning_keeps_a_winning_line():
    game, verdicts = BlackHole(), set()
    state = game.deal(game.shuffle(1))
    for move in solve(game, state, never).moves:
        if len(state["f1"]) > 28:
            for _, position in game.branches(state):
                verdicts.add(verdict := solve(game, position, never).verdict)
                assert verdict == plain_solve(game, position, never).verdict
        state = game.play(state, move)
    assert verdicts == {"winnable", "unwinnable"}


def test_hints_win_a_game_of_freecell():
    session = Session(FreeCell(), 1)
    while session.legal_moves and session.cursor < 200:
        session.play(hint(session.game, session.view()).move)
    assert session.status == "won"


def test_spider_shows_the_search_how_to_fill_columns_and_deal():
    game = Spider()
    pack = game.pack()
    run, stock = pack[12:0:-1], [card.down for card in pack[13:23]]
    opening = game.deal(pack)
    state = opening.with_piles({**dict.fromkeys(opening.piles, ()), "t1": run, "stock": stock})
    line, dealt = list(game.branches(state))[-1]
    assert [str(move) for move in line[9:]] == ["stock-t1"]
    assert not dealt["stock"]


def test_a_hint_in_pyramid_names_its_pair():
    session = Session(Pyramid(), 7)
    while {"stock", "discard"} & {
        (move := hint(session.game, session.view()).move).source,
        move.target,
    }:
        session.play(move)
    card, other = (card_name(session.state.top(pile)) for pile in (move.source, move.target))
    reason = hint(session.game, session.view()).reason
    assert reason.startswith(f"Pairs the {card} with the {other}. ")
