"""The blocks whose single cards lie side by side: rows with gaps, and a line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from cardtable.api.layout import Place
from cardtable.api.patience.base import Numbered
from cardtable.api.patience.build import Build, require_build, require_count
from cardtable.api.patience.spec import SUIT_SIZE, Drop, Group
from cardtable.api.state import State


@dataclass(frozen=True)
class Gaps(Numbered):
    """Rows of single cards `t1`, `t2`, ... A gap takes the card that follows the one to its left.

    The game is won when each row is in order, with its gap at the end.
    """

    _letters = "t"

    rows: int = 4
    _: KW_ONLY
    per_row: int = SUIT_SIZE
    base: int = 2
    """The rank that starts a row."""

    def __post_init__(self) -> None:
        require_count("The per_row of Gaps", self.per_row, 2)
        require_count("The base of Gaps", self.base, 1, 13)
        self._check(self.rows * self.per_row)

    def places(self) -> Iterable[Place]:
        return self._grid(self.rows * self.per_row)

    def _group(self) -> Group:
        return Group(
            kind="gap",
            piles=self.piles,
            width=self.per_row,
            build=Build("up", "same"),
            starts=(self.base,),
            fit="left",
            holds=1,
            goal="rows",
        )

    def _drops(self) -> Iterable[Drop]:
        return map(Drop, self.piles)


@dataclass(frozen=True)
class Line(Numbered):
    """Single cards `t1`, `t2`, ... A pile goes on an earlier one, and the line closes up.

    The game is won when one pile is left.
    """

    _letters = "t"

    count: int = 52
    build: Build = Build("match")  # noqa: RUF009
    _: KW_ONLY
    reach: Sequence[int] = (1, 3)
    """How many places back a pile may go."""
    per_row: int = SUIT_SIZE

    def __post_init__(self) -> None:
        self._check(self.count)
        require_build("The build of a Line", self.build)
        for distance in self.reach or [0]:
            require_count("Each reach of a Line", distance, 1)

    def places(self) -> Iterable[Place]:
        return self._lay_out(self.count, outline=False)

    def _follow(self, places: list[Place], state: State) -> list[Place]:
        return places if self.at else _close_up(places, state, self.per_row or self.count)

    def _group(self) -> Group:
        return Group(
            kind="line",
            piles=self.piles,
            width=self.per_row,
            gives="pile",
            build=self.build,
            sources=self.piles,
            reach=tuple(self.reach),
            goal="one",
        )

    def _drops(self) -> Iterable[Drop]:
        return map(Drop, self.piles)


def _close_up(line: list[Place], state: State, width: int) -> list[Place]:
    """Lay what is left of a line in fewer and shorter rows, so that its cards can be larger."""
    left = sum(bool(state[place.pile]) for place in line)
    # The rows shrink in a few steps, as cards that changed rows at each move are hard to follow.
    rows = next(rows for rows in range(2, len(line) + 2) if left <= rows * min(width, 2 * rows + 2))
    if rows * (2 * rows + 2) < len(line):
        width = min(width, 2 * rows + 2)
    head, across = line[0], line[1].x - line[0].x if min(width, len(line)) > 1 else 1
    return [
        replace(place, x=head.x + index % width * across, y=head.y + index // width)
        if index < rows * width
        else replace(place, off_table=True)
        for index, place in enumerate(line)
    ]
