"""The plugins in released/ were written against release 1.0. Never edit them or their games."""

import json
import runpy
import zlib
from pathlib import Path

import pytest

from cardtable.engine.game.session import Session
from cardtable.testing import check_game

FOLDER = Path(__file__).with_name("released")
GAMES = {
    game.id: game
    for path in sorted(FOLDER.glob("*.py"))
    for game in runpy.run_path(str(path))["cardtable_games"]()
}


def course(game, deal):
    """A checksum of every position, legal move and score of a game, and how it stands at last."""
    session, checksum = Session(game(), deal), 0
    while session.legal_moves and session.cursor < 120:
        piles = {name: [*map(str, cards)] for name, cards in session.state.piles.items()}
        moves = sorted(move.text for move in session.legal_moves)
        told = [piles, moves, session.state.turn, session.game.score(session.state)]
        checksum = zlib.crc32(json.dumps(told, sort_keys=True).encode(), checksum)
        session.play(moves[checksum % len(moves)])
    return f"{session.status} after {session.cursor}: {checksum:08x}"


@pytest.mark.parametrize("game_id", GAMES)
def test_it_plays_as_it_did_at_the_release(game_id):
    recorded = json.loads((FOLDER / "courses.json").read_text(encoding="utf-8"))
    assert [course(GAMES[game_id], deal) for deal in (1, 2, 3)] == recorded[game_id]


@pytest.mark.parametrize("game_id", GAMES)
def test_it_passes_the_kit(game_id):
    check_game(GAMES[game_id], deals=1)
