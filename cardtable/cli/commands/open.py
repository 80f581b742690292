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
    return open_window(lambda window: window.parts.dealer.start(session), session)


def open_from_desktop(file: str) -> int:
    """Open a double-clicked record. The window reports a bad one, since nobody sees stderr."""

    def start(window: "MainWindow") -> None:
        window.parts.exchange.open_file(Path(file))
        if window.parts.client is None:
            window.parts.open_last()

    return open_window(start)
