"""Quick proofs that a position is lost."""

from cardtable.compiled import count_bits, inner, lowest_bit
from cardtable.search.patience.compiled.machine.keys import may_gather
from cardtable.search.patience.compiled.machine.layout import (
    CODES,
    COLUMN,
    DOWN,
    FACE,
    FOUNDATION,
    RANK_ABOVE,
    REDEALS_AT,
    Machine,
)
from cardtable.search.patience.compiled.machine.memory import Row
from cardtable.search.patience.compiled.machine.rules import size_of, starters, top_of


@inner
def _faces(position: Row, pile: int) -> int:
    faces = 0
    for at in range(position[pile], position[pile + 1]):
        faces |= 1 << (position[at] & FACE)
    return faces


@inner
def _union(table: Row, faces: int) -> int:
    found = 0
    while faces:
        found |= table[lowest_bit(faces)]
        faces &= faces - 1
    return found


@inner
def _send_home(m: Machine, free: int) -> int:
    """Send free cards to the foundations, and return all the faces that are there.

    `sizes` holds what each foundation has, and `moves` what it wants.
    """
    index = home = 0
    while m.homes[index] != m.piles:
        pile, allowed = m.homes[index], free
        index += 1
        if m.fit[pile] == RANK_ABOVE and m.previous[pile] != pile:
            allowed &= _union(m.alike, m.sizes[m.previous[pile]])
        while m.moves[pile] & allowed & ~m.sizes[pile]:
            new = m.moves[pile] & allowed & ~m.sizes[pile]
            m.sizes[pile] |= new
            m.moves[pile] |= _union(m.follow + m.group[pile] * CODES, new)
        home |= m.sizes[pile]
    return home


@inner
def _open_homes(m: Machine, position: Row) -> int:
    """Prepare the rows that `_send_home` uses, and return the faces that can be taken back."""
    index = returning = 0
    while m.homes[index] != m.piles:
        pile = m.homes[index]
        index += 1
        faces, starts = _faces(position, pile), starters(m, position, pile)
        follow = m.follow[m.group[pile] * CODES + top_of(position, pile)] if faces else starts
        m.sizes[pile], m.moves[pile] = faces, follow | (starts if m.gives[pile] else 0)
        returning |= faces if m.gives[pile] else 0
    return returning


@inner
def _leavers(m: Machine, position: Row, pile: int, placed: int, hosts: int) -> int:
    """Return the pile's cards that could leave the one beneath. Those `placed` need no host."""
    runs, leavers, above, tied, is_free = m.runs + m.group[pile] * CODES, 0, 0, 0, True
    for at in range(position[pile + 1] - 1, position[pile] - 1, -1):
        bit = 1 << (position[at] & FACE)
        lifts = is_free or runs[position[at]] & above != 0
        # A card cannot go on one that it carries.
        is_free = lifts and bit & placed | m.mates[position[at] & FACE] & hosts & ~tied != 0
        leavers |= bit if is_free else 0
        above, tied = bit if lifts else 0, 0 if is_free else tied | bit
    return leavers


@inner
def _can_be_sorted(m: Machine, position: Row, leavers: int) -> bool:
    for pile in range(m.waste):
        for at in range(position[pile], position[pile + 1]):
            face, is_base = position[at] & FACE, at == position[pile]
            follows = m.in_suit[position[at - 1] & FACE] >> face & 1 != 0
            if not (leavers >> face & 1 or (m.rank[face] == 13 if is_base else follows)):
                return False
    return True


@inner
def is_stuck(m: Machine, position: Row) -> bool:
    """Return whether cards block each other for good. It holds only where `may_stick` is set.

    It plays an easier game: a card that has once been free stays free, a space is never used up,
    and the whole stock is in reach. A card that gets nowhere even so loses the real game.
    """
    if may_gather(m, position):
        return False
    talon = _faces(position, m.waste) | _faces(position, m.stock)
    free, hosts = talon | _open_homes(m, position), talon if m.deals_rows else 0
    leavers, spaces, home, before = 0, 0, 0, -1
    while before != free + hosts + leavers + spaces + home:
        before, home = free + hosts + leavers + spaces + home, _send_home(m, free)
        for pile in range(m.waste):
            if m.kind[pile] == FOUNDATION:
                continue
            leavers |= _leavers(m, position, pile, home | spaces, hosts)
            bared, is_bare = 0, True
            for at in range(position[pile + 1] - 1, position[pile] - 1, -1):
                bit = 1 << (position[at] & FACE)
                bared, is_bare = bared | (bit if is_bare else 0), leavers & bit != 0
            free |= bared
            if m.kind[pile] == COLUMN:
                if is_bare and m.refilled[0] != m.piles:
                    return False
                hosts, spaces = hosts | bared, starters(m, position, pile) if is_bare else spaces
        waiting = free & ~hosts
        while waiting:
            face = lowest_bit(waiting)
            waiting &= waiting - 1
            hosts |= (1 << face) if spaces >> face & 1 or m.mates[face] & hosts else 0
    if m.homes[0] == m.piles:
        return not _can_be_sorted(m, position, leavers)
    return count_bits(home) < m.size - position[0]


@inner
def cannot_chain(m: Machine, position: Row) -> bool:
    """Return whether the ranks that are left could make no one chain, wherever their cards lay.

    A chain enters and leaves a rank once for each of its cards. On a ring of 13 ranks that settles
    how often it crosses each link between ranks, once its last rank is chosen.
    """
    if (
        size_of(position, m.stock)
        or position[m.piles + REDEALS_AT]
        or not size_of(position, m.chain)
    ):
        return False
    ends = m.sizes
    for rank in range(14):
        ends[rank] = 0
    for at in range(position[0], position[m.chain]):
        ends[m.rank[position[at] & ~DOWN]] += 2
    for at in range(position[m.chain + 1], position[m.piles]):
        ends[m.rank[position[at] & ~DOWN]] += 2
    ends[m.rank[top_of(position, m.chain)]] += 1
    alternating = 0
    for rank in range(1, 14):
        alternating += ends[rank] if rank & 1 else -ends[rank]
    for last in range(1, 14):
        crossings = alternating - (1 if last & 1 else -1) >> 1
        if ends[last] < 2 or (m.ring == 1 and crossings):
            continue
        stretches, rank = 0, 1
        while rank < 14 and crossings >= 0:
            before, crossings = crossings, ends[rank] - (rank == last) - crossings
            stretches += before == 0 and crossings > 0
            rank += 1
        if crossings >= 0 and stretches <= 1:
            return False
    return True
