"""Proof that cards block each other for good, in a game of one pack.

It plays an easier game: a card that has once been free stays free, a space is never used up, and
the whole stock is in reach. A card that gets nowhere even so loses the real game.
"""

from cardtable.compiled import inner, lowest_bit
from cardtable.search.patience.packed.keys import may_gather
from cardtable.search.patience.packed.machine import (
    BASE_AT,
    CODES,
    COLUMN,
    FACE,
    FOUNDATION,
    RANK_ABOVE,
    SUITS,
    Machine,
)
from cardtable.search.patience.packed.memory import Row
from cardtable.search.patience.packed.rules import top_of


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
    """Adds to what each foundation has in `sizes` and wants in `moves`. Gives all they have."""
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
def is_stuck(m: Machine, position: Row) -> bool:
    """Only where the machine `may_stick`."""
    if may_gather(m, position):
        return False
    base, talon = position[m.piles + BASE_AT], _faces(position, m.waste) | _faces(position, m.stock)
    free, hosts, everything, spaces = talon, talon if m.deals_rows else 0, talon, 0
    for pile in range(m.waste):
        table, faces = m.group[pile] * CODES, _faces(position, pile)
        everything |= faces
        if m.kind[pile] == FOUNDATION:
            free |= faces if m.gives[pile] else 0
            m.sizes[pile] = faces
            starts = m.starts[m.group[pile] * 16 + base]
            m.moves[pile] = m.follow[table + top_of(position, pile)] if faces else starts
            m.moves[pile] |= starts if m.gives[pile] else 0
    moved, before, home, unsorted = 0, -1, 0, 0
    while before != free + hosts + moved + spaces + home:
        before, home = free + hosts + moved + spaces + home, _send_home(m, free)
        unsorted = 0
        for pile in range(m.waste):
            if m.kind[pile] == FOUNDATION:
                continue
            table, is_free, above, tied = m.group[pile] * CODES, True, 0, 0
            for at in range(position[pile + 1] - 1, position[pile] - 1, -1):
                face = position[at] & FACE
                bit = 1 << face
                if is_free:
                    free |= bit
                    hosts |= bit if m.kind[pile] == COLUMN else 0
                lifts = is_free or m.runs[table + position[at]] & above != 0
                is_free = lifts and bit & (home | spaces) | m.mates[face] & hosts & ~tied != 0
                moved |= bit if is_free else 0
                above, tied = bit if lifts else 0, 0 if is_free else tied | bit
                if m.goal[pile] == SUITS and not is_free:
                    below = position[at - 1] & FACE if at > position[pile] else FACE
                    unsorted += not m.in_suit[below] & bit if below < FACE else m.rank[face] != 13
            if is_free and m.kind[pile] == COLUMN:
                if m.refilled[0] != m.piles:
                    return False
                spaces = m.starts[m.group[pile] * 16 + base]
        waiting = free & ~hosts
        while waiting:
            face = lowest_bit(waiting)
            waiting &= waiting - 1
            hosts |= (1 << face) if spaces >> face & 1 or m.mates[face] & hosts else 0
    return unsorted > 0 if m.homes[0] == m.piles else home != everything
