"""Finds winnable and daily deals, and keeps a stock of them filled in the background."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from cardtable.api import Game, tr, trn
from cardtable.engine.game.options import options_of
from cardtable.search.analysis.daily_deals import Daily
from cardtable.search.analysis.deal_stock import DealStock
from cardtable.ui.widgets import tell
from cardtable.ui.worker_client import WorkerClient

_TIMEOUT_MILLISECONDS = 120_000
"""The background search for one deal ends after this, since a game may lack some grades."""


def _order(game: Game, grade: str | None) -> tuple[object, ...]:
    return type(game), *options_of(game).values(), grade


class Stocker(QObject):
    """Fills one stock at a time, in a worker of the lowest priority that ends when it is full."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = WorkerClient(self)
        self.order: tuple[object, ...] = ()
        self.taker: Callable[[int], None] | None = None
        """If set, this receives the next deal instead of the stock."""
        self._failed_orders: set[tuple[object, ...]] = set()
        self._timeout = QTimer(self, singleShot=True, interval=_TIMEOUT_MILLISECONDS)
        self._timeout.timeout.connect(self._give_up)

    def fill(self, game: Game, grade: str | None) -> None:
        order, stock = _order(game, grade), DealStock(game)
        if order == self.order and self.worker.busy:
            return
        if order in self._failed_orders or stock.is_full(grade):
            self.rest()
            return

        def found(number: int) -> None:
            taker, self.taker = self.taker, None
            if taker:
                taker(number)
            elif stock.add(grade, number):
                self.fill(game, grade)
            else:
                self._give_up()

        self.order, self.taker = order, None
        self._timeout.start()
        self.worker.ask(game, "stock_deal", grade, answered=found, failed=self._give_up)

    def rest(self) -> None:
        self.order, self.taker = (), None
        self._timeout.stop()
        self.worker.shut_down()

    def _give_up(self, details: str = "") -> None:
        self._failed_orders.add(self.order)
        self.rest()


class DealFinder(QObject):
    """Finds a deal behind a progress dialog. It calls `found` unless the player cancels."""

    ended = Signal()
    """A search has ended or been cancelled."""

    def __init__(self, window: QWidget, worker: WorkerClient) -> None:
        super().__init__(window)
        self.stocker = Stocker(self)
        self._window = window
        self._worker = worker

    def winnable(self, game: Game, grade: str | None, found: Callable[[int], None]) -> None:
        if number := DealStock(game).take(grade):
            found(number)
            return
        answered = self._search(game, "find_deal", grade, tr("Looking for a winnable deal…"), found)
        if self.stocker.order == _order(game, grade):
            # The background search has a head start, so it may answer first despite its priority.
            self.stocker.taker = answered

    def daily(self, game: Game, day: date, found: Callable[[Daily], None]) -> None:
        stock = DealStock(game)

        def keep(daily: Daily) -> None:
            stock.add_daily(day, daily)
            found(daily)

        if known := stock.daily(day):
            found(known)
        else:
            self._search(game, "find_daily", day, tr("Making sure that it can be won…"), keep)

    def _search(
        self, game: Game, task: str, argument: object, looking: str, found: Callable[[Any], None]
    ) -> Callable[[Any], None]:
        """Start a search with a progress dialog, and return the callback for its answer."""
        progress = QProgressDialog(looking, tr("Cancel"), 0, 0, self._window)
        progress.setWindowTitle("Card Table")
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Closing the dialog emits `canceled` too.
        progress.canceled.connect(self._end_search)
        progress.canceled.connect(progress.deleteLater)
        progress.canceled.connect(self.ended)

        def progressed(tried: int) -> None:
            progress.setLabelText(f"{looking}\n{trn('{n} deal tried', '{n} deals tried', tried)}")

        def finish(then: Callable[[Any], None], answer: object) -> None:
            progress.close()
            then(answer)

        answered = partial(finish, found)
        say = partial(tell, self._window, "Card Table", tr("No winnable deal could be found."))
        progress.show()
        self._worker.ask(
            *(game, task, argument),
            answered=answered,
            failed=partial(finish, say),
            progressed=progressed,
        )
        return answered

    def _end_search(self) -> None:
        self.stocker.taker = None
        self._worker.shut_down()
