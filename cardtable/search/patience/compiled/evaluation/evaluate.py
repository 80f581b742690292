"""Evaluate a position as the weighted sum of its features, blended by the game's phase."""

from cardtable.compiled import count_bits, inner
from cardtable.search.patience.compiled.evaluation import features as f
from cardtable.search.patience.compiled.evaluation.building import (
    evaluate_building,
    evaluate_heaps,
    weighted,
)
from cardtable.search.patience.compiled.evaluation.clearing import evaluate_clearing
from cardtable.search.patience.compiled.machine.layout import (
    ARRANGING,
    CLEARING,
    CODES,
    DOWN,
    FACE,
    GAP,
    JOKER_FACE,
    LINE,
    REDEALS_AT,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, mix
from cardtable.search.patience.compiled.machine.rules import in_order, size_of, top_of, wants


@inner
def note_coming_cards(m: Machine, position: Row) -> None:
    """Note which faces are still to come. That changes too slowly to do for every position."""
    start = position[m.waste if position[m.piles + REDEALS_AT] and m.pairs else m.stock]
    start = position[m.piles] if m.cycles else start
    once = twice = 0
    for at in range(position[0], position[m.piles]):
        face = (position[at] >= DOWN or at >= start) << (position[at] & FACE)
        twice |= once & face
        once |= face
    m.coming, m.coming_twice = once, twice


@inner
def _evaluate_order(m: Machine, position: Row) -> int:
    total = tops = end = 0
    for pile in range(m.waste):
        if m.kind[pile] == LINE and size_of(position, pile):
            tops |= m.bit[top_of(position, pile)]
            end = pile
    for rank in range(14):
        m.sizes[rank] = 0
    for pile in range(m.waste):
        card, before = top_of(position, pile), m.previous[pile]
        table = m.group[pile] * CODES
        if m.kind[pile] == GAP:
            if before == pile:
                ordered = in_order(m, position, pile)
                total += weighted(m, f.IN_ORDER, ordered)
                m.outline = mix(m.outline, ordered)
            if not size_of(position, pile):
                total += weighted(
                    m, f.DEAD_GAP, int(wants(m, position, pile) & ~m.bit[JOKER_FACE] == 0)
                )
            elif before != pile and size_of(position, before):
                fits = m.follow[table + top_of(position, before)] & m.bit[card]
                total += weighted(m, f.IN_SEQUENCE, int(fits != 0))
        elif m.kind[pile] == LINE and size_of(position, pile):
            mates = m.follow[table + card] & ~m.bit[card]
            total += weighted(m, f.LINE_PILE + min(count_bits(mates & tops), 9), 1)
            for distance in range(1, min(4, end - pile) + 1):
                if mates & m.bit[top_of(position, pile + distance)]:
                    total += weighted(m, f.LINE_NEAR + distance - 1, 1)
            m.sizes[m.rank[card]] += end - pile - 64
    if tops:
        # Cards of one rank that stay near the end can take in every suit, and then each other.
        nearest = 0
        for rank in range(14):
            nearest = min(nearest, m.sizes[rank])
        total += weighted(m, f.SWEEPERS, nearest)
        m.outline = nearest
    return total


@inner
def evaluate(m: Machine, position: Row) -> int:
    redeals, stock = position[m.piles + REDEALS_AT], size_of(position, m.stock)
    m.spaces = m.outline = m.hidden = 0
    total = weighted(m, f.REDEALS + min(redeals, 3), 1)
    if m.style == CLEARING:
        total += evaluate_clearing(m, position)
    elif m.style == ARRANGING:
        total += _evaluate_order(m, position)
    else:
        total += evaluate_building(m, position)
    if m.heaped_homes:
        total += evaluate_heaps(m, position)
    if not m.cycles:
        total += weighted(m, f.STOCK, stock)
    to_come = stock + redeals * m.full_stock if m.full_stock else m.hidden
    phase = min(f.PHASES, f.PHASES * to_come // m.full_span)
    late = (total + (1 << 31) & (1 << 32) - 1) - (1 << 31)
    return ((total - late >> 32) * phase + late * (f.PHASES - phase)) // f.PHASES
