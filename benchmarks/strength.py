"""Measure the hints and the solver of any patiences, a row each. Times are CPU times.

python benchmarks/strength.py klondike,draw=3 freecell --deals 200
"""

import argparse
import math
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from scratch import scratch_home
from tqdm import tqdm

from cardtable.api import Card, Game, Solution, State
from cardtable.engine.game.options import configure, parse_assignments
from cardtable.engine.game.session import Session
from cardtable.engine.layout.gestures import stock_move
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

PARTS = ("hints", "solver", "score")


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


class Played(NamedTuple):
    """One deal, played by the hints."""

    deal: int
    won: bool
    score: int
    milliseconds: list[float]


def follow_hints(game: Game, deal: int) -> Played:
    session, milliseconds = Session(game, deal), []
    while session.legal_moves and session.cursor < MAX_MOVES:
        view, start = session.view(), time.process_time()
        move = hint(game, view).move
        milliseconds.append(1000 * (time.process_time() - start))
        if move is None:
            break
        session.play(move)
    if session.cursor == MAX_MOVES:
        raise SystemExit(f"The hints of {game.id} did not end in deal {deal}.")
    return Played(deal, session.status == "won", game.score(session.state), milliseconds)


def greedy_score(game: Game, deal: int) -> int:
    """Play the move that scores most at once, or else gains most `value`, or else draw.

    It never repeats a table, and the draws after its last other move are not held against it.
    """
    state = game.deal(game.shuffle(deal))
    seen, score = {tuple(state.piles.values())}, game.score(state)

    def worth(state: State) -> tuple[int, float]:
        return game.score(state), game.value(state, 1)

    while len(seen) < MAX_MOVES:
        after = {move: game.play(state, move) for move in game.legal_moves(state)}
        fresh = {move: end for move, end in after.items() if tuple(end.piles.values()) not in seen}
        draw, (points, value) = stock_move(state, list(fresh)), worth(state)
        others = [end for move, end in fresh.items() if move != draw]
        gains = [end for end in others if game.score(end) > points or game.value(end, 1) > value]
        if not (gains or draw):
            break
        state = max(gains, key=worth) if gains else fresh[draw]
        score = game.score(state) if gains else max(score, game.score(state))
        seen.add(tuple(state.piles.values()))
    return score


def hints_cell(played: Sequence[Played]) -> str:
    slow = percentiles([each for deal in played for each in deal.milliseconds])["p99"]
    return (
        f"{share(sum(deal.won for deal in played), len(played))} | {len(played):,} | {slow:.0f} ms"
    )


def score_cell(game: Game, played: Sequence[Played]) -> str:
    """Compare the mean scores of the hints and of greedy play on the same deals."""
    ours, greedy = (
        [deal.score for deal in played],
        [greedy_score(game, deal.deal) for deal in played],
    )
    gains = [one - other for one, other in zip(ours, greedy, strict=True)]
    error = 1.96 * statistics.stdev(gains) / len(gains) ** 0.5 if gains[1:] else math.inf
    means = map(statistics.fmean, (ours, greedy, gains))
    return "{:.1f} | {:.1f} | {:+.1f} ± {:.1f}".format(*means, error)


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
        "score": "Hints score | Greedy play scores | Gain (95%)",
    }
    yield " | ".join(["| Game", *(headings[part] for part in asked.parts)]) + " |"
    for row in asked.rows or [info.id for info in catalog.games_on_offer()]:
        game, cells = game_of(row, catalog), {}
        if game.seats() > 1:
            continue
        if {"hints", "score"} & set(asked.parts):
            hint(game, Session(game, deals.stop).view())  # Loads the search.
            played = [follow_hints(game, deal) for deal in within(deals, asked.budget)]
            cells["hints"] = hints_cell(played)
        if "score" in asked.parts:
            cells["score"] = score_cell(game, played)
        if "solver" in asked.parts:
            packs = read_decks(asked.decks, game) if asked.decks else [*map(game.shuffle, deals)]
            cells["solver"] = measure_solver(game, packs, asked.seconds, asked.budget)
        yield " | ".join([f"| {row}", *(cells[part] for part in asked.parts)]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="GAME[,KEY=VALUE…]", help="default: every patience")
    add("--parts", nargs="+", choices=PARTS, default=PARTS[:2], help="default: hints solver")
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
