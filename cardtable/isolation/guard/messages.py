"""What a guarded process tells its parent about itself, beside the answers of its task."""

from dataclasses import dataclass

PULSE_SECONDS = 0.1


@dataclass(frozen=True)
class Started:
    pid: int
    """On Windows, the process that was started may be a mere launcher of this one."""


@dataclass(frozen=True)
class Loaded:
    """The game at hand from now on."""

    plugin: str
    game: str
    is_own: bool


@dataclass(frozen=True)
class Calling:
    """All that happens from now on is this method's doing. "" ends that."""

    method: str


@dataclass(frozen=True)
class Pulse:
    """What the process was doing at one moment."""

    call: int
    """The same for as long as one call of a stranger's method lasts, and 0 outside any."""
    method: str
    resumes: bool
    """It is a generator, which may be at work again after other calls."""
    compiling: bool
