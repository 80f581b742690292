"""The project's own shuffle. Deal numbers depend on it, so it can never change."""

from collections.abc import Iterable
from typing import Final, TypeVar
from zlib import crc32

from cardtable.api.cards import Card

T = TypeVar("T")

SEED: Final = "#seed"
"""The key of the data that decides shuffles in mid-game. A view lacks it, so none is foreseen."""

_MASK = 2**64 - 1


def shuffled(items: Iterable[T], seed: int) -> list[T]:
    """Shuffle by Fisher-Yates from the last place down, drawing from SplitMix64."""
    result = list(items)
    for last in range(len(result) - 1, 0, -1):
        seed = (seed + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        pick = (mixed ^ (mixed >> 31)) % (last + 1)
        result[last], result[pick] = result[pick], result[last]
    return result


def seed_of(dealt: Iterable[Card]) -> int:
    """Derive a seed from the dealing order, so that a record needs nothing more to replay."""
    return crc32(" ".join(card.code for card in dealt).encode())


def reshuffled(cards: Iterable[Card], seed: int) -> list[Card]:
    """Shuffle cards so that the result does not depend on the order that they were in."""
    return shuffled(sorted(cards, key=lambda card: card.code), seed)
