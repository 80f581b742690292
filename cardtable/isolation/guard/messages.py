"""Defines the messages in which a guarded process tells its parent what it is doing."""

from dataclasses import dataclass

PULSE_SECONDS = 0.1


@dataclass(frozen=True)
class Started:
    pid: int
    """On Windows, the process that was started may be a mere launcher of this one."""


@dataclass(frozen=True)
class Loaded:
    """The process runs this game from now on."""

    plugin: str
    game: str
    is_own: bool


@dataclass(frozen=True)
class Calling:
    """The process is in this method from now on, or in no known method if it is ""."""

    method: str


@dataclass(frozen=True)
class Pulse:
    """A pulse says what the process was doing at one moment."""

    call: int
    """A number that lasts as long as one call of a third-party method. It is 0 outside any."""
    method: str
    resumes: bool
    """Whether the call is a generator, which may be at work again after other calls."""
    compiling: bool
