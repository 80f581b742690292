"""`cardtable deal`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.arguments import add_deal, add_game, add_json, chosen_deal, chosen_game
from cardtable.cli.console import say
from cardtable.cli.table_text import print_table
from cardtable.formats.boards import board_text, has_board
from cardtable.formats.move_lists import read_moves
from cardtable.formats.record import play_recorded, record_text
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import InputError, located
from cardtable.support.files import read_text


def register(parser: ArgumentParser) -> None:
    add_game(parser)
    add_deal(parser)
    parser.add_argument("--moves-file", metavar="FILE", type=Path, help="make the moves in a file")
    parser.add_argument("--board", action="store_true", help="print it as fc-solve reads it")
    add_json(parser)


def run(arguments: Namespace) -> None:
    game = chosen_game(arguments, Catalog())
    session = chosen_deal(arguments, game)
    if arguments.moves_file:
        text = read_text(arguments.moves_file)
        with located(arguments.moves_file):
            for move in read_moves(text, game, session.state):
                play_recorded(session, move.text)
                session.aids.take("shown")
    if arguments.board and not has_board(game, session.opening):
        raise InputError(f"--board: {game.title} has piles that a board cannot show.")
    board = board_text(session.state) if arguments.board else ""
    if arguments.json:
        say(record_text(session, **({"board": board} if board else {})), end="")
    elif board:
        say(board, end="")
    else:
        print_table(session)
