"""A game whose rules and layout follow from its blocks."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from cardtable.api.cards import Card, make_pack
from cardtable.api.game import Game
from cardtable.api.layout import Place
from cardtable.api.moves import Move
from cardtable.api.patience.appraisal import Appraisal
from cardtable.api.patience.blocks import Block, Stock
from cardtable.api.patience.board import Board
from cardtable.api.patience.branching import Branching
from cardtable.api.patience.keys import Keys, exact_key
from cardtable.api.patience.safety import Safety
from cardtable.api.state import State
from cardtable.api.text import tr, trn


class Patience(Game):
    """Write `blocks`, and override whatever else is special.

    With foundations, the goal is to get every card there, and each one there scores a point.
    Without, it is to clear all but the stock and the waste.

    The blocks also give the search its `value`, `key` and `branches`. The last two take short
    cuts only while `moves`, `play` and `won` are not overridden, so a proof always holds.
    """

    packs: ClassVar[int] = 1
    """How many packs of 52 are shuffled together."""

    @abstractmethod
    def blocks(self) -> Iterable[Block]:
        """The groups of piles, in dealing order. The stock is always dealt last."""

    @cached_property
    def _board(self) -> Board:
        return Board(self.blocks())

    def _inherits(self, *methods: str) -> bool:
        return all(getattr(type(self), name) is getattr(Patience, name) for name in methods)

    # Rules

    def pack(self) -> Sequence[Card]:
        return make_pack(self.packs)

    def deal(self, cards: Sequence[Card]) -> State:
        left, stock = iter(cards), self._board.stock
        piles: dict[str, list[Card]] = {}
        try:
            for block in sorted(self._board.blocks, key=lambda block: isinstance(block, Stock)):
                piles |= block._deal(left)
        except StopIteration:
            raise ValueError(f"the blocks need more than the {len(cards)} cards dealt") from None
        return State(piles, redeals=stock.redeals) if stock and stock.redeals else State(piles)

    def moves(self, state: State) -> Iterable[Move]:
        return self._board.card_moves(state) + self._board.stock_moves(state)

    def play(self, state: State, move: Move) -> State:
        return self._board.play(state, move)

    def won(self, state: State) -> bool:
        return not any(map(state._piles.__getitem__, self._board.to_clear))

    def refusal(self, state: State, move: Move) -> str:
        board = self._board
        source = board.block_of.get(move.source)
        if source is None:
            return super().refusal(state, move)
        if all(offer[1:] != (move.source, move.count) for offer in source._offers(state)):
            return source._why_stuck(state, move.source)
        # After a click, name the rule of the only pile that takes cards, if there is just one.
        pile = move.target or board.only_target
        target = board.block_of.get(pile)
        if target is None:
            return super().refusal(state, move)
        if move.count > 1 and target is not board.columns:
            return tr("Only one card at a time goes there.")
        if state[move.source][-move.count] not in target._wants(state[pile]):
            return target._why_unwanted(state[pile])
        if move.count > (room := board.longest_run(state, pile)):
            return trn(
                "There is room to move only {n} card there. Empty a cell or a column first.",
                "There is room to move only {n} cards there. Empty a cell or a column first.",
                int(room),
            )
        return super().refusal(state, move)

    @cached_property
    def _safety(self) -> Safety:
        return Safety(self._board, self.pack())

    def safe_move(self, state: State) -> Move | None:
        """A move to a foundation, once no card in play could need that card or its place.

        Under rules of a game's own, the move must set nothing else off, and with `moves`
        overridden only aces count.
        """
        usual_moves = self._inherits("moves")
        plain_moves = (
            move
            for move in self._moves_home(state)
            if (usual_moves or state[move.source][-1].rank == 1)
            and self.play(state, move).piles == self._board.play(state, move).piles
        )
        return self._safety.move(state, plain_moves)

    def finishing_moves(self, state: State) -> Sequence[Move]:
        if not self._safety.applies:
            return ()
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
        return [move for move in self.legal_moves(state) if move.target in self._board.homes]

    # Layout and scoring

    def layout(self, viewer: int) -> Iterable[Place]:
        return [place for block in self._board.blocks for place in block._places()]

    def score(self, state: State) -> int:
        piles = state._piles.__getitem__
        if self._board.homes:
            return sum(map(len, map(piles, self._board.homes)))
        return self._dealt_to_clear - sum(map(len, map(piles, self._board.to_clear)))

    @cached_property
    def _dealt_to_clear(self) -> int:
        opening = self.deal(self.pack())
        return sum(len(opening[pile]) for pile in self._board.to_clear)

    # Search

    def value(self, state: State, seat: int) -> float:
        return self._appraisal.value(state)

    def key(self, state: State) -> Hashable:
        return self._key(state)

    def branches(self, state: State) -> Iterable[tuple[Sequence[Move], State]]:
        return self._branching.branches(state) if self._branching else super().branches(state)

    @cached_property
    def _appraisal(self) -> Appraisal:
        return Appraisal(self._board)

    @cached_property
    def _key(self) -> Callable[[State], Hashable]:
        return Keys(self._board).key if self._inherits("moves", "play", "won") else exact_key

    @cached_property
    def _branching(self) -> Branching | None:
        if not self._inherits("moves", "play", "won"):
            return None
        pack = self.pack()
        return Branching(self._board, self._safety, single_pack=len(set(pack)) == len(pack))
