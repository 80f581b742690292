"""What the window says to the processes that run games for it, and what a worker replies."""

from dataclasses import dataclass
from typing import Any, Literal

from cardtable.api.options import OptionValue
from cardtable.isolation.search.view_changes import ViewChange
from cardtable.loading.origins import Edition


@dataclass(frozen=True)
class Job:
    """A new job supersedes the one before it. The task `rest` only does that."""

    number: int
    task: str
    edition: Edition | None = None
    game_id: str = ""
    options: dict[str, OptionValue] | None = None
    language: str = "en"
    arguments: bytes = b""
    """Pickled, as in a `Call`."""
    may_stand_in: bool = False
    """Whether a simpler search should answer a hint or a solution, rather than one compile."""
    without: frozenset[str] = frozenset()
    """The game's methods for which the host's stand in."""
    view: ViewChange | None = None
    """The first argument, if that is a view."""


@dataclass(frozen=True)
class Reply:
    number: int
    kind: Literal["answer", "progress", "uncompiled", "failure"]
    value: Any
