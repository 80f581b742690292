"""A game's blocks taken together, and the moves that they allow."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from typing import TypeVar

from cardtable.api.cards import Card
from cardtable.api.moves import Move
from cardtable.api.patience.blocks import Block, Cells, Foundations, Stock, Waste
from cardtable.api.patience.build import ALL_FACES
from cardtable.api.patience.tableau import Columns
from cardtable.api.state import State

B = TypeVar("B", bound=Block)

shared_move = cache(Move)
DRAW = Move("stock", "waste")
REDEAL = Move("waste", "stock")
_DEAL_ROW = Move("stock", "t1")


class Board:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        self.block_of = {pile: block for block in self.blocks for pile in block.piles}
        if len(self.block_of) < sum(len(block.piles) for block in self.blocks):
            raise ValueError("two blocks have a pile of the same name")
        self.stock = self._find(Stock)
        self.waste = self._find(Waste)
        self.foundations = self._find(Foundations)
        self.columns = self._find(Columns)
        self.cells = self._find(Cells)
        if self.stock and not (self.waste or self.columns):
            raise ValueError("a Stock needs a Waste or Columns to deal to")
        self.homes = frozenset(self.foundations.piles if self.foundations else ())
        kept = self.homes or ("stock", "waste")
        self.to_clear = tuple(pile for pile in self.block_of if pile not in kept)
        self.deals_rows = bool(self.stock and self.columns and not self.waste)
        self.cycles = bool(
            self.stock and self.stock.redeals is None and self.waste and not self.waste.build
        )
        """Whether a player can go through the stock for ever and change nothing."""
        best_first = (self.foundations, self.waste, self.columns, self.cells)
        self._takers = tuple(block for block in best_first if block)
        targets = [pile for block in self._takers for pile in block.piles]
        if self.columns and not self.columns.build:
            targets = [pile for pile in targets if pile not in self.columns.piles]
        self.only_target = targets[0] if len(targets) == 1 else ""

    def _find(self, kind: type[B]) -> B | None:
        return next((block for block in self.blocks if isinstance(block, kind)), None)

    def card_moves(self, state: State, one_space: bool = False) -> list[Move]:
        """The moves of cards in play, best first. See `matches` for `one_space`."""
        offers: dict[Card, list[tuple[str, int]]] = {}
        for block in self.blocks:
            for card, source, count in block._offers(state):
                if card in offers:
                    offers[card].append((source, count))
                else:
                    offers[card] = [(source, count)]
        homes = self.homes
        return [
            shared_move(source, target, count)
            for card, target in self.matches(state, offers, one_space)
            for source, count in offers[card]
            if source != target
            and (count == 1 or count <= self.longest_run(state, target))
            and not (target in homes and source in homes)
        ]

    def matches(
        self, state: State, cards: Collection[Card], one_space: bool
    ) -> list[tuple[Card, str]]:
        """Each of the cards with each pile that takes it, or only a block's first empty one."""
        piles = state._piles
        found, in_spaces = [], []
        for block in self._takers:
            wants, had_space = block._wants, False
            for pile in block.piles:
                if held := piles[pile]:
                    for card in wants(held):
                        if card in cards:
                            found.append((card, pile))
                elif not had_space:
                    had_space, wanted = one_space, wants(held)
                    if wanted is ALL_FACES:
                        in_spaces += [(card, pile) for card in cards if card.face_up]
                    else:
                        into = found if block is self.foundations else in_spaces
                        into += [(card, pile) for card in wanted if card in cards]
        return found + in_spaces

    def longest_run(self, state: State, target: str) -> float:
        """How many cards may go to a pile at once."""
        columns, piles = self.columns, state._piles
        if columns is None or self.block_of[target] is not columns:
            return 1
        if not columns.runs_need_room:
            return float("inf")
        room = 1 + sum([not piles[cell] for cell in self.cells.piles]) if self.cells else 1
        if columns.empty != "any":
            return room
        return room << sum([not piles[pile] and pile != target for pile in columns.piles])

    def stock_moves(self, state: State) -> list[Move]:
        if not self.stock:
            return []
        if state["stock"]:
            return [_DEAL_ROW if self.deals_rows else DRAW]
        may_redeal = self.stock.redeals is None or state.data.get("redeals")
        return [REDEAL] if may_redeal and self.waste and state["waste"] else []

    def play(self, state: State, move: Move) -> State:
        source, target = move.source, move.target
        if source == "stock" and self.stock:
            if self.deals_rows and self.columns:
                for column in self.columns.piles:
                    state = state.draw("stock", column)
                return state
            return state.draw("stock", target, self.stock.draw)
        if target == "stock" and self.stock:
            if self.stock.redeals:
                state = state.with_data(redeals=state.data["redeals"] - 1)
            turned = [card.down for card in reversed(state["waste"])]
            return state.with_piles({"stock": turned, "waste": ()})
        state = state.move(source, target, move.count)
        block = self.block_of.get(source)
        return block._settle(state, source) if block else state
