"""What a pile is, and who sees it."""

import re
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Literal, final, get_args

Kind = Literal[
    "other", "stock", "waste", "foundation", "column", "cell", "reserve", "hand", "plate"
]


@final
@dataclass(frozen=True, slots=True)
class Role:
    """What a pile is and who sees it, such as `Role("stock")` or `Role("hand", 2)`.

    A `plate` is the place of a seat's name.
    """

    kind: Kind = "other"
    seat: int | None = None
    """Whose it is."""
    _: KW_ONLY
    seen_by: tuple[int, ...] | None = None
    """The seats that see its face-up cards. By default all do, but for another seat's hand."""

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise ValueError(f"A Role is one of {', '.join(get_args(Kind))}, not {self.kind!r}")
        if self.kind in ("hand", "plate") and self.seat is None:
            raise ValueError(f'A {self.kind} needs its seat: Role("{self.kind}", 1)')
        if self.seen_by is not None:
            object.__setattr__(self, "seen_by", tuple(self.seen_by))

    def shows_to(self, seat: int) -> bool:
        if self.seen_by is not None:
            return seat in self.seen_by
        return self.kind != "hand" or seat == self.seat


_NAMED: dict[str, Kind] = {"stock": "stock", "waste": "waste", "reserve": "reserve"}
_NUMBERED: dict[str, Kind] = {"f": "foundation", "t": "column", "c": "cell", "r": "reserve"}
_SEATED: dict[str, Kind] = {"hand": "hand", "seat": "plate"}


@lru_cache(maxsize=4096)
def role_by_name(pile: str) -> Role:
    """Return the role of a pile that declares none."""
    numbered = re.fullmatch(r"([a-z]+)([0-9]+)", pile)
    if not numbered:
        return Role(_NAMED.get(pile, "other"))
    if numbered[1] in _SEATED:
        return Role(_SEATED[numbered[1]], int(numbered[2]))
    return Role(_NUMBERED.get(numbered[1], "other"))
