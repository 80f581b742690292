"""The nodes of a search, waiting in a pairing heap for each stage of the game.

The stages take turns, since one queue would stay among the variations of a good-looking dead end.
"""

from cardtable.compiled import inlined, inner, leading_zeros, lowest_bit
from cardtable.search.patience.compiled.machine.layout import CROWDS, Machine
from cardtable.search.patience.compiled.machine.memory import Row

PARENT, MOVE, PRIORITY, CHILD, SIBLING, LEAD, COST, COUNTS, CROWD = range(9)
FIELDS = 9
SLOT = CHILD
"""The field that says where a node's position is stored, once the node has left its queue."""
ROOT = 1
"""Node 0 stands for none."""


@inlined
def fields_of(m: Machine, node: int) -> Row:
    return m.nodes + node * FIELDS


@inlined
def _meld(nodes: Row, one: int, other: int) -> int:
    if not other:
        return one
    if nodes[other * FIELDS + PRIORITY] > nodes[one * FIELDS + PRIORITY]:
        one, other = other, one
    nodes[other * FIELDS + SIBLING] = nodes[one * FIELDS + CHILD]
    nodes[one * FIELDS + CHILD] = other
    return one


@inner
def push(m: Machine, stage: int, node: int) -> None:
    m.nodes[node * FIELDS + CHILD] = 0
    while m.stage_words <= stage >> 6:
        m.busy[m.stage_words] = 0
        m.stage_words += 1
    waiting = m.queues[stage] if m.busy[stage >> 6] >> (stage & 63) & 1 else 0
    m.queues[stage] = _meld(m.nodes, node, waiting)
    m.busy[stage >> 6] |= 1 << (stage & 63)


@inner
def _take(m: Machine, stage: int) -> int:
    nodes, node, pairs, root = m.nodes, m.queues[stage], 0, 0
    one = nodes[node * FIELDS + CHILD]
    while one:
        other = nodes[one * FIELDS + SIBLING]
        rest = nodes[other * FIELDS + SIBLING] if other else 0
        one = _meld(nodes, one, other)
        nodes[one * FIELDS + SIBLING] = pairs
        pairs, one = one, rest
    while pairs:
        rest = nodes[pairs * FIELDS + SIBLING]
        root, pairs = _meld(nodes, pairs, root), rest
    m.queues[stage] = root
    if not root:
        m.busy[stage >> 6] &= ~(1 << (stage & 63))
    return node


@inner
def pop(m: Machine) -> int:
    """Take the best node of the next stage, or return 0 if there is none.

    A node loses priority with each doubling of the similar nodes that were taken before it.
    """
    word = m.stage >> 6
    busy = m.busy[word] & -2 << (m.stage & 63)
    for _ in range(m.stage_words):
        if busy:
            break
        word = word + 1 if word + 1 < m.stage_words else 0
        busy = m.busy[word]
    if not busy:
        return 0
    m.stage = word * 64 + lowest_bit(busy)
    while True:
        node = _take(m, m.stage)
        if not m.crowding:
            return node
        fields = fields_of(m, node)
        crowd, charged = fields[CROWD] & CROWDS - 1, fields[CROWD] // CROWDS
        due = 64 - leading_zeros(m.crowds[crowd]) - charged
        if due <= 0:
            m.crowds[crowd] += 1
            return node
        fields[CROWD] += due * CROWDS
        fields[PRIORITY] -= due * m.crowding
        push(m, m.stage, node)
