"""The lines that a search needs to try in a game that the blocks alone rule."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from cardtable.api.cards import Card, Pile
from cardtable.api.moves import Move
from cardtable.api.patience.appraisal import Appraisal
from cardtable.api.patience.board import DRAW, REDEAL, Board, shared_move
from cardtable.api.patience.build import Build
from cardtable.api.patience.piles import Piles
from cardtable.api.patience.safety import Safety
from cardtable.api.patience.spec import Spec
from cardtable.api.patience.symmetry import Symmetry, cycles
from cardtable.api.state import State

Line = tuple[Move, ...]


class Branching:
    def __init__(
        self, board: Board, safety: Safety, appraisal: Appraisal, single_pack: bool
    ) -> None:
        self._board, self._safety, self._appraisal = board, safety, appraisal
        spec = board.spec
        self._symmetry, self._cycles = Symmetry(board), cycles(spec)
        self._splits_rarely = single_pack and safety.applies and splits_rarely(spec)
        refills = {pile for group in spec.groups for pile in group.refill}
        self._refills = refills | {"stock"} if spec.draw and refills else refills

    def branches(self, state: State) -> list[tuple[Line, State]]:
        board, alike = self._board, self._symmetry.alike(state)
        moves = board.card_moves(state, alike)
        # While spaces fill by themselves, the moment at which a card leaves may matter.
        if not any(map(state.top, self._refills)) and (safe := self._safety.move(state, moves)):
            return [((safe,), board.play(state, safe))]
        moves = [move for move in moves if not self._only_changes_place(state, move, alike)]
        if self._splits_rarely:
            moves = [move for move in moves if not self._splits_in_vain(state, move)]
        if not self._cycles:
            moves += board.stock_moves(state)
        lines: list[tuple[Line, State]] = [((move,), board.play(state, move)) for move in moves]
        if self._cycles:
            lines += self._lines_through_stock(state, alike)
        elif board.spec.deals_rows and state["stock"] and board.draw_waits(state):
            lines += self._line_to_a_deal(state)
        return lines

    def _only_changes_place(self, state: State, move: Move, alike: Collection[Piles]) -> bool:
        group_of, piles = self._board.group_of, state._piles
        return (
            not piles[move.target]
            and len(piles[move.source]) == move.count
            and group_of[move.source] is group_of[move.target]
            and group_of[move.source] in alike
        )

    def _splits_in_vain(self, state: State, move: Move) -> bool:
        board = self._board
        source, cards = board.group_of[move.source], state[move.source]
        if source.group.kind != "column" or move.target in board.homes or len(cards) == move.count:
            return False
        below = cards[-1 - move.count]
        if cards[-move.count] not in source.follow.get(below, ()):
            return False
        return not any(below in board.group_of[home].wants(state, home) for home in board.homes)

    def _lines_through_stock(
        self, state: State, alike: Collection[Piles]
    ) -> Iterator[tuple[Line, State]]:
        """Yield lines that draw to a card and play it, as drawing can wait until then."""
        board = self._board
        assert board.spec.draw
        stops = _stops(state["waste"], state["stock"], board.spec.draw.count)
        for card, target, barred in board.matches(state, stops, alike):
            move = shared_move("waste", target, 1)
            for draws, waste, stock in () if "waste" in barred else stops[card]:
                changes = {"waste": waste, "stock": stock, target: (*state[target], card)}
                yield (*draws, move), state.with_piles(changes)

    def _line_to_a_deal(self, state: State) -> Iterator[tuple[Line, State]]:
        """Yield a line that fills the columns and deals, as the filling alone looks bad."""
        board, line = self._board, list[Move]()
        assert board.spec.draw
        onto = board.spec.draw.onto
        while board.draw_waits(state):
            space = next(pile for pile in onto if not state[pile])
            fills = {
                move: board.play(state, move)
                for move in board.card_moves(state)
                if move.target == space and move.count < len(state[move.source])
            }
            if not fills or len(line) == len(onto):
                return
            line.append(max(fills, key=lambda move: self._appraisal.value(fills[move])))
            state = fills[line[-1]]
        deal = shared_move("stock", onto[0])
        if state["stock"]:
            yield (*line, deal), board.play(state, deal)


def splits_rarely(spec: Spec) -> bool:
    """Return whether splitting a run only helps to send the card under it to a foundation.

    Blake and Gent prove that for games of this kind.
    """
    columns = spec.of_kind("column")
    if len(columns) != 1 or spec.of_kind("cell") or spec.deals_rows or spec.gather:
        return False
    column, build = columns[0], columns[0].build
    return bool(
        build
        and column.runs == build == Build("down", build.suit, build.wrap)
        # A run that went all the way round could hold a card that it fits on.
        and (column.ends_at_base or not build.wrap)
        and build.suit != "other"
        and (column.takes, column.room) == ("run", None)
        and set(column.piles) <= set(column.sources) == set(column.space_sources)
        and (refills_early(spec) or not any(group.refill for group in spec.groups))
    )


def refills_early(spec: Spec) -> bool:
    """Return whether spaces fill from one reserve alone, whose card loses no move that way."""
    columns, reserves = spec.of_kind("column"), spec.of_kind("reserve")
    if len(columns) != 1 or len(reserves) != 1 or spec.deals_rows or spec.gather:
        return False
    (column,), (reserve,) = columns, reserves
    return (
        [group.refill for group in spec.groups if group.refill] == [column.refill]
        and column.refill == reserve.piles[:1] == reserve.piles
        and reserve.goal == "empty"
        and all(
            set(column.piles) <= set(sources)
            for group in spec.groups
            for sources in (group.sources, () if group is column else group.space_sources)
            if reserve.piles[0] in sources
        )
    )


@lru_cache(maxsize=1024)
def _stops(waste: Pile, stock: Pile, draw: int) -> dict[Card, list[tuple[Line, Pile, Pile]]]:
    """Map each card that drawing can reach to the draws, and the waste and stock without it."""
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
