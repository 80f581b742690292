"""Supplies the numbers of new deals, and keeps winnable ones in stock if the player wants them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from cardtable.api import Game
from cardtable.engine.game.match import Match
from cardtable.ui.client.deal_finder import DealFinder
from cardtable.ui.client.faults import reporting
from cardtable.ui.preferences import Preferences
from cardtable.ui.worker_client import WorkerClient

ANY_GRADE = "any"

_DELAY_MILLISECONDS = 2000
"""Stocking up waits this long, so that the launch, the deal and its first hint come first."""


class Supply(QObject):
    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.worker = WorkerClient(self)
        self.finder = DealFinder(window, self.worker)
        self.finder.ended.connect(self.stock_up_as_usual)
        self._window, self._preferences = window, preferences
        self._game_at_table: Game | None = None
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._fill)

    def choose_deal(
        self, game: Game, match: Match | None, found: Callable[[int | None], None]
    ) -> None:
        """Find a deal of the grade that the player has chosen for this game."""
        self.find(game, self._preferences.winnable_grade(game), found)

    def find(self, game: Game, grade: str, found: Callable[[int | None], None]) -> None:
        """Call `found` with a winnable deal's number, or with None if any deal will do."""

        def deal(number: int | None) -> None:
            with reporting(self._window):
                found(number)
            self.stock_up(game, grade)

        if grade and game.seats() == 1:
            self.finder.winnable(game, None if grade == ANY_GRADE else grade, deal)
        else:
            deal(None)

    def follow(self, game: Game) -> None:
        """Take note of the game at the table, and stock up for it."""
        self._game_at_table = game
        self.stock_up_as_usual()

    def stock_up_as_usual(self) -> None:
        if game := self._game_at_table:
            self.stock_up(game, self._preferences.winnable_grade(game))

    def stock_up(self, game: Game, grade: str, milliseconds: int = _DELAY_MILLISECONDS) -> None:
        """Have such deals found in the background, in place of any others. "" wants none."""
        self._wanted = game, grade if game.seats() == 1 else ""
        self._delay.start(milliseconds)

    def _fill(self) -> None:
        game, grade = self._wanted
        if grade and self._window.isVisible():
            self.finder.stocker.fill(game, None if grade == ANY_GRADE else grade)
        else:
            self.finder.stocker.rest()
