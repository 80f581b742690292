"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Its message names the cause in words fit to show a player."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place, such as a file's name, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def excerpt(value: object, limit: int = 40) -> str:
    """Somebody else's text, quoted, on one line and short enough for a message."""
    text = repr(value)
    return text if len(text) <= limit else text[:limit] + "…"
