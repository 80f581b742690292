"""What counts as a hang, and what does not."""

import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from cardtable.isolation.guard.messages import Loaded, Pulse
from cardtable.isolation.guard.watchdog import Limits, Meter, Watchdog


def verdict(pulses, is_own=False):
    """After a tenth of a second for each pulse. None stands for one that did not come."""
    watchdog = Watchdog(Limits(rule=1, search=2))
    watchdog.game = Loaded("plugin", "game", is_own)
    for pulse in pulses:
        if pulse:
            watchdog.feel(pulse)
        if fault := watchdog.judge(0.1, 0):
            return fault.kind, fault.method
    return None


def in_call(call, method="play", resumes=False, compiling=False):
    return Pulse(call, method, resumes, compiling)


def test_one_long_call_is_a_hang_and_many_short_ones_are_not():
    assert verdict([in_call(1)] * 15) == ("hang", "play")
    assert verdict([in_call(1, "hint")] * 15) is None
    assert verdict([in_call(1 + n // 5) for n in range(200)]) is None


def test_a_generator_is_charged_across_other_calls():
    turns = [(in_call(1, "branches", resumes=True), in_call(n, "key")) for n in range(2, 20)]
    assert verdict([pulse for turn in turns for pulse in turn]) == ("hang", "branches")


def test_compiling_is_no_hang():
    assert verdict([in_call(1, "hint", compiling=True)] * 300 + [in_call(1, "hint")] * 5) is None


def test_silence_is_a_hang_in_a_strangers_game_alone():
    assert verdict([None] * 25) == ("hang", "")
    assert verdict([None] * 25, is_own=True) is None


@pytest.mark.skipif(sys.platform != "linux", reason="others do not say that a process sleeps")
def test_time_counts_asleep_but_hardly_while_stopped_or_suspended(monkeypatch):
    code = "import time; print(flush=True); time.sleep(60)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as sleeper:
        sleeper.stdout.readline()
        process, now = psutil.Process(sleeper.pid), [0.0]
        monkeypatch.setattr("cardtable.isolation.guard.watchdog.time.monotonic", lambda: now[0])
        meter = Meter(sleeper.pid)

        def counted(seconds, status):
            while process.status() != status:
                time.sleep(0.01)
            now[0] += seconds
            return meter.read()[0]

        try:
            assert counted(0.4, "sleeping") == pytest.approx(0.4)
            assert counted(3600, "sleeping") <= 0.5
            process.suspend()
            assert counted(0.4, "stopped") < 0.05
        finally:
            sleeper.kill()


@pytest.mark.parametrize(
    ("share", "status", "counts"),
    [(0.005, "running", (0.85, 1)), (0.1, "running", (0.09, 0.11)), (0, "stopped", (0, 0.06))],
    ids=["asleep", "starved", "stopped"],
)
def test_a_busy_system_that_does_not_tell_of_sleep(monkeypatch, share, status, counts):
    now = [0.0]
    process = SimpleNamespace(
        pid=1,
        cpu_times=lambda: (now[0] * share, 0),
        status=lambda: status,
        memory_info=lambda: SimpleNamespace(rss=0),
    )
    monkeypatch.setattr("cardtable.isolation.guard.watchdog._TELLS_SLEEP", False)
    monkeypatch.setattr("cardtable.isolation.guard.watchdog.time.monotonic", lambda: now[0])
    monkeypatch.setattr(psutil, "Process", lambda pid: process)
    monkeypatch.setattr(psutil, "cpu_percent", lambda: 100)
    meter, counted = Meter(1), 0
    for _ in range(100):
        now[0] += 0.1
        counted += meter.read()[0]
    assert counts[0] <= counted / now[0] <= counts[1]
