"""The tutorial's games, taken from the page itself."""

import re
import shlex
from pathlib import Path

import pytest

from cardtable.api import Card, Move
from cardtable.cli import main
from cardtable.plugins.discovery.store import offered_packs
from cardtable.testing import check_game

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.S))


def game_in(name):
    names = {}
    exec(FILES[name], names)
    (game,) = names["cardtable_games"]()
    return game


@pytest.mark.parametrize("name", ["eight_off.py", "corona_twice.py", "eights.py"])
def test_each_game_passes_the_kit(name):
    check_game(game_in(name), deals=3)


def test_its_commands_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, code in FILES.items():
        Path(name).write_text(code)
    assert main(["plugins", "install", *[pack.name for pack in offered_packs()]]) == 0
    commands = re.findall(r"^cardtable (.*)", PAGE, re.M)
    assert len(commands) > 6
    for command in commands:
        # `deal` takes what `play` takes, and opens no window.
        words, _, file = re.sub("^play", "deal", command).partition(" > ")
        assert main(shlex.split(words)) == 0, command
        printed = capsys.readouterr().out
        if file:
            Path(file).write_text(printed)


def test_eight_off_deals_four_cells_and_keeps_spaces_for_kings():
    for spaces in ("king", "any"):
        game = game_in("eight_off.py")({"spaces": spaces})
        state = game.deal(game.pack())
        assert [len(state[f"c{number}"]) for number in range(1, 9)] == [1] * 4 + [0] * 4
        moves = game.legal_moves(state.with_piles({"t1": ()}))
        assert Move("c4", "t1") in moves and (Move("c3", "t1") in moves) == (spaces == "any")


def test_the_variant_has_exactly_two_passes():
    game = game_in("corona_twice.py")()
    state, redeals = game.deal(game.shuffle(1)), 0
    while turns := [m for m in game.legal_moves(state) if "stock" in (m.source, m.target)]:
        redeals += turns[0].target == "stock"
        state = game.play(state, turns[0])
    assert redeals == 1


def test_eights_takes_a_suit_a_rank_or_an_eight_and_the_last_card_wins():
    game = game_in("eights.py")()
    hand = [Card(code) for code in ("2H", "5S", "8C", "KD")]
    state = game.deal(game.pack()).with_piles({"hand1": hand, "pile": [Card("5H")]})
    moves = game.legal_moves(state)
    assert [move.cards[0] for move in moves] == hand[:3]
    end = game.play(state.with_piles({"hand1": hand[:1]}), moves[0])
    assert game.won(end) and game.winner(end) == 1
