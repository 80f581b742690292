"""Has a worker go through a played patience, and holds what it has found so far."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from cardtable.engine.game.session import Session
from cardtable.search.analysis.mistakes import Chance, Mistake
from cardtable.search.analysis.turning_point import TurningPoint
from cardtable.ui.worker_client import WorkerClient

MOST_MARKS = 3
_STRIDE = 8

_Question = tuple[str, tuple[object, ...], Callable[[Any], object]]
"""A task, its arguments, and what takes the answer."""


class ReviewAnalysis(QObject):
    """Finds the win chances, coarsely at first, and then checks the moves, steepest fall first."""

    progressed = Signal()

    def __init__(self, played: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = WorkerClient(self)
        self.last = played.cursor
        self.is_won = played.status == "won"
        self.chances: dict[int, Chance | None] = {}
        """The chance of winning, by the number of moves made."""
        self.mistakes: dict[int, Mistake | None] = {}
        self.point: TurningPoint | None = None
        self.is_done = self.has_failed = False
        self._session = played.twin()
        self._decisions = [at for at, step in enumerate(self._session.steps) if not step.follows]
        self._questions = self._plan()

    @property
    def share_done(self) -> float:
        return (len(self.chances) + len(self.mistakes)) / (self.last + len(self._decisions) + 2)

    @property
    def needless_draws(self) -> list[int]:
        return sorted(at for at, found in self.mistakes.items() if found and found.is_needless_draw)

    @property
    def marks(self) -> dict[int, Mistake]:
        """Return the costliest moves, the worst first. Needless draws come after clear mistakes."""
        faults = [
            (not found.is_mistake, -found.odds.cost if found.odds else 0, at, found)
            for at, found in self.mistakes.items()
            if found and (found.is_mistake or (found.is_needless_draw and not self.is_won))
        ]
        return {at: found for *_, at, found in sorted(faults)[:MOST_MARKS]}

    def go_on(self) -> None:
        if question := next(self._questions, None):
            task, arguments, keep = question
            answered = partial(self._answered, keep)
            self.worker.ask(
                self._session.game, task, *arguments, answered=answered, failed=self._failed
            )
        self.is_done = question is None
        self.progressed.emit()

    def _plan(self) -> Iterator[_Question]:
        session = self._session
        for at in sorted(range(self.last + 1), key=lambda at: at % _STRIDE > 0 and at < self.last):
            session.seek(at)
            yield "chance", (session.view(),), partial(self.chances.__setitem__, at)
        for at in sorted(self._decisions, key=self._change_in_chance):
            session.seek(at)
            arguments = (session.view(), session.steps[at].move)
            yield "lesson", arguments, partial(self.mistakes.__setitem__, at)
        if not self.is_won:
            states = [session.state_at(at) for at in range(self.last + 1)]
            yield "turning_point", (states,), partial(setattr, self, "point")

    def _change_in_chance(self, at: int) -> float:
        before, after = self.chances[at], self.chances[at + 1]
        return after.share - before.share if before and after else 0

    def _answered(self, keep: Callable[[Any], object], answer: object) -> None:
        keep(answer)
        self.go_on()

    def _failed(self, details: str) -> None:
        self.is_done = self.has_failed = True
        self.progressed.emit()
