"""`cardtable open`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.console import warn
from cardtable.cli.window import open_window
from cardtable.formats.record import open_record
from cardtable.plugins.discovery.isolated_catalog import IsolatedCatalog


def register(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .cardtable record")


def run(arguments: Namespace) -> int:
    session = open_record(arguments.file, IsolatedCatalog().load, warn)
    return open_window(lambda window: window.parts.dealer.start(session), session)
