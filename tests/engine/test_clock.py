import time
from datetime import UTC, datetime, timedelta
from queue import Queue
from types import SimpleNamespace

import pytest

from cardtable.engine.game import clock
from cardtable.engine.game.deals import today


def test_the_clock_counts_a_long_think_but_not_a_sleep(monkeypatch):
    now, looks = [100], Queue()

    def monotonic():
        looks.put(seconds := now[0])
        return seconds

    def let_pass(seconds):
        """Wait until the clock's own thread has seen the new time."""
        now[0] += seconds
        while looks.get(timeout=60) != now[0]:
            pass

    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=monotonic))
    monkeypatch.setattr(clock, "_BEAT_SECONDS", 0.001)
    played = clock.Clock()
    played.set(7, running=True)
    for _ in range(30):
        let_pass(2)
    let_pass(8 * 3600)
    let_pass(2)
    assert played.seconds == 69
    now[0] += 3600
    played.run(False)
    assert played.seconds == 69


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
@pytest.mark.parametrize("hours", [-12, 14])
def test_today_is_the_local_date(hours):
    """At any moment, one of these zones has another date than UTC."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", f"LOCAL{-hours:+}")
            time.tzset()
            before, found, after = datetime.now(UTC), today(), datetime.now(UTC)
    finally:
        time.tzset()
    assert found in {(moment + timedelta(hours=hours)).date() for moment in (before, after)}
