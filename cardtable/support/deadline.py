"""Sets time limits for the solver."""

import time
from collections.abc import Callable


def stop_after(seconds: float, clock: Callable[[], float] = time.monotonic) -> Callable[[], bool]:
    """Return a function that says whether the time is up.

    The time counts from its first call, so that loading a search is free.
    """
    deadline: float | None = None

    def stop() -> bool:
        nonlocal deadline
        if deadline is None:
            deadline = clock() + seconds
        return clock() >= deadline

    return stop
