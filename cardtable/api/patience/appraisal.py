"""How promising a position looks, as the work that its piles still hold. A card counts 1."""

from collections.abc import Callable
from itertools import pairwise

from cardtable.api.patience.blocks import Block, Cells, Reserve, Stock, Waste
from cardtable.api.patience.board import Board
from cardtable.api.patience.memo import Pile, PileMemo
from cardtable.api.patience.tableau import Columns, Slots
from cardtable.api.state import State

# What each of these adds to the work.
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


class Appraisal:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._groups = [
            (block.piles, PileMemo(burden).__getitem__)
            for block in board.blocks
            if (burden := self._burden_of(block))
        ]

    def value(self, state: State) -> float:
        pile = state._piles.__getitem__
        total = 0
        for names, burden in self._groups:
            total -= sum(map(burden, map(pile, names)))
        return total / 100

    def _burden_of(self, block: Block) -> Callable[[Pile], int] | None:
        board = self._board
        if isinstance(block, Columns):
            return lambda cards: round(100 * _column(block, cards))
        if isinstance(block, Slots):
            return lambda cards: round(100 * _slot(cards))
        each = 0.0
        if isinstance(block, Cells):
            each = 1 + _IN_A_CELL
        elif isinstance(block, Reserve):
            each = 1 + _FACE_DOWN
        elif board.cycles and isinstance(block, Stock | Waste):
            each = 1
        elif isinstance(block, Stock):
            each = 1 + _IN_THE_STOCK if board.homes else _SPARE_DRAW
        elif isinstance(block, Waste) and board.homes:
            each = 1 + _IN_THE_WASTE
        return (lambda cards: round(100 * each * len(cards))) if each else None


def _slot(cards: Pile) -> float:
    return sum(1 + _FACE_DOWN_IN_A_SLOT * (not card.face_up) for card in cards)


def _column(columns: Columns, cards: Pile) -> float:
    if not cards:
        return 0
    seen = [card for card in cards if card.face_up]
    down = len(cards) - len(seen)
    burden = len(cards) + down * (_FACE_DOWN + _DEPTH_OF_FACE_DOWN * down)
    if not columns.build:
        return burden + _HEIGHT * len(cards) ** 2
    if columns.empty == "any":
        burden += _FILLED_COLUMN
    lowest = 14
    for below, card in pairwise(seen):
        lowest = min(lowest, below.rank)
        burden += _OVER_A_LOWER_CARD * (card.rank > lowest)
        burden += _OUT_OF_SEQUENCE * (not columns.build.fits(card, below))
    return burden
