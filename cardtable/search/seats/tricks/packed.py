"""Holds a trick game as numbers.

A card is 13 times its suit plus its strength, and seats count from 0.
"""

from typing import NamedTuple

from cardtable.compiled import count_bits, inner

NONE = -1
SUIT = (1 << 13) - 1
PASSING, BIDDING, PLAYING = range(3)
AVOID, TAKE, AT_LEAST, EXACTLY = range(4)
"""What a seat is after: few points, many, or its bid."""
HAND, CARD, BID, TRICKS, POINTS, PLAYED, VOIDS, TEAM, GIFT, ROWS = range(10)
"""The rows of a position, which has a column for each seat. `CARD` is the one in the trick."""


class PackedRules(NamedTuple):
    """A trick game's rules as integers. A set of cards is a bit mask."""

    seats: int
    hand_size: int
    pack: int
    trumps: int
    held_back: int
    breaking: int
    barred: int
    opener: int
    must_trump: int
    passing: int
    pass_size: int
    has_bids: int
    aim: int
    has_nil: int
    """A bid of no tricks is a promise of its own."""
    costly: int
    """The card that is worth far more than any other, if there is one."""
    moon: int
    """With this many points, and nobody else with any, a seat had best take them all."""


class PackedTurn(NamedTuple):
    phase: int
    seat: int
    leader: int
    broken: int
    is_beginner: int


@inner
def suit_of(card: int) -> int:
    return SUIT << card // 13 * 13


@inner
def higher(cards: int, card: int) -> int:
    return count_bits(cards & suit_of(card) & -(2 << card))


@inner
def lower(cards: int, card: int) -> int:
    return count_bits(cards & suit_of(card) & (1 << card) - 1)


@inner
def beats(rules: PackedRules, card: int, best: int) -> bool:
    if card // 13 == best // 13:
        return card > best
    return rules.trumps >> card & 1 == 1


@inner
def playable(rules: PackedRules, hand: int, led: int, broken: int, is_first: bool) -> int:
    if led == NONE:
        if is_first and hand & rules.opener:
            return rules.opener
        if not broken and hand & ~rules.held_back:
            hand &= ~rules.held_back
    elif hand & suit_of(led):
        hand &= suit_of(led)
    elif rules.must_trump and hand & rules.trumps:
        hand &= rules.trumps
    if is_first and hand & ~rules.barred:
        hand &= ~rules.barred
    return hand
