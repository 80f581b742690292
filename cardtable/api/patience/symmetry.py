"""Finds what makes no difference to a game: the order of like piles, and cycling the stock."""

from itertools import product

from cardtable.api.patience.board import Board
from cardtable.api.patience.piles import Piles
from cardtable.api.patience.spec import Spec
from cardtable.api.state import State


class Symmetry:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._alike = {
            (stock, redeals): frozenset(
                piles
                for piles in board.groups
                if board.spec.alike(piles.group, stock_left=stock, redeals_left=redeals)
            )
            for stock, redeals in product((False, True), repeat=2)
        }
        self._always = self._alike[True, True] if len(set(self._alike.values())) == 1 else None

    def alike(self, state: State) -> frozenset[Piles]:
        """Return the groups whose piles can trade places in this position."""
        if self._always is not None:
            return self._always
        return self._alike[bool(state._piles.get("stock")), self._board.redeals_left(state)]


def cycles(spec: Spec) -> bool:
    """Return whether a player can go through the stock for ever and change nothing."""
    draw, waste = spec.draw, spec.of_kind("waste")
    return bool(
        draw
        and draw.redeals is None
        and not draw.redeal_draws
        and waste
        and not (waste[0].build or waste[0].holds or spec.of_kind("discard", "own"))
        and not any(g.collects or {"stock", "waste"} & set(g.refill) for g in spec.groups)
    )
