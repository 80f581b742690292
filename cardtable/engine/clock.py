"""The time played."""

import time


class Clock:
    def __init__(self) -> None:
        self._banked = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else time.monotonic() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    def set(self, seconds: float, running: bool = False) -> None:
        self._banked = seconds
        self._since = time.monotonic() if running else None

    def run(self, running: bool) -> None:
        if running != self.running:
            self.set(self.seconds, running)


def format_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
