"""Short keys for positions, equal for those that differ in nothing that matters."""

from collections.abc import Callable, Hashable, Iterable

from cardtable.api.cards import UNKNOWN, Card, Pile
from cardtable.api.patience.board import Board
from cardtable.api.patience.build import ALL_FACES
from cardtable.api.patience.piles import PileMemo, Piles
from cardtable.api.patience.spec import BASE, REDEALS, SEED, Spec
from cardtable.api.patience.symmetry import Symmetry, cycles
from cardtable.api.state import State

_CARDS = (*ALL_FACES, *(card.down for card in ALL_FACES), UNKNOWN)
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}
_END, _EMPTY = b"\xff", b"\xfe"


def _spell(cards: Iterable[Card]) -> bytes:
    return bytes(map(_NUMBERS.__getitem__, cards))


_spelling = PileMemo(_spell).__getitem__
_spelling_turned_over = PileMemo(lambda cards: _spell([card.up for card in reversed(cards)]))


def exact_key(state: State) -> Hashable:
    """Return a key that tells all positions apart, in a fraction of a state's memory."""
    names = sorted(state._piles)
    cards = _END.join(map(_spelling, map(state._piles.__getitem__, names)))
    return (cards, *sorted(state._data.items()))


def only_next_matters(spec: Spec, piles: Piles) -> bool:
    """Return whether cards never leave these piles, so that only what fits next matters."""
    group = piles.group
    turned_over = group.kind == "waste" and spec.draw and spec.draw.redeals != 0
    drawn_on = any(set(group.piles) & set(other.refill) for other in spec.groups)
    keeps_all = group.gives == "nothing" and group.build and not (turned_over or drawn_on)
    return bool(keeps_all and piles.top_decides)


class Keys:
    """Makes short keys for positions. They hold only where the blocks make all the rules."""

    def __init__(self, board: Board) -> None:
        self._symmetry = Symmetry(board)
        draw = board.spec.draw
        self._cycle = draw.count if draw and cycles(board.spec) else 0
        self._groups = [
            (group, self._spelling_of(board.spec, group))
            for group in board.groups
            if group.group.kind != "discard"
            and not (self._cycle and group.group.kind in ("stock", "waste"))
        ]

    @staticmethod
    def _spelling_of(spec: Spec, piles: Piles) -> Callable[[Pile], bytes]:
        if not only_next_matters(spec, piles):
            return _spelling
        return PileMemo(
            lambda cards: _spell(piles.follow.get(cards[-1], ())) if cards else _EMPTY
        ).__getitem__

    def key(self, state: State) -> bytes:
        piles, alike = state._piles, self._symmetry.alike(state)
        parts: list[bytes] = []
        for group, spell in self._groups:
            spelled = map(spell, map(piles.__getitem__, group.names))
            parts += sorted(spelled) if group in alike else spelled
        if self._cycle:
            # Cycling the stock is free, so the key holds its position only if a pass skips it.
            waste, stock = piles["waste"], piles["stock"]
            place = len(waste) if stock and len(waste) % self._cycle else 0
            parts += [_spelling(waste) + _spelling_turned_over[stock], b"%d" % place]
        if data := state._data:
            parts += [repr(data[name]).encode() for name in (REDEALS, BASE, SEED) if name in data]
        return _END.join(parts)
