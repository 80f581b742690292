"""Picks and checks deal numbers, and works out the daily deal's dates and streaks."""

import hashlib
import os
from collections.abc import Collection
from datetime import date, timedelta

from cardtable.api import Game, tr
from cardtable.support.errors import InputError, excerpt

MAX_DEAL = 2**53 - 1
_NEXT_CANDIDATE = 10**8
_CANDIDATES = 1000


def random_deal_number() -> int:
    # It takes twice the bytes needed, so that the remainder favours no number.
    return int.from_bytes(os.urandom(16)) % MAX_DEAL + 1


def deal_within(game: Game, number: int) -> int:
    """Fold a number into the game's range, which ends at its `highest_deal`."""
    return (number - 1) % (game.highest_deal or MAX_DEAL) + 1


def deal_in_match(first: int, number: int) -> int:
    """Derive a later deal's number from the first, so that a match can be repeated."""
    return int.from_bytes(hashlib.sha256(f"{first} {number}".encode()).digest()) % MAX_DEAL + 1


def check_deal_number(number: object) -> int:
    if type(number) is not int or not 1 <= number <= MAX_DEAL:
        raise InputError(
            tr(
                "A deal is a whole number from 1 to {most}, not {given}.",
                most=MAX_DEAL,
                given=excerpt(number),
            )
        )
    return number


def parse_deal_number(text: str) -> int:
    digits = text.strip()
    is_number = digits.isascii() and digits.isdigit() and len(digits) < 30
    return check_deal_number(int(digits) if is_number else text)


def today() -> date:
    """Return the player's local date. A date has the same deal everywhere."""
    return date.today()


def deal_of_the_day(day: date) -> int:
    """Return the date's digits, such as 20270131. Neighbouring numbers give unrelated deals."""
    return day.year * 10_000 + day.month * 100 + day.day


def candidates(day: date) -> range:
    """Return the numbers to try for a day's deal: 20270131, 120270131, 220270131 and so on."""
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
    """Return the current and the longest run of days won. Today ends no run until it is over."""
    runs: dict[date, int] = {}
    for day in sorted(day for day in won if date.min < day <= now):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    return runs.get(now) or runs.get(now - timedelta(1), 0), max(runs.values(), default=0)
