"""A 64-bit hash that is equal for positions that differ in nothing that matters."""

from cardtable.compiled import inlined, inner
from cardtable.search.patience.compiled.machine.layout import (
    BY_CARDS,
    BY_NEXT,
    BY_SIZE,
    BY_TOP,
    CODES,
    MOST_PILES,
    REDEALS_AT,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, eight_bytes, mix, plus
from cardtable.search.patience.compiled.machine.rules import size_of

HANDICAP_BITS = 7
HANDICAP = (1 << HANDICAP_BITS) - 1
"""The mask of a key's low bits.

If two keys differ only there, the position with the lower key can do all that the other can.
"""
_SALT = 0x2545F4914F6CDD1D


@inlined
def hash_of(position: Row, start: int, end: int, salt: int) -> int:
    """Hash the cards from `start` to `end`. There must be at least one."""
    found = mix(_SALT, salt << 8 | end - start)
    while end - start > 8:
        found = mix(found, eight_bytes(position + start))
        start += 8
    return mix(mix(found, eight_bytes(position + start) << 64 - 8 * (end - start)), _SALT)


@inlined
def may_gather(m: Machine, position: Row) -> bool:
    return m.gathers != 0 and m.endless + position[m.piles + REDEALS_AT] > 0


@inlined
def peers_in(m: Machine, position: Row) -> Row:
    return m.peers + MOST_PILES * (2 * (size_of(position, m.stock) > 0) + may_gather(m, position))


@inner
def key_of(m: Machine, position: Row) -> int:
    peers, key = peers_in(m, position), 0
    for pile in range(m.piles):
        start, end = position[pile], position[pile + 1]
        if start == end:
            continue
        if m.keyed_by[pile] == BY_CARDS:
            key = plus(key, hash_of(position, start, end, peers[pile]))
        elif m.keyed_by[pile] == BY_NEXT:
            follow = m.follow[m.group[pile] * CODES + position[end - 1]]
            key = plus(key, mix(mix(mix(_SALT, peers[pile]), follow), _SALT))
        elif m.keyed_by[pile] == BY_TOP:
            key = plus(key, hash_of(position, end - 1, end, pile))
        elif m.keyed_by[pile] == BY_SIZE:
            key = plus(key, mix(mix(_SALT, pile << 8 | end - start), _SALT))
    redeals, stock = position[m.piles + REDEALS_AT], size_of(position, m.stock)
    if m.cycles and position[m.waste] < position[m.piles]:
        # Where going round is free, only a place that the next pass would skip counts.
        place = size_of(position, m.waste)
        place = place if m.round_cost or (stock and place % m.draws) else 0
        key = plus(key, hash_of(position, position[m.waste], position[m.piles], 256 + place))
    if m.gathers:
        return mix(key, _SALT + redeals) & ~HANDICAP
    spare = stock if m.stock_is_spare else redeals
    return mix(key, _SALT) & ~HANDICAP | HANDICAP - spare
