"""Measure the hints and the solver of any patiences, a row each. Times are CPU times.

python benchmarks/strength.py klondike,draw=3 freecell --deals 200
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path

from scratch import scratch_home
from tqdm import tqdm

from cardtable.api import Card, Game, Solution
from cardtable.engine.game.options import configure, parse_assignments
from cardtable.engine.game.session import Session
from cardtable.formats.typed_cards import parse_deal
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.analysis.autoplay import MAX_MOVES, percentiles, wilson_interval
from cardtable.search.games_own import host_search
from cardtable.search.hints import hint
from cardtable.search.solver import solve
from cardtable.support.deadline import stop_after
from cardtable.support.errors import InputError, located
from cardtable.support.files import read_text
from cardtable.support.folders import chosen_home

PARTS = ("hints", "solver")


def game_of(row: str, catalog: Catalog) -> Game:
    """A row is a game's id and its options, with commas between."""
    name, *options = row.split(",")
    game_class = catalog.load(name)
    return configure(game_class, parse_assignments(game_class, options))


def share(count: int, total: int) -> str:
    low, high = wilson_interval(count, total)
    return f"{100 * count / total:.1f}% ({100 * low:.1f}–{100 * high:.1f})"


def within(items: Iterable[int], seconds: float) -> Iterable[int]:
    is_late = stop_after(seconds, time.process_time)
    for item in tqdm(items, leave=False, disable=None):
        if is_late():
            return
        yield item


def measure_hints(game: Game, deals: range, seconds: float) -> str:
    hint(game, Session(game, deals.stop).view())  # Loads the search.
    won, milliseconds = [], []
    for deal in within(deals, seconds):
        session = Session(game, deal)
        while session.legal_moves and session.cursor < MAX_MOVES:
            view, start = session.view(), time.process_time()
            move = hint(game, view).move
            milliseconds.append(1000 * (time.process_time() - start))
            if move is None:
                break
            session.play(move)
        if session.cursor == MAX_MOVES:
            raise SystemExit(f"The hints of {game.id} did not end in deal {deal}.")
        won.append(session.status == "won")
    return f"{share(sum(won), len(won))} | {len(won):,} | {percentiles(milliseconds)['p99']:.0f} ms"


def timed_solution(game: Game, cards: Sequence[Card], seconds: float) -> tuple[Solution, float]:
    """With the seconds that it took. A win is replayed by the rules."""
    session, start = Session(game, cards=cards), time.process_time()
    solution = solve(game, session.state, stop_after(seconds, time.process_time))
    spent = time.process_time() - start
    for move in solution.moves:
        session.play(move)
    if (session.status == "won") != (solution.verdict == "winnable"):
        raise SystemExit(f"This solution does not win: {cards} {solution}")
    return solution, spent


def measure_solver(game: Game, packs: Sequence[Sequence[Card]], each: float, seconds: float) -> str:
    solve(game, game.deal(packs[0]), lambda: True)  # Loads the search.
    found = [timed_solution(game, packs[n], each) for n in within(range(len(packs)), seconds)]
    verdicts = Counter(solution.verdict for solution, _ in found)
    counts = " / ".join(f"{verdicts[name]:,}" for name in ("winnable", "unwinnable", "unknown"))
    mean = 1000 * statistics.fmean(spent for _, spent in found)
    return f"{share(len(found) - verdicts['unknown'], len(found))} | {counts} | {mean:.0f} ms"


def read_decks(path: Path, game: Game) -> list[Sequence[Card]]:
    decks: list[Sequence[Card]] = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        with located(f"{path}: line {number}"):
            decks += [parse_deal(line, game)] if line.strip() else []
    if not decks:
        raise InputError(f"{path}: it holds no decks.")
    return decks


def report(asked: argparse.Namespace) -> Iterable[str]:
    catalog, deals = Catalog(), range(asked.first, asked.first + asked.deals)
    headings = {
        "hints": "Hints win | Of deals | 99% of hints under",
        "solver": f"Decided in {asked.seconds:g} s | Winnable / unwinnable / unknown | A deal",
    }
    yield " | ".join(["| Game", *(headings[part] for part in asked.parts)]) + " |"
    for row in asked.rows or [info.id for info in catalog.games_on_offer()]:
        game, cells = game_of(row, catalog), [f"| {row}"]
        if game.seats() > 1:
            continue
        if "hints" in asked.parts:
            cells.append(measure_hints(game, deals, asked.budget))
        if "solver" in asked.parts:
            packs = read_decks(asked.decks, game) if asked.decks else [*map(game.shuffle, deals)]
            cells.append(measure_solver(game, packs, asked.seconds, asked.budget))
        yield " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="GAME[,KEY=VALUE…]", help="default: every patience")
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: both")
    add("--deals", type=int, default=200, metavar="N", help="in each part (default: 200)")
    add("--first", type=int, default=1, metavar="N", help="the first deal's number")
    add("--seconds", type=float, default=2, metavar="S", help="the solver's time a deal")
    add("--budget", type=float, default=600, metavar="S", help="start no deal later in a part")
    add("--decks", type=Path, metavar="FILE", help="packs for the solver, one a line")
    add("--host-search", action="store_true", help="leave out a game's own search")
    asked = parser.parse_args()
    if min(asked.deals, asked.first, asked.seconds, asked.budget) <= 0:
        parser.error("numbers must be above 0")
    try:
        with host_search(asked.host_search):
            for line in report(asked):
                print(line, flush=True)
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    # A home that is named is used, so that a plugin installed there gets its row.
    with nullcontext() if chosen_home() else scratch_home():
        main()
