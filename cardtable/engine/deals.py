"""Deal numbers."""

import os
from datetime import date

from cardtable.api import tr
from cardtable.engine.errors import InputError, excerpt

MAX_DEAL = 2**53 - 1
# Random deals are short enough to read out to a friend.
_RANDOM_DEALS = 999_999_999


def random_deal_number() -> int:
    return int.from_bytes(os.urandom(8)) % _RANDOM_DEALS + 1


def deal_of_the_day(day: date) -> int:
    """The date's own digits: 20270131. Neighbouring numbers give unrelated deals."""
    return day.year * 10_000 + day.month * 100 + day.day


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
