"""What 50 installed games add to the launch: `python benchmarks/many_games.py`.

Each game is a plugin of its own, which is the worst case. A launch runs from the start of the
process until the window has been painted, offscreen. Launches with and without the games take
turns, and the medians are compared.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cardtable.plugins.catalog import Catalog
from cardtable.plugins.installer import Installer
from cardtable.plugins.scaffold import scaffold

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
    for kind in ("DATA", "CONFIG", "CACHE"):
        os.environ[f"XDG_{kind}_HOME"] = str(home / kind.lower())


def install_games(home: Path, count: int) -> None:
    use_home(home)
    catalog = Catalog()
    for number in range(count):
        Installer(catalog).install(str(scaffold(f"game-{number}", home / "sources", catalog)))


def launch(home: Path, words: list[str]) -> tuple[float, float]:
    """The window process's CPU time and the time on the clock, in milliseconds."""
    use_home(home)
    start = time.time()
    output = subprocess.check_output([sys.executable, "-c", LAUNCH, *words], text=True)
    cpu, end = map(float, output.split())
    return 1000 * cpu, 1000 * (end - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        homes = Path(folder, "bare"), Path(folder, "many")
        install_games(homes[1], arguments.games)
        # The gallery goes first, since a home that has had a game opens on that game.
        for case, words in reversed(CASES.items()):
            _warm_up, *runs = [[launch(h, words) for h in homes] for _ in range(arguments.runs + 1)]
            for index, measure in enumerate(("CPU", "clock")):
                bare, many = (statistics.median(run[h][index] for run in runs) for h in (0, 1))
                print(
                    f"Opening on {case}, {measure}: {bare:.0f} ms, and {many:.0f} ms with "
                    f"{arguments.games} more games ({many / bare - 1:+.1%})"
                )


if __name__ == "__main__":
    main()
