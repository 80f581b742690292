"""How promising a position looks, as the work that its piles still hold. A card counts 1."""

from collections.abc import Callable
from itertools import pairwise

from cardtable.api.patience.blocks import Block, Cells, Stock, Waste
from cardtable.api.patience.board import Board
from cardtable.api.patience.memo import Pile, PileMemo
from cardtable.api.patience.tableau import Columns, Slots
from cardtable.api.state import State

W = {
    "down": 3,
    "deep": 0.3,
    "blocker": 0.6,
    "brk": 0.4,
    "filled": 1.0,
    "cell": 0.6,
    "stock": 0.5,
    "waste": 1.0,
    "cyc": 0,
    "draw": 0.6,
    "tall": 0.05,
    "slotdown": 0.3,
    "over": 0.0,
}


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
            return lambda cards: round(
                100 * sum(1 + W["slotdown"] * (not c.face_up) for c in cards)
            )
        each = 0.0
        if isinstance(block, Cells):
            each = 1 + W["cell"]
        elif board.cycles and isinstance(block, Stock | Waste):
            each = 1 + W["cyc"]
        elif isinstance(block, Stock):
            each = 1 + W["stock"] if board.homes else -W["draw"]
        elif isinstance(block, Waste) and board.homes:
            each = 1 + W["waste"]
        return (lambda cards: round(100 * each * len(cards))) if each else None


def _column(columns: Columns, cards: Pile) -> float:
    if not cards:
        return 0
    seen = [card for card in cards if card.face_up]
    down = len(cards) - len(seen)
    burden = len(cards) + down * (W["down"] + W["deep"] * down)
    if not columns.build:
        return burden + W["tall"] * len(cards) ** 2
    if columns.empty == "any":
        burden += W["filled"]
    burden += W["over"] * sum((13 - c.rank) ** 2 / 144 * sum(o.rank >= c.rank for o in seen[i + 1 :]) for i, c in enumerate(seen))
    lowest = 14
    for below, card in pairwise(seen):
        lowest = min(lowest, below.rank)
        burden += W["blocker"] * (card.rank > lowest) + W["brk"] * (
            not columns.build.fits(card, below)
        )
    return burden
