"""`cardtable tune` fits a patience's weights or network to it by self-play."""

import math
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from tqdm import tqdm

from cardtable.api import Game
from cardtable.cli.arguments import add_game, add_json, chosen_game
from cardtable.cli.console import print_json, say, stream
from cardtable.engine.visibility.memory import count_unknown, in_sight
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.analysis.autoplay import wilson_interval
from cardtable.search.patience.compiled.entry import with_engine
from cardtable.support.errors import InputError
from cardtable.support.files import write_text

if TYPE_CHECKING:
    from cardtable.search.patience.compiled.engine import GameEngine

MOST_MINUTES = 24 * 60
TUNING_SHARE = 0.85
"""This share of the time goes to tuning. The rest compares the result with the start."""


def register(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--minutes", metavar="M", type=float, default=2, help="how long it takes (default: 2)"
    )
    parser.add_argument(
        "--save", metavar="FILE", type=Path, help="where to write (default: GAME.tuning.json)"
    )
    add_json(parser)


def run(arguments: Namespace) -> None:
    minutes = arguments.minutes
    if not 0 < minutes <= MOST_MINUTES or math.isnan(minutes):
        raise InputError(f"--minutes must be above 0 and at most {MOST_MINUTES}, not {minutes:g}.")
    game = chosen_game(arguments, Catalog())
    path = arguments.save or Path(f"{game.id}.tuning.json")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: --save needs a file in a folder that exists.")
    engine = _engine_to_tune(game)
    if not arguments.json:
        say(f"Tuning {game.title} by self-play takes {minutes:g} min.")
    games, before, after = _tune(engine, 60 * minutes, path)
    saved = after > before
    if arguments.json:
        rates = {"before": before / games, "after": after / games}
        print_json({"games": games, **rates, "file": str(path) if saved else None})
        return
    for name, won in (("Before", before), ("After", after)):
        low, high = wilson_interval(won, games)
        say(f"{name}, a quick form of the hint won {won} of {games} ({low:.1%} to {high:.1%}).")
    if saved:
        say(f"Put {path} beside the game's file, and add this to its class:")
        say(f'    tuning = Path(__file__).with_name("{path.name}")')
    else:
        say("That is no better, so nothing was written. More --minutes may help.")


def _engine_to_tune(game: Game) -> "GameEngine":
    engine = with_engine(game, lambda engine: engine)
    if engine is None or engine.route == "plain":
        raise InputError(
            f"Tuning needs Numba, and a patience whose blocks make its rules. "
            f"`cardtable plugins check {game.id}` says which search {game.title} gets."
        )
    if not count_unknown(in_sight(game.deal(game.shuffle(1)), 1)) and not engine.m.gathers:
        raise InputError(
            f"Every card of {game.title} is in sight, so its hint follows the solver, "
            f"and there is nothing to tune."
        )
    return engine


def _tune(engine: "GameEngine", seconds: float, path: Path) -> tuple[int, int, int]:
    """Tune, and return the number of fresh deals played and the wins before and after."""
    # These load Numba, whose absence `_engine_to_tune` must be able to report first.
    from cardtable.search.patience.compiled.training.self_play import SelfPlay
    from cardtable.search.patience.compiled.training.tune import improve
    from cardtable.search.patience.compiled.tuning_file import Tuned, tuning_text

    player, start, dice = SelfPlay(engine.game, engine), time.monotonic(), Random("fresh")
    shape, usual = "{l_bar}{bar}| {remaining} left", Tuned(engine.tuning, engine.network)
    with tqdm(total=1.0, bar_format=shape, leave=False, disable=None, file=stream("stderr")) as bar:

        def progress() -> float:
            done = (time.monotonic() - start) / seconds
            bar.update(min(done, 1) - bar.n)
            return done

        tuned = improve(player, lambda: progress() / TUNING_SHARE)
        games = before = after = 0
        while not games or progress() < 1:
            player.deal(dice)
            games += 1
            after += player.wins_with(tuned)
            before += player.wins_with(usual)
    if after > before:
        write_text(path, tuning_text(*tuned))
    return games, before, after
