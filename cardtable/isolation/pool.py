"""Spreads work over a pool of guarded processes."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, TypeVar

from cardtable.isolation.guard import watchdog
from cardtable.isolation.guard.child import Child, Ended

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_BATCHES = 10_000


def spread(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    """Map `work` over the items in `jobs` processes, and yield the results in order.

    Raise what `work` raised, or GameFault if a process had to be ended.
    """
    size = 1 + len(items) // _MOST_BATCHES
    batches = enumerate(items[start : start + size] for start in range(0, len(items), size))
    limits, news = replace(watchdog.LIMITS, patience=inf), threading.Event()
    busy: dict[Child, int] = {}
    done: dict[int, list[Result] | Exception] = {}

    def feed(child: Child) -> None:
        if batch := next(batches, None):
            busy[child] = batch[0]
            child.send((work, batch[1]))

    with ExitStack() as children:
        for _ in range(jobs):
            child = Child(f"{__name__}:serve", limits=limits, wake=news.set)
            feed(children.enter_context(closing(child)))
        turn = 0
        while busy:
            news.wait(watchdog.LOOK_SECONDS)
            news.clear()
            for child in list(busy):
                try:
                    results = child.poll()
                except Ended as ended:
                    raise ended.error from None
                if results is not None:
                    done[busy.pop(child)] = results
                    feed(child)
            while turn in done:
                results, turn = done.pop(turn), turn + 1
                if isinstance(results, Exception):
                    raise results
                yield from results


def serve(link: "Link") -> None:
    while True:
        work, items = link.wait(link.receive)
        try:
            link.send([work(item) for item in items])
        except Exception as error:
            link.send(error)
