"""What 50 installed games add to the launch: `python benchmarks/many_games.py`.

Each game is a plugin of its own, which is the worst case. A launch runs from the start of the
process until the window has been painted, offscreen. Launches with and without the games are
run in pairs, in alternating order, so that a machine's changing speed weighs on both alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.installer import Installer
from cardtable.plugins.install.scaffold import scaffold

LAUNCH = """
import os, time
from PySide6.QtWidgets import QApplication
from cardtable.cli import main

def painted(application):
    for window in application.topLevelWidgets():
        if window.isVisible():
            window.grab()
    print(time.process_time(), time.time(), flush=True)
    os._exit(0)

QApplication.exec = painted
main()
"""
CASES = {"a game": ["play", "tripeaks", "--deal", "1"], "the gallery": []}


def use_home(home: Path) -> None:
    os.environ["CARDTABLE_HOME"] = str(home)


def install_games(home: Path, count: int) -> None:
    use_home(home)
    catalog = Catalog()
    for number in range(count):
        Installer(catalog).install(str(scaffold(f"game-{number}", home / "sources", catalog)))


def launch(home: Path, words: list[str]) -> tuple[float, float]:
    """Return the window process's CPU time and the time on the clock, in milliseconds."""
    use_home(home)
    start = time.time()
    output = subprocess.check_output([sys.executable, "-c", LAUNCH, *words], text=True)
    cpu, end = map(float, output.split())
    return 1000 * cpu, 1000 * (end - start)


def compare(case: str, words: list[str], homes: tuple[Path, Path], runs: int) -> None:
    pairs = []
    for run in range(runs + 1):
        times = {home: launch(home, words) for home in (homes if run % 2 else homes[::-1])}
        pairs.append([times[home] for home in homes])
    del pairs[0]  # It fills the caches.
    for index, measure in enumerate(("CPU", "clock")):
        bare, many = ([pair[side][index] for pair in pairs] for side in (0, 1))
        ratios = [b / a - 1 for a, b in zip(bare, many, strict=True)]
        low, middle, high = statistics.quantiles(ratios)
        print(
            f"Opening on {case}, {measure}: median {statistics.median(bare):.0f} ms, and "
            f"{statistics.median(many):.0f} ms with the games; added in a pair {middle:+.1%} "
            f"(quartiles {low:+.1%} and {high:+.1%})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--runs", type=int, default=30)
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        homes = Path(folder, "bare"), Path(folder, "many")
        install_games(homes[1], arguments.games)
        # The gallery goes first, since a home that has had a game opens on that game.
        for case, words in reversed(CASES.items()):
            compare(case, words, homes, arguments.runs)


if __name__ == "__main__":
    main()
