"""`cardtable open`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardtable.cli.window import open_window
from cardtable.engine.record import open_record
from cardtable.plugins.catalog import Catalog


def register(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .cardtable record")


def run(arguments: Namespace) -> int:
    session = open_record(arguments.file, Catalog().load)
    return open_window(lambda window: window.dealer.start(session))
