"""Records the help that a game was played with, which decides the kind of its win."""

from collections.abc import Iterable
from typing import Literal

Kind = Literal["unaided", "helped", "shown"]

AIDS = ("undo", "hint", "solver")
KINDS: tuple[Kind, ...] = ("unaided", "helped", "shown")


class Aids(set[str]):
    """The set of aids that were used, out of `undo`, `hint` and `solver`."""

    def __init__(self, names: Iterable[str] = (), only_advised: bool = False) -> None:
        super().__init__(names)
        self.only_advised = only_advised
        """The solver is known to have made no move. An older record does not tell."""

    @property
    def kind(self) -> Kind:
        if "solver" in self and not self.only_advised:
            return "shown"
        return "helped" if self else "unaided"

    def take(self, aid: str) -> None:
        """Record an aid.

        `solver` means that the solver only advised, and `shown` that it made a move.
        """
        self.join(Aids(["solver" if aid == "shown" else aid], only_advised=aid == "solver"))

    def join(self, other: "Aids") -> None:
        is_shown = "shown" in (self.kind, other.kind)
        self.update(other)
        self.only_advised = "solver" in self and not is_shown
