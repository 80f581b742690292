"""Which cards can go to a foundation with no chance of regret."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cardtable.api.cards import Card
from cardtable.api.moves import Move
from cardtable.api.patience.blocks import UP_IN_SUIT
from cardtable.api.patience.board import Board
from cardtable.api.patience.build import followers
from cardtable.api.patience.memo import Pile
from cardtable.api.state import State


class Safety:
    """A card is safe when it, and all that could ever be built on it, can go home at any time.

    Whatever would have been put on it can then be put on a foundation instead.
    """

    def __init__(self, board: Board, pack: Sequence[Card]) -> None:
        self._pack = Counter(pack)
        foundations, columns = board.foundations, board.columns
        build = columns.build if columns else None
        self._builds_on = followers(build) if build else {}
        self._homes = foundations.piles if foundations else ()
        self._take_back = bool(foundations and foundations.take_back)
        self.applies = bool(
            foundations
            and foundations.build == UP_IN_SUIT
            and foundations.count >= sum(card.rank == 1 for card in pack)
            and not any(card.joker for card in pack)
            and (build is None or (build.direction == "down" and not build.wrap))
        )
        self._rows_to_come = board.deals_rows
        # Taking a card from the waste changes which cards the next pass turns up.
        self._waste_is_safe = not board.stock or board.stock.draw == 1 or board.stock.redeals == 0
        self._safe_cards = lru_cache(maxsize=4096)(self._find_safe_cards)

    def move(self, state: State, moves: Iterable[Move]) -> Move | None:
        """The first of the moves that takes a safe card home."""
        if not self.applies or (self._rows_to_come and state["stock"]):
            return None
        piles, homes = state._piles, self._homes
        for move in moves:
            if move.target in homes and (self._waste_is_safe or move.source != "waste"):
                safe_cards = self._safe_cards(tuple(map(piles.__getitem__, homes)))
                if piles[move.source][-1] in safe_cards:
                    return move
        return None

    def _find_safe_cards(self, homes: tuple[Pile, ...]) -> frozenset[Card]:
        in_play = self._pack - Counter(card for pile in homes for card in pile)
        lowest: dict[str, int] = {}
        for card in in_play:
            lowest[card.suit] = min(card.rank, lowest.get(card.suit, card.rank))
        needed: set[Card] = set()
        for card in sorted(self._pack, key=lambda card: card.rank):
            waits = card in in_play and card.rank > lowest[card.suit]
            may_be_built = card in in_play or self._take_back
            if waits or (may_be_built and needed.intersection(self._builds_on.get(card, ()))):
                needed.add(card)
        return frozenset(in_play.keys() - needed)
