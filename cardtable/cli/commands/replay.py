"""`cardtable replay`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.arguments import add_files, add_json
from cardtable.cli.console import print_json, say, warn
from cardtable.cli.faults import naming_faults
from cardtable.cli.table_text import print_table
from cardtable.engine.game.session import Session
from cardtable.formats.record import read_record, replay, replay_steps
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import located


def register(parser: ArgumentParser) -> None:
    add_files(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    catalog = Catalog()
    for file in arguments.files:
        record = read_record(Path(file), warn)
        with located(file), naming_faults(record.game, file):
            if arguments.json:
                for session in replay_steps(record, catalog.load):
                    print_json(_position(file, session))
            else:
                session = replay(record, catalog.load)
                say(f"{file}: every move is legal")
                print_table(session)


def _position(file: str, session: Session) -> dict[str, object]:
    has_seats = len(session.players) > 1
    return {
        "file": file,
        "step": session.cursor,
        "piles": {name: list(map(str, cards)) for name, cards in session.state.piles.items()},
        "moves": [move.text for move in session.legal_moves],
        "score": session.score,
        "status": session.status,
        "turn": session.state.turn if has_seats else None,
        "winner": session.winner if has_seats else None,
        **({"scores": session.scores, "winners": session.winners} if has_seats else {}),
    }
