"""Judges whether a guarded process hangs or eats memory.

Time counts while the process computes or sleeps. It hardly counts while the process waits for a
core, is stopped or compiles, and not at all while the machine is suspended.
"""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardtable.isolation.guard.messages import Loaded, Pulse
from cardtable.plugin_loading.plugin_faults import LOADING, Fault, FaultKind

if TYPE_CHECKING:
    import psutil

LOOK_SECONDS = 0.05
_LONGEST_GAP = 0.5
_EXCUSED_SHARE = 0.05
_BUSY_PERCENT = 90
_IDLE_SECONDS, _IDLE_CPU = 1, 0.05
"""A process that waits for a core gets more than this, unless twenty others want it too."""
_TELLS_SLEEP = sys.platform == "linux"


@dataclass(frozen=True)
class Limits:
    """The time limits are in seconds, for one call of a third-party method."""

    rule: float = 3
    search: float = 8
    """The limit for `hint` and `choose`, and for `solve` beyond the time that it was given."""
    solver_time: float = 0
    loading: float = 10
    patience: float = 90
    """The limit from one message to the next, which holds for the app's own games too."""
    megabytes: int = 1000
    """The app's own games get twice as much."""

    def of(self, method: str) -> float:
        """Return a method's time limit, or the longest search's if no method is named."""
        if method in ("solve", ""):
            return self.search + self.solver_time
        if method in ("hint", "choose"):
            return self.search
        return self.loading if method == LOADING else self.rule


LIMITS = Limits()


class Meter:
    """A meter reads a process's time and memory."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._process: psutil.Process | None = None
        self._cpu = 0.0
        self.restart()

    def restart(self) -> None:
        self._wall = time.monotonic()
        self._idle = self._idle_cpu = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._wall >= LOOK_SECONDS / 2

    def read(self) -> tuple[float, float]:
        """Return the seconds that count since the last reading, and the megabytes in use."""
        import psutil  # It is slow to import, and most launches watch no process.

        now = time.monotonic()
        passed, self._wall = min(now - self._wall, _LONGEST_GAP), now
        with suppress(psutil.Error):
            if self._process is None or self._process.pid != self.pid:
                self._process = psutil.Process(self.pid)
            before, self._cpu = self._cpu, sum(self._process.cpu_times()[:2])
            if _TELLS_SLEEP:
                could_run = self._process.status() == psutil.STATUS_SLEEPING
            elif self._has_idled(passed, self._cpu - before):
                could_run = self._process.status() != psutil.STATUS_STOPPED
            else:
                could_run = psutil.cpu_percent() < _BUSY_PERCENT  # It waits for no core.
            used = passed if could_run else max(self._cpu - before, passed * _EXCUSED_SHARE)
            return min(used, passed), self._process.memory_info().rss / 1e6
        return passed * _EXCUSED_SHARE, 0

    def _has_idled(self, passed: float, cpu: float) -> bool:
        self._idle, self._idle_cpu = self._idle + passed, self._idle_cpu + cpu
        if self._idle_cpu > _IDLE_CPU * max(1, self._idle / _IDLE_SECONDS):
            self._idle = self._idle_cpu = 0
        return self._idle >= _IDLE_SECONDS


class Watchdog:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.game: Loaded | None = None
        self.expect("")

    def expect(self, method: str) -> None:
        """Restart the clocks. If a method is named, all the time that follows is charged to it."""
        self._certain = method
        self._pulse = self._generator = Pulse(0, "", False, False)
        self._spent: dict[int, float] = {}
        self._since_pulse = self._unheard = 0.0

    def hear(self) -> None:
        if not self._certain:
            self._unheard = 0

    def feel(self, pulse: Pulse) -> None:
        if pulse.call and not pulse.compiling:
            # The time before a call was first seen may have been another's.
            spent = self._spent.get(pulse.call, -self._since_pulse) + self._since_pulse
            self._spent[pulse.call] = spent
        if pulse.resumes:
            self._generator = pulse
        lasting = (pulse.call, self._generator.call)
        self._spent = {call: self._spent[call] for call in lasting if call in self._spent}
        self._pulse, self._since_pulse = pulse, 0

    def judge(self, seconds: float, megabytes: float) -> Fault | None:
        limits, pulse = self.limits, self._pulse
        if pulse.compiling:
            seconds *= _EXCUSED_SHARE
        self._since_pulse += seconds
        self._unheard += seconds
        most = limits.megabytes * (2 if self.game and self.game.is_own else 1)
        if megabytes > most:
            return self.fault("memory", most)
        if self._certain:
            accounts = [(self._unheard, limits.of(self._certain))]
        else:
            accounts = [(self._unheard, limits.patience)]
            if self.game and not self.game.is_own:
                accounts.append((self._spent.get(pulse.call, 0), limits.of(pulse.method)))
                # Native code that holds the interpreter stops the pulse.
                accounts.append((self._since_pulse, limits.of("")))
        return next((self.fault("hang", limit) for spent, limit in accounts if spent > limit), None)

    def fault(self, kind: FaultKind, amount: float) -> Fault:
        """Return a fault, which names a method only if that is sure."""
        lasts = self._pulse.call in self._spent and self._spent[self._pulse.call] > 0
        method = self._certain or (self._pulse.method if lasts else "")
        return Fault(kind, f"{amount:.12g}", "", method, self.game.game if self.game else "")
