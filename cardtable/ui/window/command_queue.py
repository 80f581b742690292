"""Keeps commands in the order that they were given, while one of them waits for a search."""

from collections import deque
from collections.abc import Callable

MAX_WAITING = 5000


class CommandQueue:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Callable[[], object], Callable[[], bool]]] = deque()
        self._running = False

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, command: Callable[[], object], ready: Callable[[], bool] = lambda: True) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append((command, ready))
        self.run()

    def run(self) -> None:
        """Carry out commands until one is not ready."""
        if self._running:
            return
        self._running = True
        try:
            while self._waiting and self._waiting[0][1]():
                self._waiting.popleft()[0]()
        finally:
            self._running = False

    def clear(self) -> None:
        self._waiting.clear()
