"""Short keys for positions, equal for those that differ in nothing that matters."""

from collections.abc import Callable, Hashable, Iterable

from cardtable.api.cards import UNKNOWN, Card
from cardtable.api.patience.blocks import Block
from cardtable.api.patience.board import Board
from cardtable.api.patience.build import ALL_FACES
from cardtable.api.patience.memo import Pile, PileMemo
from cardtable.api.state import State

_CARDS = (*ALL_FACES, *(card.down for card in ALL_FACES), UNKNOWN)
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}
_END = b"\xff"


def _spell(cards: Iterable[Card]) -> bytes:
    return bytes(map(_NUMBERS.__getitem__, cards))


_spelling = PileMemo(_spell).__getitem__
_spelling_turned_over = PileMemo(lambda cards: _spell([card.up for card in reversed(cards)]))


def exact_key(state: State) -> Hashable:
    """Tells all positions apart, as the state itself does, in a fraction of the memory."""
    names = sorted(state._piles)
    cards = _END.join(map(_spelling, map(state._piles.__getitem__, names)))
    return (cards, *sorted(state._data.items()))


class Keys:
    """Right only for a game that the blocks alone rule, where other piles and data do nothing."""

    def __init__(self, board: Board) -> None:
        self._board = board
        stock, waste = board.stock, board.waste
        self._cycle = stock.draw if stock and board.cycles else 0
        self._groups: list[tuple[tuple[str, ...], Callable[[Pile], bytes], bool]] = []
        for block in board.blocks:
            if self._cycle and block in (stock, waste):
                continue
            spell = self._spelling_of_wants(block) if self._keeps_all(block) else _spelling
            alike = block in (board.foundations, board.cells) or (
                block is board.columns and not board.deals_rows
            )
            self._groups.append((block.piles, spell, alike))

    def _keeps_all(self, block: Block) -> bool:
        """Whether cards never leave the block, so that it only matters what it takes next."""
        stock, waste, homes = self._board.stock, self._board.waste, self._board.foundations
        if waste and block is waste:
            return bool(waste.build) and (stock is None or stock.redeals == 0)
        return bool(homes and block is homes and not homes.take_back)

    @staticmethod
    def _spelling_of_wants(block: Block) -> Callable[[Pile], bytes]:
        return PileMemo(lambda cards: _spell(block._wants(cards))).__getitem__

    def key(self, state: State) -> bytes:
        piles = state._piles
        parts: list[bytes] = []
        for names, spell, alike in self._groups:
            spelled = map(spell, map(piles.__getitem__, names))
            parts += sorted(spelled) if alike else spelled
        if self._cycle:
            # Going round is free, so only a place that the next pass would skip is remembered.
            waste, stock = piles["waste"], piles["stock"]
            place = len(waste) if stock and len(waste) % self._cycle else 0
            parts += [_spelling(waste) + _spelling_turned_over[stock], b"%d" % place]
        elif "redeals" in state._data:
            parts.append(b"%d" % state.data["redeals"])
        return _END.join(parts)
