"""Evaluate games that build on foundations, or that sort cards into whole suits."""

from cardtable.compiled import count_bits, inlined, inner, leading_zeros
from cardtable.search.patience.compiled.evaluation import features as f
from cardtable.search.patience.compiled.machine.foundations import KEY, LAST_COPIES, home_record
from cardtable.search.patience.compiled.machine.keys import hash_of
from cardtable.search.patience.compiled.machine.layout import (
    BASE_AT,
    BUILDING,
    CELL,
    CODES,
    COLUMN,
    DISCARD,
    DOWN,
    EMPTY,
    FACE,
    FOUNDATION,
    KNOWN_PILES,
    REDEALS_AT,
    ROOTED,
    UNSEEN,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row, mix
from cardtable.search.patience.compiled.machine.rules import is_rooted, size_of, top_of

LAST_TURN = 13
_EVERY_SUIT = 0x0001_0001_0001_0001


@inlined
def weighted(m: Machine, feature: int, times: int) -> int:
    return m.weights[feature] * times


@inlined
def to_come(m: Machine, faces: int) -> int:
    return count_bits(faces & m.coming) + count_bits(faces & m.coming_twice)


@inlined
def _prospect(m: Machine, card: int, tops: int, reach: int) -> int:
    hosts = m.mates[card]
    m.hosts |= hosts if tops else 0
    return 4 if hosts & tops else 3 if hosts & reach else min(to_come(m, hosts), 2)


@inlined
def _twin(m: Machine, card: int, last_copies: int) -> int:
    return 2 if last_copies >> card & 1 else 1 - (m.coming >> card & 1)


@inlined
def _blocking(beneath: int, lane: int, need: int) -> int:
    """Return 2 if a card lies over one of its suit that is needed sooner, 1 if over another, or 0.

    `beneath` has a bit for each suit and need of the cards under this one.
    """
    sooner = (1 << need) - 1
    return 2 if beneath >> lane & sooner else int(beneath & sooner * _EVERY_SUIT != 0)


@inner
def _column(m: Machine, position: Row, pile: int, record: int, tops: int, reach: int) -> int:
    start, end, table = position[pile], position[pile + 1], m.group[pile] * CODES
    needs, last_copies = m.home_needs + 64 * record, m.home_words[4 * record + LAST_COPIES]
    ranks, builds = m.ranks_from + 64 * position[m.piles + BASE_AT], m.style == BUILDING
    total = beneath = hidden = 0
    while start + hidden < end and position[start + hidden] & DOWN:
        hidden += 1
    for at in range(start, start + hidden if builds else 0):
        if position[at] < UNSEEN:
            need = needs[position[at] & FACE]
            beneath |= 1 << m.lane[position[at] & FACE] + need
            total += weighted(
                m, f.HIDDEN_NEED + min(need, 3) * 4 + min(start + hidden - at - 1, 3), 1
            )
    start += hidden
    runs = breaks = int(start < end)
    for at in range(start + 1, end):
        runs += m.joins[table + position[at - 1]] & m.bit[position[at]] == 0
        breaks += m.follow[table + position[at - 1]] & m.bit[position[at]] == 0
    above, head, head_link = runs, start, 0
    for at in range(start, end):
        card, link = position[at], f.ON_HIDDEN if hidden else f.AT_THE_BASE
        if at > start:
            below = table + position[at - 1]
            fits = f.ONLY_FITS if m.follow[below] & m.bit[card] else f.BROKEN
            link = f.JOINED if m.joins[below] & m.bit[card] else fits
        if link != f.JOINED:
            above, head, head_link = above - 1, at, link
        if card >= DOWN:
            continue
        if builds or link != f.JOINED:
            total += weighted(m, f.RANK + link * f.RANKS + ranks[card], 1)
        if builds:
            need, twin = needs[card], _twin(m, card, last_copies)
            blocks = _blocking(beneath, m.lane[card], need)
            beneath |= 1 << m.lane[card] + need
            total += weighted(m, f.LIE + (link * f.BLOCKS + blocks) * f.TWINS + twin, 1)
            total += weighted(m, f.NEED + (min(need, 7) * 5 + min(above, 4)) * f.TWINS + twin, 1)
            if need < 4:
                total += weighted(m, f.COVER + need * f.DEPTHS + min(end - at - 1, 5), 1)
        if at + 1 == end or not m.joins[table + card] & m.bit[position[at + 1]]:
            outlook = head_link * f.PROSPECTS + _prospect(m, position[head], tops, reach)
            total += weighted(m, f.HEAD + (outlook * 3 + min(above, 2)) * 3 + min(at - head, 2), 1)
            total += weighted(m, f.RUN + min(at - head + 1, 13) * 3 + min(above, 2), 1)
    tip = position[end - 1]
    if tip < DOWN:
        total += weighted(
            m, f.TIP + min(to_come(m, m.follow[table + tip]), 2) * f.RANKS + ranks[tip], 1
        )
    shape = (hidden > 0) * 9 + min(runs, 8)
    total += weighted(m, f.SHAPE + shape * 4 + min(end - start - runs, 3), 1)
    return total + weighted(m, f.HIDDEN + min(hidden, 8) * 4 + min(max(breaks - 1, 0), 3), 1)


@inner
def _waste(m: Machine, position: Row, record: int, tops: int) -> int:
    needs, last_copies = m.home_needs + 64 * record, m.home_words[4 * record + LAST_COPIES]
    ranks, end = m.ranks_from + 64 * position[m.piles + BASE_AT], position[m.stock]
    again = m.endless + position[m.piles + REDEALS_AT] > 0
    total, beneath = weighted(m, f.WASTED + again, size_of(position, m.waste)), 0
    for at in range(position[m.waste], 0 if again else end):
        card = position[at]
        if card >= DOWN:
            continue
        need, twin = needs[card], _twin(m, card, last_copies)
        depth = min(63 - leading_zeros(end - at), f.DEPTHS - 1)
        blocks = min(count_bits(beneath >> m.lane[card] & (1 << need) - 1), 2)
        beneath |= 1 << m.lane[card] + need
        fits_next = at + 1 < end and m.mates[card] & m.bit[position[at + 1]] != 0
        outlook = _prospect(m, card, tops if depth < 2 else 0, 0) * f.DEPTHS + depth
        total += weighted(m, f.WASTE_RANK + (ranks[card] * f.BLOCKS + blocks) * f.TWINS + twin, 1)
        total += weighted(m, f.WASTE_NEED + (min(need, 7) * f.DEPTHS + depth) * f.TWINS + twin, 1)
        total += weighted(m, f.WASTE_HOST + outlook * 2 + fits_next, 1)
    return total


@inlined
def _pile(m: Machine, position: Row, pile: int, record: int, tops: int, reach: int) -> int:
    """Return the value of a column or the waste. It is cached, since a move changes few piles."""
    key = hash_of(position, position[pile], position[pile + 1], m.group[pile]) ^ m.setting
    known = m.known_piles + 4 * (key & KNOWN_PILES - 1)
    if known[0] != key or known[1] != mix(mix(tops & known[2], 1), reach & known[2]):
        m.hosts = 0
        if pile == m.waste:
            known[3] = _waste(m, position, record, tops)
        else:
            known[3] = _column(m, position, pile, record, tops, reach)
        known[0], known[1], known[2] = key, mix(mix(tops & m.hosts, 1), reach & m.hosts), m.hosts
    return known[3]


@inner
def evaluate_building(m: Machine, position: Row) -> int:
    record = home_record(m, position)
    needs = m.home_needs + 64 * record
    total = wanted = reach = turning = cells = 0
    tops = 1 << FACE  # No card's face, so that the set is never empty.
    m.setting = mix(mix(m.weighing << 8 | position[m.piles + REDEALS_AT], _EVERY_SUIT), m.coming)
    m.setting = mix(mix(m.setting, m.coming_twice), m.home_words[4 * record + KEY])
    for pile in range(m.waste):
        if size_of(position, pile) and m.kind[pile] < FOUNDATION:
            card = top_of(position, pile)
            turning += card >= UNSEEN
            if m.kind[pile] == COLUMN:
                tops |= m.bit[card]
                wanted |= m.follow[m.group[pile] * CODES + card]
    if m.cycles:
        start, here = position[m.waste], size_of(position, m.waste)
        ranks, count, beat = (
            m.ranks_from + 64 * position[m.piles + BASE_AT],
            position[m.piles] - start,
            0,
        )
        for place in range(1, count + 1):
            card = position[start + place - 1] & FACE
            beat = beat + 1 if beat < m.draws else 1
            way = 0 if beat == m.draws or place == count else 2
            way = 1 if way and place >= here and (place - here) % m.draws == 0 else way
            reach |= (way < 2) << card
            total += weighted(
                m, f.ROUND + (way * 4 + min(needs[card], 3)) * 2 + (wanted >> card & 1), 1
            )
            total += weighted(m, f.ROUND_RANK + way * f.RANKS + ranks[card], 1)
    elif m.goal[m.waste] == EMPTY and m.style == BUILDING and size_of(position, m.waste):
        total += _pile(m, position, m.waste, record, tops, 0)
    for pile in range(m.waste):
        kind, size = m.kind[pile], size_of(position, pile)
        if kind >= FOUNDATION:
            rooted = m.fit[pile] == ROOTED
            stray = rooted and size > 0 and not is_rooted(m, position, pile)
            if size or rooted:
                feature = f.STRAY if stray else f.HOME if size or kind == DISCARD else f.OPEN_HOME
                total += weighted(m, feature, max(size, 1))
        elif not size:
            m.spaces += kind == COLUMN
            cells += kind == CELL
        elif kind == COLUMN:
            total += _pile(m, position, pile, record, tops, reach)
            hidden = 0
            while hidden < size and position[position[pile] + hidden] & DOWN:
                hidden += 1
            m.hidden += hidden
            m.outline += hidden << 3 * (pile & 15)
        elif kind == CELL:
            card = top_of(position, pile)
            total += weighted(m, f.HELD + (min(needs[card], 7) if card < DOWN else 7), 1)
        else:
            total += weighted(m, f.RESERVED, size)
            m.hidden += size - 1
    m.outline = mix(m.outline + m.spaces, m.home_words[4 * record + KEY])
    m.outline = mix(m.outline, position[m.waste] << 8 | (0 if m.cycles else position[m.stock]))
    total += weighted(m, f.SPACES + min(m.spaces, 5), 1) + weighted(m, f.CELLS + min(cells, 5), 1)
    total += weighted(m, f.TURNED + min(turning, 4), 1)
    return total + weighted(m, f.OUTS + (turning > 0), to_come(m, wanted))


@inner
def evaluate_heaps(m: Machine, position: Row) -> int:
    """Evaluate columns that take any card, and that give cards only to the foundations.

    Each card, from the bottom up, is given the latest turn on a foundation that comes no later than
    that of the card beneath. One that has no such turn is late, and holds the others up.
    """
    taken, total = m.sizes, 0
    for home in range(m.heaped_homes):
        taken[home] = (1 << size_of(position, m.homes[home])) - 1
    for pile in range(m.waste):
        if m.kind[pile] != COLUMN:
            continue
        due, before = LAST_TURN, -1
        for at in range(position[pile], position[pile + 1]):
            best, least, turn = -1, 1 << 20, 0
            for home in range(m.heaped_homes if position[at] < DOWN else 0):
                own = m.turns[16 * home + m.rank[position[at]]]
                gap = due - own if own <= due else 16 + own - due
                gap = 2 * gap - 3 * (home == before and own < due)
                if not taken[home] >> own & 1 and gap < least:
                    best, least, turn = home, gap, own
            if best < 0:
                continue
            taken[best] |= 1 << turn
            slack = min(max(due - turn, -7), 8) + 7
            total += weighted(m, f.SLACK + 2 * slack + (best == before), 1)
            total += weighted(
                m, f.WAIT + min(turn - size_of(position, m.homes[best]), LAST_TURN), 1
            )
            due, before = turn, best
        total += weighted(m, f.DUE + due, 1)
    return total
