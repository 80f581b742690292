"""The lines that a search needs to try in a game that the blocks alone rule."""

from collections.abc import Iterator
from functools import lru_cache

from cardtable.api.cards import Card
from cardtable.api.moves import Move
from cardtable.api.patience.board import DRAW, REDEAL, Board, shared_move
from cardtable.api.patience.memo import Pile
from cardtable.api.patience.safety import Safety
from cardtable.api.state import State

Line = tuple[Move, ...]


class Branching:
    def __init__(self, board: Board, safety: Safety, single_pack: bool) -> None:
        self._board = board
        self._safety = safety
        columns = board.columns
        # Blake and Gent prove that splitting a run then only helps to send the card below home.
        self._splits_rarely = bool(
            single_pack
            and columns
            and columns.build
            and columns.runs == columns.build
            and (columns.build.direction, columns.build.wrap) == ("down", False)
            and columns.empty == "king"
            and not (columns.runs_need_room or board.cells or board.deals_rows)
            and safety.applies
        )

    def branches(self, state: State) -> list[tuple[Line, State]]:
        board = self._board
        moves = board.card_moves(state, one_space=not board.deals_rows)
        safe = self._safety.move(state, moves)
        if safe:
            return [((safe,), board.play(state, safe))]
        moves = [move for move in moves if not self._only_changes_place(state, move)]
        if self._splits_rarely:
            moves = [move for move in moves if not self._splits_in_vain(state, move)]
        if not board.cycles:
            moves += board.stock_moves(state)
        lines: list[tuple[Line, State]] = [((move,), board.play(state, move)) for move in moves]
        if board.cycles:
            lines += self._lines_through_stock(state)
        return lines

    def _only_changes_place(self, state: State, move: Move) -> bool:
        board, piles = self._board, state._piles
        return (
            not piles[move.target]
            and len(piles[move.source]) == move.count
            and board.block_of[move.source] is board.block_of[move.target]
            and not board.deals_rows
        )

    def _splits_in_vain(self, state: State, move: Move) -> bool:
        board = self._board
        source, cards = board.block_of[move.source], state[move.source]
        if source is not board.columns or move.target in board.homes or len(cards) == move.count:
            return False
        below = cards[-1 - move.count]
        if cards[-move.count] not in source._wants((below,)):
            return False
        return not any(below in board.block_of[home]._wants(state[home]) for home in board.homes)

    def _lines_through_stock(self, state: State) -> Iterator[tuple[Line, State]]:
        """Drawing can wait until a card is wanted, so draws come only with that card's move."""
        board = self._board
        assert board.stock
        stops = _stops(state["waste"], state["stock"], board.stock.draw)
        for card, target in board.matches(state, stops, one_space=True):
            move = shared_move("waste", target, 1)
            for draws, waste, stock in stops[card]:
                changes = {"waste": waste, "stock": stock, target: (*state[target], card)}
                yield (*draws, move), state.with_piles(changes)


@lru_cache(maxsize=1024)
def _stops(waste: Pile, stock: Pile, draw: int) -> dict[Card, list[tuple[Line, Pile, Pile]]]:
    """For each card that drawing brings to the top: the draws, and the two piles without it."""
    in_order = (*waste, *[card.up for card in reversed(stock)])
    turned_over = (*stock, *[card.down for card in reversed(waste)])
    stops: dict[Card, list[tuple[Line, Pile, Pile]]] = {}
    place, total = len(waste), len(in_order)
    draws: Line = ()
    passed = {place}
    for _ in range(2):
        while place < total:
            place, draws = min(total, place + draw), (*draws, DRAW)
            if place not in passed:
                passed.add(place)
                stop = (draws, in_order[: place - 1], turned_over[: total - place])
                stops.setdefault(in_order[place - 1], []).append(stop)
        place, draws = 0, (*draws, REDEAL)
    return stops
