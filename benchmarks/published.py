"""Compare the share of deals that the solver can win with the published one. A wrong rule shows.

python benchmarks/published.py --deals 1000 --seconds 0.5
"""

import argparse
from collections import Counter

from scratch import scratch_home
from strength import game_of, timed_solution, within

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.search.analysis.autoplay import wilson_interval
from cardtable.search.solver import solve

# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games", JAIR 85.
PERCENT = {
    "accordion": 99.9995,
    "bakers-game": 75.053,
    "beleaguered-castle": 68.170,
    "black-hole": 86.944,
    "canfield": 71.245,
    "canfield,strict=true": 67.562,
    "easthaven": 82.844,
    "eight-off": 99.881,
    "fan": 48.776,
    "forecell": 85.617,
    "freecell": 99.999,
    "freecell,cells=1": 19.348,
    "freecell,cells=2": 79.544,
    "golf": 45.109,
    "king-albert": 68.542,
    "klondike": 90.480,
    "klondike,draw=3": 81.945,
    "montana,redeals=0": 85.815,
    "seahaven-towers": 89.332,
    "simple-simon": 97.450,
    "spider,suits=4": 98.487,
    "spiderette": 99.620,
    "streets-and-alleys": 51.187,
    "will-o-the-wisp": 99.924,
}


def compare(row: str, asked: argparse.Namespace) -> str:
    """The bounds count the undecided deals first as lost, and then as won."""
    game = game_of(row, Catalog())
    solve(game, game.deal(game.shuffle(1)), lambda: True)  # Loads the search.
    deals = within(range(1, asked.deals + 1), asked.budget)
    found = Counter(timed_solution(game, game.shuffle(n), asked.seconds)[0].verdict for n in deals)
    won, lost, unknown = (found[name] for name in ("winnable", "unwinnable", "unknown"))
    low = 100 * wilson_interval(won, found.total())[0]
    high = 100 * wilson_interval(won + unknown, found.total())[1]
    verdict = "" if low <= PERCENT[row] <= high + 1e-9 else " **outside**"
    counts = f"{won:,} / {lost:,} / {unknown:,}"
    return f"| `{row}` | {counts} | {low:.1f}–{high:.1f}% | {PERCENT[row]:g}%{verdict} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"default: all of {' '.join(PERCENT)}")
    add("--deals", type=int, default=1000, metavar="N", help="at most (default: 1000)")
    add("--seconds", type=float, default=0.5, metavar="S", help="the solver's CPU time a deal")
    add("--budget", type=float, default=600, metavar="S", help="start no deal later in a row")
    asked = parser.parse_args()
    if unknown := set(asked.rows) - PERCENT.keys():
        parser.error(f"no share is published for {min(unknown)}")
    print("| Game | Winnable / unwinnable / unknown | 95% bounds | Published |")
    for row in asked.rows or PERCENT:
        print(compare(row, asked), flush=True)


if __name__ == "__main__":
    with scratch_home():
        main()
