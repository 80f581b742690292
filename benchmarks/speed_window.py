"""The parts of `speed.py` that are measured inside the window's process."""

import gc
import itertools
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scratch import require_scratch_home

from cardtable.api import Move
from cardtable.engine.game.session import Session
from cardtable.search.analysis.autoplay import percentiles
from cardtable.ui.services import Services
from cardtable.ui.window.main_window import MainWindow

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CLOCKS = {"time": time.perf_counter, "CPU time": time.thread_time}


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def wait_for_hint(window: MainWindow) -> None:
    while window.parts.worker.busy:
        wait(0.05)


class Frames(QApplication):
    """A frame is the time spent on all events since the last frame, up to one that paints."""

    def __init__(self) -> None:
        self._frames: list[list[float]] = []
        self._busy = [0.0] * len(CLOCKS)
        self._inside = self._painted = False
        super().__init__()

    def notify(self, receiver: QObject, event: QEvent) -> bool:
        self._painted |= event.type() == QEvent.Type.Paint
        if self._inside:
            return super().notify(receiver, event)
        self._inside, starts = True, [clock() for clock in CLOCKS.values()]
        handled = super().notify(receiver, event)
        self._inside = False
        for index, clock in enumerate(CLOCKS.values()):
            self._busy[index] += 1000 * (clock() - starts[index])
        if self._painted:
            self._frames.append(self._busy)
            self._busy, self._painted = [0.0] * len(CLOCKS), False
        return handled

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        self._frames, self._busy = [], [0.0] * len(CLOCKS)
        yield
        print(f"Frames while {name}: {len(self._frames)}")
        for clock, times in zip(CLOCKS, zip(*self._frames, strict=True), strict=True):
            figures, slow = percentiles(list(times)), sum(each >= 8 for each in times)
            print(
                f"    {clock}: median {figures['median']:.1f} ms, 99% under {figures['p99']:.1f} "
                f"ms, longest {max(times):.1f} ms, {1 - slow / len(times):.1%} under 8 ms "
                f"(all but {slow})"
            )


def drag(window: MainWindow, seconds: float) -> None:
    """Carries a card in circles over the columns, a step every 8 ms."""
    view, handle = window.parts.page.view, window.windowHandle()
    state, arrangement = view.table.state, view.table.arrangement
    pile = next(
        (m.source for m in window.parts.client.session.legal_moves if m.source != "stock"), "t1"
    )
    start = view.mapTo(window, arrangement.rects[pile][len(state[pile]) - 1].center().toPoint())
    QTest.mousePress(handle, LEFT, NO_KEYS, start)
    timer = QTimer(interval=8)

    def move() -> None:
        angle = 3 * time.monotonic()
        QTest.mouseMove(
            handle, QPoint(int(960 + 800 * math.cos(angle)), int(480 + 250 * math.sin(angle)))
        )

    timer.timeout.connect(move)
    timer.start()
    wait(seconds)
    timer.stop()
    window.parts.page.cancel()
    QTest.mouseRelease(handle, LEFT, NO_KEYS, start)


def frames(window: MainWindow) -> None:
    game, meter = window.services.catalog.load("corona")(), QApplication.instance()
    window.parts.dealer.start(Session(game, 1))
    wait_for_hint(window)
    wait(1)
    with meter.of("dealing"):
        for deal in range(2, 12):
            QTimer.singleShot(0, lambda deal=deal: window.parts.dealer.start(Session(game, deal)))
            wait(1.5)
    with meter.of("dragging"):
        drag(window, 5)

    def search(*_: object) -> None:
        window.parts.supply.worker.ask(game, "find_deal", "easy", answered=search, failed=sys.exit)

    search()
    with meter.of("dragging during a search"):
        drag(window, 5)
    window.parts.supply.worker.shut_down()
    cards = sorted(game.pack(), key=lambda card: card.rank)
    almost_won = Session(game, cards=cards[35::-1] + cards[:35:-1])
    for _ in range(67):
        almost_won.play("stock-waste")
    window.parts.dealer.start(almost_won)
    wait(1)
    with meter.of("finishing and celebrating"):
        QTimer.singleShot(0, lambda: window.parts.run("draw"))
        while not window.parts.page.scene.effects.celebrating:
            wait(0.5)
        wait(8)


def gallery(window: MainWindow) -> None:
    """Open the gallery with an empty cache and with a full one, then choose a pack's game."""

    def report(what: str, act: Callable[[], object]) -> None:
        start, cpu = time.perf_counter(), time.process_time()
        act()
        window.repaint()
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
        print(f"{what}: {seconds:.2f} s, with {cpu:.2f} s of CPU time")
        wait(3)

    window.parts.dealer.start(Session(window.services.catalog.load("tripeaks")(), 1))
    wait_for_hint(window)
    for what in ("The gallery's first opening", "Its next, with every picture"):
        report(what, window.parts.show_gallery)
        window.parts.show_table()
    window.parts.show_gallery()
    report(
        "Installing a pack and dealing", lambda: window.parts.gallery.game_chosen.emit("klondike")
    )


def idle(window: MainWindow) -> None:
    window.parts.dealer.start(Session(window.services.catalog.load("corona")(), 1))
    window.parts.run("draw")
    wait_for_hint(window)
    wait(3)
    processes, seconds = [psutil.Process(), *psutil.Process().children()], 30
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    wait(seconds)
    used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
    print(f"CPU when idle with the clock running, worker included: {used / seconds:.2%}")


def growth(window: MainWindow) -> None:
    games, sizes = [game.id for game in window.services.catalog.games()], {}
    for deal in range(1, 501):
        if deal % 2:
            window.parts.dealer.resume(games[deal // 2 % len(games)])
        window.parts.run("new")
        window.parts.page.move_chosen.emit(window.parts.client.session.legal_moves[-1])
        wait(0.03)
        if deal in (50, 500):
            gc.collect()
            sizes[deal] = psutil.Process().memory_info().rss / 1e6
    print(
        f"Memory after 50 deals and game switches {sizes[50]:.0f} MB, "
        f"after 500 {sizes[500]:.0f} MB: {sizes[500] / sizes[50] - 1:+.1%}"
    )


def long_game(window: MainWindow) -> None:
    """Measure the window's CPU time for a move, early and late in a game that shows no new card."""
    game = window.services.catalog.load("corona")()
    for deal in itertools.count(1):
        session = Session(game, deal)
        while "stock-waste" in map(str, session.legal_moves):
            session.play("stock-waste")
        if to_and_fro := _to_and_fro(session):
            break
    window.services.preferences.safe_moves = False
    costs = {}
    for step in (200, 20_000):
        while session.cursor < step:
            session.play(next(to_and_fro))
        window.parts.dealer.start(session)
        wait_for_hint(window)
        times = []
        for _ in range(100):
            start = time.process_time()
            window.parts.page.move_chosen.emit(next(to_and_fro))
            window.parts.page.scene.catch_up()
            window.repaint()
            times.append(1000 * (time.process_time() - start))
            wait(0.02)
        assert session.cursor == step + 100
        costs[step] = statistics.fmean(times)
    early, late = costs.values()
    print(f"A move costs {early:.1f} ms at move 200, {late:.1f} ms at 20,000: {late / early:.2f}")


def _to_and_fro(session: Session) -> Iterator[Move] | None:
    game, state = session.game, session.state
    for move in session.legal_moves:
        there = game.play(state, move)
        for back in game.legal_moves(there):
            if game.play(there, back) == state:
                return itertools.cycle([move, back])
    return None


if __name__ == "__main__":
    require_scratch_home()
    application = Frames() if sys.argv[1] == "frames" else QApplication()
    application.setStyle("Fusion")
    main_window = MainWindow(Services())
    main_window.setGeometry(0, 0, 1920, 1080)
    main_window.show()
    gc.freeze()  # As the app does.
    parts = {part.__name__: part for part in (frames, gallery, idle, growth)} | {"long": long_game}
    parts[sys.argv[1]](main_window)
    main_window.close()
