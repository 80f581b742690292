"""Time limits for the solver."""

import time
from collections.abc import Callable


def stop_after(seconds: float, clock: Callable[[], float] = time.monotonic) -> Callable[[], bool]:
    """True once the time is up. It counts from the first call, so that loading a search is free."""
    deadline: float | None = None

    def stop() -> bool:
        nonlocal deadline
        if deadline is None:
            deadline = clock() + seconds
        return clock() >= deadline

    return stop
