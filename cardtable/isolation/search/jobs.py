"""Defines the jobs that are sent to a search worker, and its replies."""

from dataclasses import dataclass
from typing import Any, Literal

from cardtable.api.options import OptionValue
from cardtable.isolation.search.view_changes import ViewChange
from cardtable.plugin_loading.origins import Edition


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
    """The task's arguments, pickled apart since reading them may need the plugin."""
    may_stand_in: bool = False
    """Whether a simpler search should answer a hint or a solution, rather than one compile."""
    without: frozenset[str] = frozenset()
    """The game's methods that are replaced by the host's defaults."""
    view: ViewChange | None = None
    """The first argument, if that is a view."""


@dataclass(frozen=True)
class Reply:
    number: int
    kind: Literal["answer", "progress", "uncompiled", "failure"]
    value: Any
