"""This module says where Ristiseiska's cards go, and in what order."""

from cardtable.api import RANKS, SUITS, Card, State, make_pack

OPENER = Card("7C")
ROWS = ("high", "seven", "low")


def pile_for(card: Card) -> str:
    return f"{ROWS[(card.rank <= 7) + (card.rank < 7)]}{SUITS.index(card.suit) + 1}"


def _before(card: Card) -> Card:
    """Return the card that this one waits for: for an eight the six, and for a five the eight."""
    if card.rank == 7:
        return OPENER
    rank = {8: 6, 5: 8}.get(card.rank, card.rank + (1 if card.rank < 7 else -1))
    return Card(RANKS[rank - 1] + card.suit)


BEFORE = {
    card: (_before(card), pile_for(_before(card))) for card in make_pack() if card is not OPENER
}


def awaited_by(state: State, card: Card) -> Card | None:
    """Return the card that must be played before this one, or None if this one fits."""
    if card is OPENER:
        return None
    first, pile = BEFORE[card]
    return None if first in state[pile] else first
