"""Defines and reads the arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from cardtable.api import Card, Game
from cardtable.cli.console import stream, warn
from cardtable.engine.game.deals import parse_day, parse_deal_number, today
from cardtable.engine.game.match import Match, has_matches
from cardtable.engine.game.options import configure_for_seats, parse_assignments
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.formats.boards import cell_moves
from cardtable.formats.record import play_recorded
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.deadline import stop_after
from cardtable.support.errors import InputError, located
from cardtable.support.files import read_text

SEARCH_SECONDS = 300


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_host_search(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host-search", action="store_true", help="leave out a game's own search and players"
    )


def add_files(parser: ArgumentParser) -> None:
    # The names are kept as typed, so that a script finds its own names in the output.
    parser.add_argument("files", metavar="FILE", nargs="+", help="a .cardtable record")


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's id, from `cardtable games`")
    parser.add_argument(
        "-o",
        "--option",
        dest="options",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="set an option; may be repeated",
    )


def chosen_game(arguments: Namespace, catalog: Catalog, seats: int | None = None) -> Game:
    """Return the game with its options. `seats` sets the option for the number of players."""
    game_class = catalog.load(arguments.game)
    chosen = parse_assignments(game_class, arguments.options)
    return configure_for_seats(game_class, chosen, seats or 0)


def check_has_matches(game: Game, flag: str) -> None:
    if not has_matches(game):
        raise InputError(f"{flag}: {game.title} has no tournament.")


def parse_players(text: str | None) -> list[Player]:
    return [] if text is None else [Player(kind.strip().lower()) for kind in text.split(",")]


def add_deal(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--deal", metavar="N", help="a deal number")
    source.add_argument("--cards", metavar="TEXT", help="the pack in dealing order, or a board")
    source.add_argument("--cards-file", metavar="FILE", type=Path, help="the same from a file")
    source.add_argument("--winnable", action="store_true", help="a deal that is proved winnable")
    source.add_argument(
        "--daily", metavar="DATE", nargs="?", const="today", help="the deal of today or 2027-01-31"
    )
    parser.add_argument(
        "--reading", metavar="N", type=int, help="which is meant, if the cards can be read two ways"
    )
    parser.add_argument(
        "--grade", choices=("easy", "medium", "hard"), help="with --winnable: how hard a deal"
    )


def chosen_deal(
    arguments: Namespace, game: Game, players: Sequence[Player] = (), match: Match | None = None
) -> Session:
    """Start a session on the deal that the flags ask for, or on a random one."""
    if arguments.grade and not arguments.winnable:
        raise InputError("--grade goes with --winnable.")
    if arguments.winnable and game.seats() > 1:
        raise InputError(f"--winnable is for patiences, and {game.title} has several players.")
    if arguments.cards is not None or arguments.cards_file:
        text = read_text(arguments.cards_file) if arguments.cards is None else arguments.cards
        with located(arguments.cards_file or "--cards"):
            cards = _read_cards(text, game, arguments.reading)
            session = Session(game, cards=cards, players=players, match=match)
            for move in cell_moves(text, game, session.opening):
                play_recorded(session, move.text, follows=True)
        return session
    if day := chosen_day(arguments):
        session = Session(game, _daily_deal(game, day), players=players, match=match)
        session.daily = day
        return session
    with located("--deal"):
        deal = None if arguments.deal is None else parse_deal_number(arguments.deal)
    if arguments.winnable:
        deal = _winnable_deal(game, arguments.grade)
    return Session(game, deal, players=players, match=match)


def chosen_day(arguments: Namespace) -> date | None:
    if arguments.daily is None:
        return None
    with located("--daily"):
        return today() if arguments.daily == "today" else parse_day(arguments.daily)


def _daily_deal(game: Game, day: date) -> int:
    # The searches are slow to import, and `play` opens its window without them.
    from cardtable.search.analysis.daily_deals import find_daily
    from cardtable.search.analysis.deal_stock import DealStock

    stock = DealStock(game)
    daily = stock.daily(day)
    if daily is None:
        with _counting("Making sure that it can be won") as progress:
            daily = find_daily(game, day, progress=progress)
        assert daily
        stock.add_daily(day, daily)
    if daily.proof == "none" and game.seats() == 1:
        warn(f"The solver could prove no deal of {day} winnable.")
    return daily.number


@contextmanager
def _counting(task: str) -> Iterator[Callable[[int], None]]:
    # tqdm is slow to import too.
    from tqdm import tqdm

    with tqdm(desc=task, unit=" deals", leave=False, disable=None, file=stream("stderr")) as bar:

        def progress(tried: int) -> None:
            bar.update()

        yield progress


def _read_cards(text: str, game: Game, reading: int | None) -> Sequence[Card]:
    # The readers import pluggy, which the first picture does not need.
    from cardtable.plugins.discovery.readers import SeveralReadings, read_deal

    try:
        return read_deal(text, game, Catalog(), warn)
    except SeveralReadings as several:
        if reading not in range(1, len(several.readings) + 1):
            raise InputError(f"{several} Choose with --reading N.") from None
        return several.readings[(reading or 1) - 1].cards


def _winnable_deal(game: Game, grade: str | None) -> int:
    # The searches are slow to import, as above.
    from cardtable.search.analysis.deal_stock import DealStock
    from cardtable.search.analysis.winnable_deals import find_deal, quick_deal

    if deal := DealStock(game).take(grade) or quick_deal(game, grade):
        return deal
    with _counting("Looking for a winnable deal") as progress:
        deal = find_deal(game, grade, stop_after(SEARCH_SECONDS), progress)
    if deal is None:
        raise InputError(f"No winnable deal of {game.title} was found in {SEARCH_SECONDS} seconds.")
    return deal
