"""A game whose rules and layout follow from its blocks."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import ClassVar

from cardtable.api.cards import Card, make_pack
from cardtable.api.game import Game
from cardtable.api.layout import Place
from cardtable.api.moves import Move
from cardtable.api.patience.blocks import Block, Cells, Columns, Foundations, Stock, Waste
from cardtable.api.state import State
from cardtable.api.text import tr

_move = cache(Move)
_DRAW = Move("stock", "waste")
_REDEAL = Move("waste", "stock")


class Patience(Game):
    """Write `blocks`, and override whatever else is special.

    With foundations, the goal is to get every card there, and each one there scores a point.
    Without, it is to clear all but the stock and the waste.
    """

    packs: ClassVar[int] = 1

    @abstractmethod
    def blocks(self) -> Iterable[Block]:
        """The groups of piles, in dealing order. The stock is always dealt last."""

    @cached_property
    def _blocks(self) -> tuple[Block, ...]:
        return tuple(self.blocks())

    @cached_property
    def _block_of(self) -> dict[str, Block]:
        return {pile: block for block in self._blocks for pile in block.piles}

    @cached_property
    def _stock(self) -> Stock | None:
        return next((block for block in self._blocks if isinstance(block, Stock)), None)

    def _piles_of(self, *kinds: type[Block]) -> tuple[str, ...]:
        return tuple(
            pile
            for kind in kinds
            for pile, block in self._block_of.items()
            if isinstance(block, kind)
        )

    @cached_property
    def _foundations(self) -> tuple[str, ...]:
        return self._piles_of(Foundations)

    @cached_property
    def _targets(self) -> tuple[tuple[str, Block, bool], ...]:
        """The piles that take cards, best first, and whether each takes runs."""
        piles = self._piles_of(Foundations, Waste, Columns, Cells)
        return tuple((p, self._block_of[p], isinstance(self._block_of[p], Columns)) for p in piles)

    @cached_property
    def _to_clear(self) -> tuple[str, ...]:
        kept = self._foundations or ("stock", "waste")
        return tuple(pile for pile in self._block_of if pile not in kept)

    def pack(self) -> Sequence[Card]:
        return make_pack(self.packs)

    def deal(self, cards: Sequence[Card]) -> State:
        left = iter(cards)
        piles: dict[str, list[Card]] = {}
        for block in sorted(self._blocks, key=lambda block: isinstance(block, Stock)):
            piles |= block._deal(left)
        if self._stock and self._stock.redeals:
            return State(piles, redeals=self._stock.redeals)
        return State(piles)

    def moves(self, state: State) -> Iterable[Move]:
        offers: dict[Card, list[tuple[str, int]]] = {}
        for block in self._blocks:
            for card, source, count in block._offers(state):
                offers.setdefault(card, []).append((source, count))
        moves: list[Move] = []
        to_spaces: list[Move] = []
        for target, block, takes_runs in self._targets:
            into = moves if state[target] or target in self._foundations else to_spaces
            for card in block._wants(state, target):
                for source, count in offers.get(card, ()):
                    if source != target and (count == 1 or takes_runs):
                        into.append(_move(source, target, count))
        return moves + to_spaces + self._stock_moves(state)

    def _stock_moves(self, state: State) -> list[Move]:
        if not self._stock:
            return []
        if state["stock"]:
            return [_DRAW]
        may_redeal = self._stock.redeals is None or state.data.get("redeals")
        return [_REDEAL] if may_redeal and state["waste"] else []

    def play(self, state: State, move: Move) -> State:
        if self._stock and move.source == "stock":
            return state.draw("stock", move.target, self._stock.draw)
        if self._stock and move.target == "stock":
            if self._stock.redeals:
                state = state.with_data(redeals=state.data["redeals"] - 1)
            turned = [card.down for card in reversed(state["waste"])]
            return state.with_piles({"stock": turned, "waste": ()})
        state = state.move(move.source, move.target, move.count)
        block = self._block_of.get(move.source)
        return block._settle(state, move.source) if block else state

    def won(self, state: State) -> bool:
        return not any(map(state.__getitem__, self._to_clear))

    def refusal(self, state: State, move: Move) -> str:
        source, target = self._block_of.get(move.source), self._block_of.get(move.target)
        if source is None:
            return super().refusal(state, move)
        if all(offer[1:] != (move.source, move.count) for offer in source._offers(state)):
            return source._why_stuck(state, move.source, move.count)
        if not move.target and not self._foundations:
            target = self._block_of.get("waste")
        if target is None:
            return super().refusal(state, move)
        if move.count > 1 and not isinstance(target, Columns):
            return tr("Only one card at a time goes there.")
        return target._why_unwanted(state, move.target or "waste")

    def safe_move(self, state: State) -> Move | None:
        """A move to a foundation, once no card in play could need that card or its place."""
        in_play = Counter(card.up for pile in self._to_clear for card in state[pile])
        builds = [b.build for b in self._blocks if isinstance(b, Columns) and b.build]
        for move in self._moves_home(state):
            card, below = state[move.source][-1], state.top(move.target)
            needs_it = (
                other.rank > 1 and build.fits(other, card) for other in in_play for build in builds
            )
            if below not in in_play and not any(needs_it):
                return move
        return None

    def finishing_moves(self, state: State) -> Sequence[Move]:
        if any(not card.face_up for cards in state.piles.values() for card in cards):
            return ()
        moves = []
        while not self.won(state):
            home = self._moves_home(state)
            if not home:
                return ()
            moves.append(min(home, key=lambda move: state[move.source][-1].rank))
            state = self.play(state, moves[-1])
        return moves

    def _moves_home(self, state: State) -> list[Move]:
        return [move for move in self.legal_moves(state) if move.target in self._foundations]

    def layout(self, viewer: int) -> Iterable[Place]:
        return [place for block in self._blocks for place in block._places()]

    def score(self, state: State) -> int:
        if self._foundations:
            return sum(len(state[pile]) for pile in self._foundations)
        return self._dealt_to_clear - sum(len(state[pile]) for pile in self._to_clear)

    @cached_property
    def _dealt_to_clear(self) -> int:
        opening = self.deal(self.pack())
        return sum(len(opening[pile]) for pile in self._to_clear)
