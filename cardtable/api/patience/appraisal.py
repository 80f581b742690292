"""Rates a position by the work that is left in its piles. A card to be played counts 1."""

from collections.abc import Callable
from itertools import pairwise

from cardtable.api.cards import Pile
from cardtable.api.patience.board import Board
from cardtable.api.patience.goals import progress
from cardtable.api.patience.piles import PileMemo
from cardtable.api.patience.spec import ANY_RANK, Group
from cardtable.api.patience.symmetry import cycles
from cardtable.api.state import State

# Each of these features of a pile adds this much to the work.
_FACE_DOWN = 3.0
_DEPTH_OF_FACE_DOWN = 0.3
_FACE_DOWN_IN_A_SLOT = 0.3
_OVER_A_LOWER_CARD = 0.6
_OUT_OF_SEQUENCE = 0.4
_FILLED_COLUMN = 1.0
_HEIGHT = 0.05
_IN_A_CELL = 0.6
_IN_THE_STOCK = 0.5
_IN_THE_WASTE = 1.0
_SPARE_DRAW = -0.6
_STRAY = 2.5


class Appraisal:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._arranged = [group for group in board.to_arrange if group.kind != "column"]
        self._groups = [
            (group.piles, PileMemo(_in_hundredths(burden)).__getitem__)
            for group in board.spec.groups
            if (burden := self._burden_of(group))
        ]

    def value(self, state: State) -> float:
        pile = state._piles.__getitem__
        total = 0
        for names, burden in self._groups:
            total -= sum(map(burden, map(pile, names)))
        for group in self._arranged:
            total += 100 * progress(group, state)
        return total / 100

    def _burden_of(self, group: Group) -> Callable[[Pile], float] | None:
        board = self._board
        if group.kind == "column":
            return _tangle if board.sorts_suits else lambda cards: _column(group, cards)
        if group.kind == "slot":
            return _slot
        if group.fit == "rooted":
            return lambda cards: _STRAY * bool(cards and cards[0].rank not in group.starts)
        each, must_go = 0.0, group.goal == "empty"
        if group.kind in ("stock", "waste") and cycles(board.spec):
            each = 1
        elif group.kind == "stock" and not board.sorts_suits:
            each = 1 + _IN_THE_STOCK if must_go else _SPARE_DRAW
        elif group.kind == "waste":
            each = must_go * (1 + _IN_THE_WASTE)
        elif group.kind in ("cell", "reserve", "own"):
            stacked = group.kind == "reserve" and group.holds != 1
            each = must_go * (1 + (_FACE_DOWN if stacked else _IN_A_CELL))
        return (lambda cards: each * len(cards)) if each else None


def _in_hundredths(burden: Callable[[Pile], float]) -> Callable[[Pile], int]:
    """Round a measure to whole hundredths, so that sums do not depend on their order."""
    return lambda cards: round(100 * burden(cards))


def _tangle(cards: Pile) -> float:
    """Return the work left in a column that is to be sorted into whole suits."""
    work = 4.0 if cards else 0
    for below, card in pairwise(cards):
        if not below.face_up:
            work += 4.5
        elif below.rank != card.rank + 1:
            work += 2
        elif below.suit != card.suit:
            work += 1
    return work


def _slot(cards: Pile) -> float:
    return sum(1 + _FACE_DOWN_IN_A_SLOT * (not card.face_up) for card in cards)


def _column(columns: Group, cards: Pile) -> float:
    if not cards:
        return 0
    seen = [card for card in cards if card.face_up]
    down = len(cards) - len(seen)
    burden = len(cards) + down * (_FACE_DOWN + _DEPTH_OF_FACE_DOWN * down)
    if not columns.build:
        return burden + _HEIGHT * len(cards) ** 2
    if columns.starts == ANY_RANK:
        burden += _FILLED_COLUMN
    lowest = 14
    for below, card in pairwise(seen):
        lowest = min(lowest, below.rank)
        burden += _OVER_A_LOWER_CARD * (card.rank > lowest)
        burden += _OUT_OF_SEQUENCE * (not columns.build.fits(card, below))
    return burden
