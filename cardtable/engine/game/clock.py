"""Measures the time played, without the time that the computer spends asleep."""

import threading
import time

_BEAT_SECONDS = 2
_LONGEST_GAP_SECONDS = 15


class _WakingTime:
    """A monotonic time that stands still while this process does.

    `time.monotonic` runs on through sleep on Windows, and so does Windows' own count of waking time
    in modern standby. So a thread looks at the time every few seconds, and a long gap is left out.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: float | None = None
        self._slept = 0

    def now(self) -> float:
        with self._lock:
            now = time.monotonic()
            if self._last is None:
                threading.Thread(target=self._beat, name="clock", daemon=True).start()
            elif now - self._last > _LONGEST_GAP_SECONDS:
                self._slept += int(now - self._last)
            self._last = now
            return now - self._slept

    def _beat(self) -> None:
        never = threading.Event()
        while not never.wait(_BEAT_SECONDS):
            self.now()


_waking = _WakingTime()


class Clock:
    """Counts the seconds played, and can be stopped and started."""

    def __init__(self) -> None:
        self._banked = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else _waking.now() - self._since)

    @property
    def running(self) -> bool:
        return self._since is not None

    def set(self, seconds: float, running: bool = False) -> None:
        self._banked = seconds
        self._since = _waking.now() if running else None

    def run(self, running: bool) -> None:
        if running != self.running:
            self.set(self.seconds, running)


def format_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
