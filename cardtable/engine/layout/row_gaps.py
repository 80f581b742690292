"""Tracks the rows in which a card that leaves makes a gap, while the others stay in place."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice

from cardtable.api import Move, Place, State
from cardtable.engine.game.session import Session, Step
from cardtable.engine.visibility.memory import ONLOOKER
from cardtable.engine.visibility.seat_view import lifted, seen_position

Slots = Mapping[str, tuple[int, ...]]
"""This maps a pile to the place in its row of each of its cards."""

_KEY = "slots"


def slots_in(position: State, pile: str) -> Sequence[int]:
    """Return where each card of a row lies, in a position that `RowGaps.marked` gave."""
    return dict(position.data.get(_KEY, ())).get(pile) or range(len(position.piles.get(pile, ())))


class RowGaps:
    """Derives the gaps from the moves, so that the rules need not keep them."""

    def __init__(self, session: Session, places: Iterable[Place]) -> None:
        self._session = session
        piles = session.opening.piles
        rows = [place.pile for place in places if place.keeps_gaps and place.pile in piles]
        self._first: Slots = {row: tuple(range(len(piles[row]))) for row in rows}
        self._later: list[tuple[Step, Slots]] = []

    def marked(self, position: State, step: int) -> State:
        """Add the gaps to a position that the move of this number led to or passed through."""
        if not self._first:
            return position
        slots = self._moved(step - 1, position) if step else self._first
        return position.with_data(**{_KEY: tuple(slots.items())})

    def _after(self, step: int) -> Slots:
        steps, later = self._session.steps, self._later
        while later and (len(later) > len(steps) or later[-1][0] is not steps[len(later) - 1]):
            later.pop()
        for index in range(len(later), step):
            later.append((steps[index], self._moved(index, steps[index].state)))
        return later[step - 1][1] if step else self._first

    def _moved(self, index: int, after: State) -> Slots:
        before, move = self._session.state_at(index), self._session.steps[index].move
        return {
            pile: _follow(slots, _left(before, move, pile), len(after.piles.get(pile, ())))
            for pile, slots in self._after(index).items()
        }


def _left(before: State, move: Move, pile: str) -> tuple[int, ...]:
    return lifted(before, seen_position(before, ONLOOKER), move) if move.source == pile else ()


def _follow(slots: tuple[int, ...], left: tuple[int, ...], size: int) -> tuple[int, ...]:
    if size < len(slots):
        slots = tuple(slot for position, slot in enumerate(slots) if position not in left)[:size]
    free = (slot for slot in count() if slot not in slots)
    return (*slots, *islice(free, size - len(slots)))
