"""A network's part in a search and in a playout."""

from cardtable.compiled import inner
from cardtable.search.patience.packed.learnt import rows as r
from cardtable.search.patience.packed.learnt.chains import describe_chain
from cardtable.search.patience.packed.learnt.describing import describe
from cardtable.search.patience.packed.learnt.network import NAT, chance, log_odds
from cardtable.search.patience.packed.learnt.vectors import put_float
from cardtable.search.patience.packed.machine import CLEARING, MOST_LESSONS, Machine
from cardtable.search.patience.packed.memory import Row
from cardtable.search.patience.packed.rules import size_of

CONSOLATION = 0.1
"""What all the cards at home would be worth in a lost game, so that it is still played well."""


@inner
def _describe(m: Machine, position: Row) -> None:
    if m.style == CLEARING:
        describe_chain(m, position)
    else:
        describe(m, position)


@inner
def judge(m: Machine, position: Row) -> int:
    """The merit of a position from which a new card is about to be seen."""
    _describe(m, position)
    return int(NAT * log_odds(m.network, m.items, m.sums))


@inner
def lead_chance(m: Machine) -> float:
    return chance(m.lead_merits[0] / NAT)


@inner
def consolation(m: Machine, position: Row) -> float:
    index, home = 0, m.size - position[0]
    while m.to_win[index] != m.piles:
        home -= size_of(position, m.to_win[index])
        index += 1
    return CONSOLATION * home / (m.size - position[0])


@inner
def note_lesson(m: Machine, position: Row) -> None:
    """Keeps its items for `learning`, with the chance that the last search found."""
    if m.lessons < MOST_LESSONS:
        _describe(m, position)
        kept = m.lesson_items + m.lessons * r.MOST_ITEMS * r.ITEM
        for at in range(r.MOST_ITEMS * r.ITEM):
            kept[at] = m.items[at]
        put_float(m.lesson_chances, m.lessons, lead_chance(m))
        m.lessons += 1
