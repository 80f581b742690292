"""`cardtable solve`"""

import math
from argparse import ArgumentParser, Namespace

from cardtable.cli.arguments import add_files, add_json, print_json
from cardtable.engine.errors import InputError
from cardtable.engine.record import open_record
from cardtable.plugins.catalog import Catalog
from cardtable.search.deadline import stop_after
from cardtable.search.solver import solve


def register(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--seconds", metavar="S", type=float, default=10, help="time for each file (default: 10)"
    )
    add_json(parser)


def run(arguments: Namespace) -> None:
    if not 0 < arguments.seconds < math.inf:
        raise InputError(f"--seconds must be a number above 0, not {arguments.seconds:g}.")
    catalog = Catalog()
    for path in arguments.files:
        session = open_record(path, catalog.load)
        if len(session.players) > 1:
            title = session.game.title
            raise InputError(f"{path}: the solver is for patiences; {title} has several players.")
        solution = solve(session.game, session.state, stop_after(arguments.seconds))
        moves = [move.text for move in solution.moves]
        if arguments.json:
            print_json({"file": str(path), "verdict": solution.verdict, "moves": moves})
        else:
            print(f"{path}: {solution.verdict}, with every card known", *moves)
