"""`cardtable hint` prints the hint for the last position of each record."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.arguments import add_files, add_host_search, add_json
from cardtable.cli.console import print_json, say, warn
from cardtable.cli.faults import naming_faults
from cardtable.engine.text.names import with_names
from cardtable.formats.record import read_record, replay
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.games_own import host_search
from cardtable.search.hints import hint
from cardtable.support.errors import located


def register(parser: ArgumentParser) -> None:
    add_files(parser)
    add_host_search(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    catalog = Catalog()
    for file in arguments.files:
        record = read_record(Path(file), warn).for_a_person()
        with located(file), naming_faults(record.game, file), host_search(arguments.host_search):
            session = replay(record, catalog.load)
            found = hint(session.game, session.view())
            reason = with_names(session, found.reason)
        move = found.move.text if found.move else None
        if arguments.json:
            line = [each.text for each in found.line]
            advice = {"move": move, "reason": reason, "line": line, "draws": found.draws}
            print_json({"file": file, **advice, "dead_end": found.dead_end})
        else:
            say(f"{file}: {move or 'no move'}: {reason}")
