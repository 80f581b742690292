"""Estimate the chance of winning after each move, from what the player has seen."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple
from zlib import crc32

from cardtable.search.patience.compiled.effort import TO_THE_END, effort_for
from cardtable.search.patience.compiled.engine import Engine
from cardtable.search.patience.compiled.kernel import tasks
from cardtable.search.patience.compiled.machine.layout import EVERY_MOVE, MOST_LEADS, UNSEEN
from cardtable.search.patience.compiled.solver import find_win

FEWEST_SAMPLES, MOST_SAMPLES = 8, 400
_Z_95 = 1.96


class Prospect(NamedTuple):
    chance: float | None
    """The chance of winning, or None where every card is in sight and the solver could not tell."""
    value: int
    """A value that tells apart lines with the same chance."""
    line: Sequence[int]
    wins: Sequence[int] = ()
    """Whether the line won on each sample. There are none where every card is in sight."""

    @property
    def samples(self) -> int:
        return len(self.wins)

    def margin_against(self, other: "Prospect") -> float:
        """Return the 95% margin of the difference between two chances from the same samples.

        Only a sample that one line wins and the other loses adds to it, as in McNemar's test.
        """
        differing = sum(one != two for one, two in zip(self.wins, other.wins, strict=True))
        return _Z_95 * sqrt(differing + 1) / self.samples if self.wins else 0.0


def every_move(engine: Engine, position: bytes) -> list[int]:
    """Return the legal moves, leaving out those that are mirror images of another."""
    engine.set_up(effort_for(engine).settings._replace(cuts=EVERY_MOVE))
    engine.place(position)
    moves = engine.m.array(engine.m.moves)[: engine.run(tasks.LIST)].tolist()
    return [move for move in moves if engine.run(tasks.PLAY, move)]


def prospects(
    engine: Engine, position: bytes, lines: Sequence[Sequence[int]], work: int
) -> list[Prospect]:
    """Return each line's prospect, for about `work` positions in all."""
    engine.weigh(engine.tuning)
    if engine.may_shuffle(position) or max(position[position[0] :]) >= UNSEEN:
        return _by_playouts(engine, position, lines, work)
    return list(_by_solving(engine, position, lines, work // len(lines)))


def _by_playouts(
    engine: Engine, position: bytes, lines: Sequence[Sequence[int]], work: int
) -> list[Prospect]:
    effort, until, done = effort_for(engine), engine.m.made + work, 0
    engine.set_up(effort.for_playouts(crc32(position)))
    engine.place(position)
    values = [0] * len(lines)
    wins: list[list[int]] = [[] for _ in lines]
    while done < FEWEST_SAMPLES or (done < MOST_SAMPLES and engine.m.made < until):
        samples = range(done, done + 1)
        for first in range(0, len(lines), MOST_LEADS):
            some = lines[first : first + MOST_LEADS]
            totals = engine.try_lines(some, samples, TO_THE_END, effort.step_work)
            for index, (value, won) in enumerate(zip(*totals, strict=True), first):
                values[index] += value
                wins[index].append(won)
        done = samples.stop
    each = zip(wins, values, lines, strict=True)
    return [Prospect(sum(won) / done, value, line, won) for won, value, line in each]


def _by_solving(
    engine: Engine, position: bytes, lines: Sequence[Sequence[int]], work: int
) -> Iterator[Prospect]:
    for line in lines:
        after = position
        for move in line:
            after = engine.after(after, move)
        value = engine.value(after)
        if engine.is_won(after):
            yield Prospect(1, 0, line)
            continue
        found = find_win(engine, True, lambda made: made >= work)
        if found.verdict == "winnable":
            yield Prospect(1, -len(found.line), [*line, *found.line])
        else:
            yield Prospect(None if found.verdict == "unknown" else 0, value, line)
