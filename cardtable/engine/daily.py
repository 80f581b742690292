"""The deal of the day: its date, the numbers that it may have, and a streak of them."""

from collections.abc import Collection
from datetime import date, timedelta

from cardtable.api import tr
from cardtable.engine.deals import deal_of_the_day
from cardtable.engine.errors import InputError, excerpt

_NEXT_CANDIDATE = 10**8
_CANDIDATES = 1000


def today() -> date:
    """Return the player's local date. A date has the same deal everywhere."""
    return date.today()


def candidates(day: date) -> range:
    """The date's own number, and then the same digits after 1, 2, 3…: 20270131, 120270131."""
    return range(deal_of_the_day(day), _CANDIDATES * _NEXT_CANDIDATE, _NEXT_CANDIDATE)


def parse_day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        day = None
    if day is None or day.isoformat() != text.strip():
        raise InputError(tr("{given} is not a date such as 2027-01-31.", given=excerpt(text)))
    return day


def streaks(won: Collection[date], now: date) -> tuple[int, int]:
    """The days in a row up to now, and the most ever. Today breaks none until it is over."""
    runs: dict[date, int] = {}
    for day in sorted(day for day in won if date.min < day <= now):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    return runs.get(now) or runs.get(now - timedelta(1), 0), max(runs.values(), default=0)
