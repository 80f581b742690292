"""`cardtable solve` says whether each record can still be won, with every card known."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.arguments import add_files, add_host_search, add_json
from cardtable.cli.console import print_json, say, warn
from cardtable.cli.faults import naming_faults
from cardtable.formats.record import read_record, replay
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.games_own import host_search
from cardtable.search.solver import solve
from cardtable.support.deadline import stop_after
from cardtable.support.errors import InputError, located


def register(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--seconds", metavar="S", type=float, default=10, help="time for each file (default: 10)"
    )
    add_host_search(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    if not 0 < arguments.seconds < math.inf:
        raise InputError(f"--seconds must be a number above 0, not {arguments.seconds:g}.")
    catalog = Catalog()
    for file in arguments.files:
        record = read_record(Path(file), warn).for_a_person()
        with located(file), naming_faults(record.game, file), host_search(arguments.host_search):
            session = replay(record, catalog.load)
            game = session.game
            if game.seats() > 1:
                raise InputError(
                    f"The solver is for patiences, and {game.title} has several players."
                )
            solution = solve(game, session.state, stop_after(arguments.seconds))
        moves = [move.text for move in solution.moves]
        if arguments.json:
            print_json({"file": file, "verdict": solution.verdict, "moves": moves})
        else:
            say(f"{file}: {solution.verdict}, with every card known", *moves)
