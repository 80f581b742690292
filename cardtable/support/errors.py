"""Defines the errors that bad input and faulty games raise."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

T = TypeVar("T")


class Guard(Protocol):
    def __call__(self, call: Callable[[], T], fallback: T) -> T:
        """Return what a game's code answers, or the fallback if it fails."""


def unguarded(call: Callable[[], T], fallback: T) -> T:
    return call()


class InputError(Exception):
    """The input is bad. The message names the cause in words fit to show a player."""


class GameFault(Exception):
    """A game's code failed. Its message tells a player the plugin, the method and the cause."""

    def __init__(self, message: str, details: str = "", method: str = "") -> None:
        super().__init__(message)
        self.details = details
        """All that the plugin's author would want in a bug report."""
        self.method = method
        """The method that failed, or "" if it is not known."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place, such as a file's name, before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def excerpt(value: object, limit: int = 40) -> str:
    """Quote an untrusted value on one line, short enough for a message."""
    text = repr(value)
    return text if len(text) <= limit else text[:limit] + "…"
