"""`cardtable seeds` finds the winnable and the daily deals that ship with a patience."""

import json
from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path

from tqdm import tqdm

from cardtable.api import Game
from cardtable.cli.arguments import add_game, add_json, chosen_day, chosen_game
from cardtable.cli.console import print_json, say, stream
from cardtable.engine.game.deals import candidates
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.analysis.daily_deals import find_daily, known_daily
from cardtable.search.analysis.winnable_deals import GRADES, conditions, grade_deal
from cardtable.support.errors import InputError
from cardtable.support.files import write_text

MAX_EACH = 100_000
TRIES_FOR_EACH = 100
"""A grade may be rare or impossible in a game, so the search ends after so many tries a deal."""


def register(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--each", metavar="N", type=int, default=340, help="deals of each grade (default: 340)"
    )
    parser.add_argument(
        "--daily", metavar="DATE", help="list the daily deals of --each days from then on instead"
    )
    parser.add_argument("--save", metavar="FILE", type=Path, help="write the deals as JSON")
    add_json(parser)


def run(arguments: Namespace) -> None:
    if not 1 <= arguments.each <= MAX_EACH:
        raise InputError(f"--each must be from 1 to {MAX_EACH:,}, not {arguments.each}.")
    game = chosen_game(arguments, Catalog())
    if game.seats() > 1:
        raise InputError(f"Winnable deals are for patiences, and {game.title} has several players.")
    if arguments.save and (arguments.save.is_dir() or not arguments.save.parent.is_dir()):
        raise InputError(f"{arguments.save}: --save needs a file in a folder that exists.")
    if first := chosen_day(arguments):
        dailies = _dailies(game, first, arguments.each)
        deals = {f"daily from {first}": [*dailies.values()]}
        passed_over = [candidates(day).index(number) for day, number in dailies.items()]
        seeds = conditions(game) | {"from": str(first), "passed_over": passed_over}
    else:
        deals = _collect(game, arguments.each)
        seeds = conditions(game) | {"deals": deals}
    if arguments.json:
        print_json(seeds)
    else:
        for grade, numbers in deals.items():
            say(f"{grade} ({len(numbers)}):", *([] if arguments.save else numbers))
    if arguments.save:
        write_text(arguments.save, json.dumps(seeds) + "\n")


def _dailies(game: Game, first: date, count: int) -> dict[date, int]:
    """Return each day's deal, up to the first day with no proof. Shipped choices are kept."""
    numbers = {}
    days = range(first.toordinal(), min(first.toordinal() + count, date.max.toordinal() + 1))
    for day in map(
        date.fromordinal, tqdm(days, unit="day", leave=False, disable=None, file=stream("stderr"))
    ):
        daily = known_daily(game, day) or find_daily(game, day)
        if daily is None or daily.proof == "none":
            break
        numbers[day] = daily.number
    return numbers


def _collect(game: Game, each: int) -> dict[str, list[int]]:
    """Return the first deals of each grade, from deal 1 upward."""
    deals: dict[str, list[int]] = {grade: [] for grade in GRADES}
    with tqdm(
        total=each * len(GRADES), unit="deal", leave=False, disable=None, file=stream("stderr")
    ) as bar:
        for deal in range(1, each * TRIES_FOR_EACH + 1):
            wanted = [grade for grade in GRADES if len(deals[grade]) < each]
            if not wanted:
                break
            if grade := grade_deal(game, deal, wanted):
                deals[grade].append(deal)
                bar.update()
    return deals
