"""List the moves worth trying, with more short cuts than `cardtable.api.patience.branching`."""

from cardtable.compiled import inlined, inner, lowest_bit
from cardtable.search.patience.compiled.machine.foundations import READY, SAFE, home_record
from cardtable.search.patience.compiled.machine.keys import may_gather, peers_in
from cardtable.search.patience.compiled.machine.layout import (
    BEATEN,
    BOLD_CUTS,
    CODES,
    COLUMN,
    DRAW,
    EVERY_MOVE,
    FOUNDATION,
    GATHER,
    INTO_SPACE,
    MOST_MOVES,
    MOST_PILES,
    ONTO_CARDS,
    PAIRS_WITH,
    REACHED,
    REDEALS_AT,
    ROOM_CELL,
    ROOM_SPACE,
    SORTING,
    TAKES_CARD,
    TAKES_COLUMN,
    TAKES_SUIT,
    TOP,
    TURN_OVER,
    WAIT,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row
from cardtable.search.patience.compiled.machine.offers import (
    IN_VAIN,
    NEXT_AT,
    OFFERED_MOVE,
    UNITS_AT,
    hosts_wanted,
    list_offers,
    stock_is_known,
)
from cardtable.search.patience.compiled.machine.rules import (
    has_suit_for,
    size_of,
    top_of,
    usually_wants,
    wants,
)


@inlined
def _add(m: Machine, count: int, move: int) -> int:
    m.moves[count] = move
    return min(count + 1, MOST_MOVES - 1)


@inner
def _room(m: Machine, position: Row, target: int) -> int:
    cells = spaces = 0
    for pile in range(m.piles):
        if not size_of(position, pile):
            link = m.links[target * MOST_PILES + pile]
            cells += link & ROOM_CELL != 0
            spaces += link & ROOM_SPACE != 0 and pile != target
    return 1 + cells << min(spaces, 8)


@inner
def _may_force(m: Machine, position: Row) -> bool:
    """Return whether a safe move may be forced now.

    Its timing can matter while cards are still to be dealt, or while spaces fill themselves.
    """
    if m.cuts == BOLD_CUTS:
        return m.deals_rows == 0 or size_of(position, m.stock) == 0
    index = waiting = 0
    while m.refill_sources[index] != m.piles:
        waiting += size_of(position, m.refill_sources[index])
        index += 1
    return m.cuts != EVERY_MOVE and not waiting and not may_gather(m, position)


@inner
def _may_draw(m: Machine, position: Row) -> bool:
    if m.draws:
        return size_of(position, m.waste) < m.holds[m.waste]
    count = cards = empty = 0
    while m.onto[count] != m.piles:
        cards += size_of(position, m.onto[count])
        empty += size_of(position, m.onto[count]) == 0
        count += 1
    return count > 0 and not (m.row_spaces == WAIT and empty and cards >= count)


@inner
def _add_pairs(m: Machine, position: Row, offers: int, count: int) -> int:
    for index in range(1, offers + 1):
        source = m.offers[index] & 255
        faces = m.partners[top_of(position, source)] & m.offered
        while faces and m.offers[index] >> 16 & 255 == 1:
            other = m.first_offer[lowest_bit(faces)]
            faces &= faces - 1
            while other:
                target = m.offers[other] & 255
                single = m.offers[other] >> 16 & 255 == 1
                if (
                    single
                    and source < target
                    and m.links[target * MOST_PILES + source] & PAIRS_WITH
                ):
                    count = _add(m, count, source | target << 8 | 1 << 16)
                other = m.offers[other] >> NEXT_AT
    end = position[m.stock]
    has_two = m.top_two and size_of(position, m.waste) > 1
    if has_two and m.partners[position[end - 1]] & m.bit[position[end - 2]]:
        count = _add(m, count, m.waste | m.discard << 8 | 2 << 16)
    return count


@inner
def _lengthens_a_suit(m: Machine, position: Row, source: int, cards: int, target: int) -> bool:
    """Return whether part of a run would join a longer run than it leaves."""
    joins, lengths = m.joins + m.group[target] * CODES, 0
    for pile in (source, target):
        card = position[position[source + 1] - cards]
        at = position[pile + 1] - (cards if pile == source else 0)
        while at > position[pile] and joins[position[at - 1]] & m.bit[card]:
            at -= 1
            card = position[at]
            lengths += 1 if pile == target else -1
    return lengths > 0


@inner
def list_moves(m: Machine, position: Row) -> int:
    """Fill `moves`, and return how many there are."""
    peers, spaces, safe, ready = peers_in(m, position), 0, 0, 0
    if m.homes[0] != m.piles:
        record = 4 * home_record(m, position)
        ready = m.home_words[record + READY]
        safe = m.home_words[record + SAFE] if _may_force(m, position) else 0
    for pile in range(m.waste):
        spaces += m.stacks[pile] and not size_of(position, pile)
    spaces = min(spaces, 4)
    reaches = m.cycles != 0 and stock_is_known(m, position)
    offers = list_offers(m, position, ready, spaces, reaches)
    may_wait = m.has_at_hand and m.cuts != EVERY_MOVE and (reaches or not m.cycles)
    hosts = hosts_wanted(m) if may_wait and not m.round_cost else -1
    count, index, had_space = 0, 0, -1
    while m.takers[index] != m.piles:
        target = m.takers[index]
        index += 1
        empty, takes = not size_of(position, target), m.takes[target]
        if empty and had_space == peers[target]:
            continue
        had_space = peers[target] if empty else had_space
        if takes == TAKES_SUIT:
            for source in range(m.waste if empty else 0):
                if has_suit_for(m, position, source, target):
                    count = _add(m, count, source | target << 8 | 13 << 16)
            continue
        plain = m.fit[target] == TOP
        faces = usually_wants(m, position, target) if plain else wants(m, position, target)
        faces &= m.offered
        home, room = m.kind[target] == FOUNDATION, 0
        while faces:
            face = lowest_bit(faces)
            faces &= faces - 1
            following = m.first_offer[face]
            while following:
                offer = m.offers[following]
                following, move = offer >> NEXT_AT, offer & OFFERED_MOVE | target << 8
                source, cards = offer & 255, 1 if move >> 24 == REACHED else offer >> 16 & 255
                if not m.links[target * MOST_PILES + source] & (
                    INTO_SPACE if empty else ONTO_CARDS
                ):
                    continue
                if not (home or hosts >> face & 1) and m.at_hand[source]:
                    continue
                whole, kin = cards == size_of(position, source), m.group[source] == m.group[target]
                if (empty and whole and peers[source] == peers[target]) or (
                    takes == TAKES_COLUMN and kin and not whole
                ):
                    continue
                if cards > 1 and m.needs_room[target]:
                    room = room or _room(m, position, target)
                if cards > 1 and (takes == TAKES_CARD or 0 < room < cards):
                    continue
                units = offer >> UNITS_AT & 255
                if units > 1 and not (kin and units <= 1 << spaces - empty):
                    continue
                if offer & IN_VAIN and m.kind[target] == COLUMN:
                    sorts = m.style == SORTING
                    if not (sorts and _lengthens_a_suit(m, position, source, cards, target)):
                        continue
                is_safe = home and safe >> face & 1 and (source != m.waste or m.waste_is_safe)
                if m.network_active and whole and m.refills[source * MOST_PILES] != m.piles:
                    is_safe = False  # Its space can wait for a better card.
                if m.round_cost and move >> 24 == REACHED:
                    is_safe = False  # The way to it may pass cards that are wanted first.
                if is_safe or (m.cuts == BOLD_CUTS and m.fit[target] == BEATEN):
                    m.moves[0] = move
                    return 1
                count = _add(m, count, move)
    if m.pairs:
        count = _add_pairs(m, position, offers, count)
    if may_gather(m, position):
        count = _add(m, count, GATHER << 24)
    if reaches:
        return count
    if size_of(position, m.stock):
        return _add(m, count, DRAW << 24) if _may_draw(m, position) else count
    if m.turns_over and size_of(position, m.waste) and m.endless + position[m.piles + REDEALS_AT]:
        return _add(m, count, TURN_OVER << 24)
    return count
