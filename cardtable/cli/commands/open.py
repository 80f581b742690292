"""`cardtable open`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.cli.arguments import warn
from cardtable.cli.window import open_window
from cardtable.formats.record import open_record
from cardtable.plugins.discovery.isolated_catalog import IsolatedCatalog

if TYPE_CHECKING:
    from cardtable.ui.window.main_window import MainWindow


def register(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .cardtable record")


def run(arguments: Namespace) -> int:
    session = open_record(arguments.file, IsolatedCatalog().load, warn)
    return open_window(lambda window: window.dealer.start(session), session)


def open_from_desktop(file: str) -> int:
    """After a double click nobody reads standard error, so the window tells of a bad record."""

    def start(window: "MainWindow") -> None:
        window.exchange.open_file(Path(file))
        if window.client is None:
            window.open_last()

    return open_window(start)
