"""The positions that a search has yet to expand, and the moves that led to them."""

from bisect import bisect_right, insort
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from cardtable.api import Move

COST_OF_IDLING = 0.7

T = TypeVar("T")
Trail: TypeAlias = "tuple[Trail, Sequence[Move]] | None"
"""The last few moves and the trail before them, which positions share."""


def moves_of(trail: Trail) -> list[Move]:
    backwards: list[Move] = []
    while trail:
        trail, line = trail
        backwards += reversed(line)
    return backwards[::-1]


class Worth(NamedTuple):
    """A position's value, and what the line to it is charged for steps that left that unchanged.

    Without the charge, shifting runs to and fro would crowd out every move that has a price.
    """

    value: float
    idling: float = 0

    def then(self, value: float) -> "Worth":
        return Worth(value, self.idling + COST_OF_IDLING * (value == self.value))


class Frontier(Generic[T]):
    """Gives the best position of each stage of the game in turn.

    A single queue would stay for ever among the variations of one good-looking dead end.
    """

    def __init__(self) -> None:
        self._queues: dict[int, list[tuple[float, int, T]]] = {}
        self._stages: list[int] = []
        self._stage = 0
        self._arrivals = count()
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def add(self, stage: int, promise: float, item: T) -> None:
        queue = self._queues.get(stage)
        if queue is None:
            queue = self._queues[stage] = []
            insort(self._stages, stage)
        heappush(queue, (-promise, next(self._arrivals), item))
        self._size += 1

    def pop(self) -> T:
        stages = self._stages
        index = bisect_right(stages, self._stage) % len(stages)
        stage = self._stage = stages[index]
        queue = self._queues[stage]
        item = heappop(queue)[2]
        if not queue:
            del self._queues[stage], stages[index]
        self._size -= 1
        return item

    def drop_worse_half(self) -> None:
        for queue in self._queues.values():
            queue.sort()
            del queue[(len(queue) + 1) // 2 :]
        self._size = sum(map(len, self._queues.values()))
