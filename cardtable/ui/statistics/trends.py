"""Results over time, as bars for the chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from PySide6.QtCore import QDate, QLocale

from cardtable.api import tr
from cardtable.storage.statistics.statistics import WinCount
from cardtable.ui.client.dates import full_date
from cardtable.ui.statistics.chart import Bar, Series
from cardtable.ui.statistics.names import number, percent, short_date, won_of

_FEWEST_DAYS = 7
_MOST_BARS = 52


@dataclass(frozen=True)
class Period:
    label: str
    name: str
    tally: WinCount

    @property
    def caption(self) -> str:
        if not self.tally.played:
            return tr("{period}: no games", period=self.name)
        return tr("{period}: won {share}", period=self.name, share=won_of(self.tally))


def periods(days: Mapping[date, WinCount]) -> list[Period]:
    """Group results by day, week, month or year: the shortest unit that gives few enough bars."""
    if not days:
        return []
    last = max(days)
    first = min(*days, date.fromordinal(max(1, last.toordinal() - _FEWEST_DAYS + 1)))
    unit = next((u for u in _UNITS if _index(last, u) - _index(first, u) < _MOST_BARS), "year")
    tallies: dict[int, WinCount] = {}
    for day, tally in days.items():
        so_far = tallies.get(_index(day, unit), WinCount(0, 0))
        tallies[_index(day, unit)] = WinCount(so_far.played + tally.played, so_far.won + tally.won)
    shown = range(_index(first, unit), _index(last, unit) + 1)[-_MOST_BARS:]
    return [Period(*_names(index, unit), tallies.get(index, WinCount(0, 0))) for index in shown]


def games_series(shown: Sequence[Period]) -> Series:
    bars = [Bar(p.label, p.tally.played, p.tally.won, p.caption) for p in shown]
    return Series(bars, number, (tr("Won"), tr("Lost")))


def played_series(shown: Sequence[Period]) -> Series:
    counts = ((period, period.tally.played) for period in shown)
    return Series([Bar(p.label, n, n, f"{p.name}: {number(n)}") for p, n in counts], number)


def rate_series(shown: Sequence[Period]) -> Series:
    bars = [Bar(p.label, 100 * bool(p.tally.played), 100 * p.tally.rate, p.caption) for p in shown]
    return Series(bars, lambda value: percent(value / 100), (tr("Won"), tr("Lost")))


def tournament_series(scores: Sequence[int]) -> Series:
    bars = [
        Bar(str(n), score, score, tr("Tournament {number}: {score}", number=n, score=number(score)))
        for n, score in list(enumerate(scores, 1))[-_MOST_BARS:]
    ]
    return Series(bars, number)


_UNITS = ("day", "week", "month")


def _index(day: date, unit: str) -> int:
    # The first day of the calendar is a Monday.
    ordinal = day.toordinal()
    months = day.year * 12 + day.month - 1
    return {"day": ordinal, "week": (ordinal - 1) // 7, "month": months, "year": day.year}[unit]


def _names(index: int, unit: str) -> tuple[str, str]:
    """Return a period's short label and its full name."""
    if unit == "year":
        return str(index), str(index)
    if unit == "month":
        year, month = divmod(index, 12)
        return f"{month + 1}/{year}", f"{QLocale().standaloneMonthName(month + 1)} {year}"
    start = date.fromordinal(index if unit == "day" else index * 7 + 1)
    day = QDate(start.year, start.month, start.day)
    full = full_date(day)
    return short_date(day), full if unit == "day" else tr("Week of {date}", date=full)
