"""Evaluate games in which a card leaves by a mate: onto a chain, in a pair, or beaten."""

from cardtable.compiled import count_bits, inlined, inner, lowest_bit
from cardtable.search.patience.compiled.evaluation import features as f
from cardtable.search.patience.compiled.evaluation.building import to_come, weighted
from cardtable.search.patience.compiled.machine.layout import (
    ACES,
    ANYTHING,
    CODES,
    COLUMN,
    DOWN,
    FACE,
    FOUNDATION,
    JOKER_FACE,
    MOST_COVERS,
    REDEALS_AT,
    SLOT,
    UNSEEN,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, mix
from cardtable.search.patience.compiled.machine.rules import blockers, size_of, top_of

_SUITED = (1 << JOKER_FACE) - 1


@inlined
def _among(m: Machine, position: Row, piles: Row, depths: Row, depth: int) -> int:
    """Count the listed piles that have a card and exactly `depth` piles on top of them."""
    index = count = 0
    while piles[index] != m.piles:
        count += size_of(position, piles[index]) > 0 and depths[piles[index]] == depth
        index += 1
    return count


@inner
def evaluate_clearing(m: Machine, position: Row) -> int:
    depths = m.targets
    total = left = free = known = turning = 0
    for pile in range(m.waste):
        if m.kind[pile] >= FOUNDATION:
            continue
        if not size_of(position, pile):
            m.spaces += m.kind[pile] == COLUMN and m.starts[m.group[pile] * 16 + 1] != 0
            continue
        depths[pile] = blockers(m, position, pile)
        left += size_of(position, pile) if m.goal[pile] != ANYTHING else 0
        for at in range(position[pile], position[pile + 1]):
            known |= m.bit[position[at] & ~DOWN]
        if not depths[pile]:
            free |= m.bit[top_of(position, pile)]
            turning += top_of(position, pile) >= UNSEEN
    for pile in range(m.waste):
        size = size_of(position, pile)
        if m.kind[pile] >= FOUNDATION or not size:
            continue
        duty, depth = min(size - 1, 3), 0
        if m.kind[pile] == SLOT:
            lie = 0
            if depths[pile]:
                near = _among(m, position, m.covers + pile * MOST_COVERS, depths, 0) == depths[pile]
                lie, depth = min(depths[pile], 2) + (0 if near else 2), 2 - near
            else:
                duty = min(_among(m, position, m.covered + pile * MOST_COVERS, depths, 1), 3)
            seen = top_of(position, pile) < UNSEEN
            total += weighted(m, f.SLOT_LIE + (lie * 2 + seen) * 8 + m.load[pile], 1)
        else:
            total += weighted(m, f.HEIGHT + min(size, 13), 1)
        for at in range(position[pile + 1] - 1, position[pile] - 1, -1):
            card = position[at] & ~DOWN
            m.hidden += position[at] & DOWN != 0
            if card == JOKER_FACE:
                total += weighted(m, f.JOKER + depth, 1)
            elif m.goal[pile] == ACES and m.rank[card] == 1:
                total += weighted(m, f.ACE_UP + min(at - position[pile], 3), 1)
            elif card < UNSEEN:
                mates, like = m.mates[card] & _SUITED, m.alike[card] & ~m.bit[card]
                coming, here = to_come(m, mates & ~known), count_bits(mates & known)
                total += weighted(m, f.MATES + (depth * 9 + min(coming, 8)) * 5 + min(here, 4), 1)
                total += weighted(
                    m, f.SUPPLY + count_bits(like & known) * 10 + min(coming + here, 9), 1
                )
                if not depth:
                    company = min(count_bits(mates & free), 2) * 3 + min(count_bits(like & free), 2)
                    total += weighted(m, f.FREE + company * 4 + duty, 1)
            depth = min(depth + 1, 2)
    one = two = 0
    rest = free & _SUITED
    while rest:
        mates = m.mates[lowest_bit(rest)]
        rest &= rest - 1
        one |= mates
        two |= mates if mates & free & _SUITED else 0
    coming = max(to_come(m, -1), 1)
    total += weighted(m, f.CHANCE + 12 * to_come(m, one) // coming, 1)
    total += weighted(m, f.CHANCE + 13 + 12 * to_come(m, two) // coming, 1)
    m.outline = mix(left, position[m.stock])
    if m.chain != m.piles and size_of(position, m.chain):
        wanted = m.follow[m.group[m.chain] * CODES + (top_of(position, m.chain) & FACE)]
        total += weighted(m, f.GOES_ON, turning * 32 * to_come(m, wanted) // coming)
        m.outline = mix(m.outline, wanted)
    else:
        again = m.endless + position[m.piles + REDEALS_AT] > 0
        total += weighted(m, f.WASTED + again, size_of(position, m.waste))
    total += weighted(m, f.TO_CLEAR, left) + weighted(m, f.SPACES + min(m.spaces, 5), 1)
    return total + weighted(m, f.TURNED + min(turning, 4), 1)
