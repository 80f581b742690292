"""Launch, memory, frames and idle CPU beside KPatience: `python benchmarks/speed.py`.

Needs Xvfb, and `kpat` with a session bus (`dbus-run-session`) for the comparison. The apps run
on one 1920x1080 screen of their own.
A launch ends when the screen's pixels show a table with face-up cards on it.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from cardtable.plugin_loading.shipped import shipped_packs
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.installer import Installer

WIDTH, HEIGHT = 1920, 1080
APP = [sys.executable, "-m", "cardtable"]
KPAT = [shutil.which("kpat") or "/usr/games/kpat", "--gametype", "Forty & Eight"]
IN_WINDOW = Path(__file__).with_name("speed_window.py")
MB = 1e6
PEER = "KPatience"
# The least that any program with this toolkit needs: a green view with one white card.
BARE = """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView
application, scene = QApplication(), QGraphicsScene(0, 0, 1100, 700)
scene.setBackgroundBrush(Qt.GlobalColor.darkGreen)
scene.addRect(200, 200, 100, 140, brush=Qt.GlobalColor.white)
view = QGraphicsView(scene)
view.setGeometry(0, 0, 1180, 800)
view.show()
application.exec()
"""


class App(NamedTuple):
    command: list[str]
    home: Path | None = None
    first: list[str] | None = None
    """This command is run once beforehand, to leave a game in progress."""


@contextmanager
def screen(folder: Path) -> Iterator[np.ndarray]:
    """Starts Xvfb, and gives its pixels as they change."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", str(folder)]
    command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")
            yield dump[-WIDTH * HEIGHT * 4 :].reshape(HEIGHT, WIDTH, 4)
        finally:
            server.terminate()


def shows_cards(pixels: np.ndarray) -> bool:
    """Both apps open with white cards on a green table, under their toolbars."""
    sample = pixels[110:560:6, :760:6, :3].astype(np.int16)
    blue, green, red = sample[..., 0], sample[..., 1], sample[..., 2]
    table = (green > red + 15) & (green > blue + 10)
    return table.mean() > 0.25 and (sample.min(axis=2) > 242).mean() > 0.01


def shows_toolbar(pixels: np.ndarray) -> bool:
    """Look for the light lettering on the dark toolbar, which appears after the cards."""
    return bool((pixels[30:70:2, :400:2, :3].min(axis=2) > 200).any())


@contextmanager
def launched(
    command: list[str], home: Path | None, pixels: np.ndarray
) -> Iterator[tuple[psutil.Process, float]]:
    while shows_cards(pixels):
        time.sleep(0.02)
    start = time.monotonic()
    variables = os.environ | ({"CARDTABLE_HOME": str(home)} if home else {})
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as app:
        try:
            while not shows_cards(pixels):
                if app.poll() is not None or time.monotonic() - start > 60:
                    sys.exit(f"{command[0]} showed no table")
                time.sleep(0.005)
            yield psutil.Process(app.pid), time.monotonic() - start
        finally:
            app.kill()


def cpu_seconds(processes: list[psutil.Process]) -> float:
    seconds = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:2])
    return seconds


def wait_until_idle(app: psutil.Process) -> list[psutil.Process]:
    for _ in range(120):
        processes = [app, *app.children(recursive=True)]
        before = cpu_seconds(processes)
        time.sleep(1)
        if abs(cpu_seconds(processes) - before) < 0.02:
            break
    return processes


def apps_in(folder: Path) -> dict[str, App]:
    os.environ["CARDTABLE_HOME"] = str(full := folder / "packs")
    for pack in shipped_packs():
        Installer(Catalog()).install(pack.name)
    os.environ["CARDTABLE_HOME"] = str(plain := folder / "home")
    corona, peers_game = [*APP, "play", "corona"], [*APP, "play", "forty-and-eight"]
    apps = {
        "play corona": App(corona, plain),
        "The last game, Corona": App(APP, plain, corona),
        "The last game, Forty and Eight, with every pack": App(APP, full, peers_game),
        "A bare PySide6 window": App([sys.executable, "-c", BARE]),
    }
    return apps | ({PEER: App(KPAT)} if Path(KPAT[0]).exists() else {})


def fill_caches(apps: dict[str, App], pixels: np.ndarray) -> None:
    for app in apps.values():
        with launched(app.first or app.command, app.home, pixels):
            time.sleep(3 if app.first or not app.home else 0)


def compare_launches(apps: dict[str, App], pixels: np.ndarray, runs: int) -> None:
    """Each round starts every app once, and a ratio is taken within a round."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in apps}
    for _ in range(runs):
        for name, app in apps.items():
            with launched(app.command, app.home, pixels) as (process, seconds):
                times[name].append((seconds, cpu_seconds([process])))
    for name, own in times.items():
        seconds, cpu = map(statistics.median, zip(*own, strict=True))
        print(f"{name}: {seconds:.2f} s, with {cpu:.2f} s of CPU time")
        for index, measure in enumerate(("time", "CPU time") if PEER in times else ()):
            ratios = [a[index] / b[index] for a, b in zip(own, times[PEER], strict=True)]
            low, middle, high = statistics.quantiles(ratios)
            if name != PEER:
                print(f"    {middle:.2f} of {PEER}'s {measure} (quartiles {low:.2f}, {high:.2f})")


def time_until_whole(app: App, pixels: np.ndarray) -> None:
    waits = []
    for _ in range(5):
        with launched(app.command, app.home, pixels) as (process, _):
            start, cpu = time.monotonic(), cpu_seconds([process])
            while not shows_toolbar(pixels) and time.monotonic() - start < 60:
                time.sleep(0.005)
            waits.append((time.monotonic() - start, cpu_seconds([process]) - cpu))
    seconds, cpu = map(statistics.median, zip(*waits, strict=True))
    print(f"The rest of the window follows in {seconds:.2f} s, with {cpu:.2f} s of CPU time")


def compare_memory(apps: dict[str, App], pixels: np.ndarray) -> None:
    for name, app in list(apps.items())[1:]:
        # The first launch may have searches to compile.
        for _ in range(2 if app.home else 1):
            with launched(app.command, app.home, pixels) as (process, _):
                sizes = [each.memory_full_info() for each in wait_until_idle(process)]
        parts = " + ".join(f"{size.rss / MB:.0f}" for size in sizes)
        resident, own = (sum(getattr(size, kind) for size in sizes) / MB for kind in ("rss", "uss"))
        print(f"{name}: {resident:.0f} MB resident ({parts}), of which {own:.0f} MB is not shared")


def main() -> None:
    parts = ["launch", "memory", "gallery", "frames", "idle", "growth", "long"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--runs", type=int, default=11)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, screen(Path(folder)) as pixels:
        # The peer keeps its own files by these.
        for kind in ("DATA", "CONFIG", "CACHE", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = str(Path(folder, kind))
        os.environ["QT_QPA_PLATFORM"] = "xcb"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        apps, chosen = apps_in(Path(folder)), arguments.only or parts
        if {"launch", "memory"} & {*chosen}:
            fill_caches(apps, pixels)
        for part in chosen:
            if part == "launch":
                compare_launches(apps, pixels, arguments.runs)
                time_until_whole(next(iter(apps.values())), pixels)
            elif part == "memory":
                compare_memory(apps, pixels)
            else:
                subprocess.run([sys.executable, str(IN_WINDOW), part], check=True)


if __name__ == "__main__":
    main()
