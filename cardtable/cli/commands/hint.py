"""`cardtable hint` prints the hint for the last position of each record."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.arguments import add_files, add_host_search, add_json, print_json, warn
from cardtable.cli.faults import naming_faults
from cardtable.engine.text.names import with_names
from cardtable.formats.record import open_record
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.games_own import host_search
from cardtable.search.hints import hint


def register(parser: ArgumentParser) -> None:
    add_files(parser)
    add_host_search(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    catalog = Catalog()
    for file in arguments.files:
        with naming_faults(file), host_search(arguments.host_search):
            session = open_record(Path(file), catalog.load, warn)
            found = hint(session.game, session.view())
        move = found.move.text if found.move else None
        reason = with_names(session, found.reason)
        if arguments.json:
            line = [each.text for each in found.line]
            advice = {"move": move, "reason": reason, "line": line, "draws": found.draws}
            print_json({"file": file, **advice, "dead_end": found.dead_end})
        else:
            print(f"{file}: {move or 'no move'}: {reason}")
