"""What saving costs, how statistics and replay scale, and whether a killed window loses a move.

python benchmarks/storage.py [PART ...] [--games N] [--kills N]
"""

import argparse
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from cardtable.engine.game.session import Session
from cardtable.formats.record import parse_record_text, record_json, replay
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.storage.saves import results, save_rows
from cardtable.storage.saves.store import Store

RUNS = 7


def use_folder(folder: str) -> None:
    """Set the app's folder for this process and its children."""
    os.environ["CARDTABLE_HOME"] = folder


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Return the milliseconds of CPU time and of wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def medians(times: list[tuple[float, float]]) -> str:
    cpu, wall = map(statistics.median, zip(*times, strict=True))
    return f"{cpu:.0f} ms of CPU, {wall:.0f} ms by the clock"


def endless_moves(count: int) -> tuple[Session, list[str]]:
    """Return a deal of Corona, and moves for it that end up shifting one card to and fro."""
    game = Catalog().load("corona")()
    for deal in range(1, 1000):
        session = Session(game, deal)
        while session.legal_moves and session.cursor < 100:
            for move in session.legal_moves:
                back = f"{move.target}-{move.source}"
                if back in map(str, game.legal_moves(game.play(session.state, move))):
                    texts = [*map(str, session.moves), *[move.text, back] * count]
                    return Session(game, deal), texts[:count]
            session.play(session.legal_moves[0])
    raise SystemExit("No deal goes on for ever.")


def measure_saving(_: argparse.Namespace) -> None:
    session, texts = endless_moves(50_000)
    with closing(Store(sys.exit)) as store:
        store.begin(session)
        times = []
        for number, text in enumerate(texts, 1):
            session.play(text)
            # Each save waits for the disk, so the moves in between are saved all at once.
            if not 1000 < number < 49_000:
                times.append(timed(lambda: store.save(session)))
    for name, part in (("first", times[:1000]), ("last", times[-1000:])):
        for clock, values in zip(("CPU", "wall"), zip(*part, strict=True), strict=True):
            cuts = statistics.quantiles(values, n=100)
            print(
                f"save, {name} 1,000 of 50,000 moves, {clock} ms: median {cuts[49]:.2f},"
                f" 99% under {cuts[98]:.2f}, slowest {max(values):.1f}"
            )


def measure_replay(_: argparse.Namespace) -> None:
    load = Catalog().load
    for count in (5000, 50_000):
        session, texts = endless_moves(count)
        text = json.dumps(record_json(session) | {"moves": texts})

        def work(text: str = text) -> None:
            replay(parse_record_text(text), load)

        times = [timed(work) for _ in range(3)]
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"replay {count:,} moves: {medians(times)}, {peak:.1f} MB at most")


def fill(count: int) -> None:
    """Store three years of results of one game with one set of options, the slowest case."""
    session, chance = Session(Catalog().load("tripeaks")(), 1), random.Random(1)
    while session.legal_moves:
        session.play(session.legal_moves[0])
    record, columns = json.dumps(record_json(session)), save_rows.columns_of(session)
    rows = (
        {key: columns[key] for key in ("game", "options", "level")}
        | {"identity": f"{chance.getrandbits(160):x}", "given_up": False}
        | {"ended": time.time() - 86400 * age, "day": date.today().toordinal() - int(age)}
        | {"won": chance.random() < 0.4, "aids": chance.randrange(4)}
        | {"score": chance.randrange(400), "seconds": chance.uniform(40, 400)}
        for age in (1095 * (1 - number / count) for number in range(count))
    )
    with closing(Store(sys.exit)) as store:
        store.database.write(lambda db: [results.add_result(db, row, record) for row in rows])
    if count:
        print(f"{count:,} games take {store.database.path.stat().st_size / 1e6:.0f} MB")


def measure_dialog(arguments: argparse.Namespace) -> None:
    from PySide6.QtWidgets import QApplication

    from cardtable.ui.statistics.dialog import StatisticsDialog

    fill(arguments.games)
    app, catalog = QApplication([]), Catalog()
    for game in ("tripeaks", None):
        dialogs = []

        def show(game: str | None = game, dialogs: list[StatisticsDialog] = dialogs) -> None:
            dialogs.append(StatisticsDialog(Store(sys.exit), catalog, game))
            dialogs[-1].show()
            app.processEvents()

        times = [timed(show) for _ in range(RUNS)]
        print(f"dialog on {game or 'all games'}: {medians(times)}; first {medians(times[:1])}")
        turns = [timed(lambda d=d: (d.tabs.setCurrentIndex(1), d.grab())) for d in dialogs]
        print(f"  its history: {medians(turns)}")
        for dialog in dialogs:
            dialog.close()
        app.processEvents()


def open_window(task: str, game: str = "tripeaks") -> "subprocess.Popen[str]":
    command = [sys.executable, str(Path(__file__).with_name("storage_window.py")), task, game]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, process_group=0
    )


def kill(window: "subprocess.Popen[str]") -> list[dict[str, Any]]:
    """Kill the window and its worker, and return the reports that were not yet read."""
    os.killpg(window.pid, signal.SIGKILL)
    assert window.stdout
    with window:
        return [json.loads(line) for line in window.stdout if line.endswith("\n")]


def next_report(window: "subprocess.Popen[str]") -> dict[str, Any]:
    assert window.stdout
    return json.loads(window.stdout.readline())


def measure_launch(arguments: argparse.Namespace) -> None:
    root = os.environ["CARDTABLE_HOME"]
    times: dict[int, list[tuple[float, float]]] = {0: [], arguments.games: []}
    for count in times:
        use_folder(f"{root}/{count}")
        fill(count)
    for _ in range(RUNS + 1):
        for count, runs in times.items():
            use_folder(f"{root}/{count}")
            start, window = time.perf_counter(), open_window("launch")
            runs.append((1000 * next_report(window)["cpu"], 1000 * (time.perf_counter() - start)))
            kill(window)
    for count, runs in times.items():
        # The first run fills the caches and makes the save that the others reopen.
        print(f"launch with {count:,} games: {medians(runs[1:])}")


def measure_kills(arguments: argparse.Namespace) -> None:
    """Each launch must reopen on the last position shown, or on the one that was being saved."""
    chance, games = random.Random(1), ("tripeaks", "corona", "tower", "kolmonen")
    allowed: dict[str, list[object]] = {}
    lost = shown = while_saving = 0
    for number in range(arguments.kills + len(games)):
        game = games[number % len(games)]
        window = open_window("play", game)
        reports = [next_report(window)]
        if game in allowed and reports[0]["position"] not in allowed[game]:
            lost += 1
            print(f"LOST: {game} reopened on {reports[0]['position']}, not {allowed[game]}")
        reports += [next_report(window) for _ in range(chance.randrange(40))]
        time.sleep(chance.uniform(0, 0.1))
        reports += kill(window)
        last = max(index for index, report in enumerate(reports) if report["event"] == "shown")
        allowed[game] = [report["position"] for report in reports[last:]]
        lost += any(report["troubles"] for report in reports)
        shown += sum(report["event"] == "shown" for report in reports) - 1
        while_saving += reports[-1]["event"] == "saving"
    print(
        f"{arguments.kills} kills checked, {lost} lost a move or reported trouble;"
        f" {shown} positions shown; {while_saving} kills fell between saving and showing"
    )
    if lost:
        sys.exit(1)


PARTS = {
    "save": measure_saving,
    "replay": measure_replay,
    "dialog": measure_dialog,
    "launch": measure_launch,
    "kills": measure_kills,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=200)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as root:
        for part in arguments.parts or PARTS:
            use_folder(f"{root}/{part}")
            PARTS[part](arguments)


if __name__ == "__main__":
    main()
