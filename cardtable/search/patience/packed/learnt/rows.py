"""The rows of a network's weights, and the items that name them."""

from math import prod

import numpy as np
from numpy.typing import NDArray

LAYOUT = 1
"""Raise it with any change to the rows or their meaning, since games keep networks of their own."""
WIDTH = 32
Weights = NDArray[np.float32]

_sizes: list[int] = []


def _table(*shape: int) -> int:
    _sizes.append(prod(shape))
    return sum(_sizes[:-1])


# An item is its kind and four rows. A card's kind is its suit, and a pile follows its cards.
ITEM = 5
SUITS = 4
PILE, CONTEXT, DIRECT, END = range(SUITS, SUITS + 4)
"""A `CONTEXT` is added to every suit and pile, and a `DIRECT` goes past them."""
MOST_ITEMS = 272

ON_TOP, UNDER_ONE, UNDER_TWO, NEAR_IN_WASTE, BURIED, FAR_IN_WASTE, DEEP_IN_WASTE, NOWHERE = range(8)
PLACES = 8
"""Where a seen card lies, from the easiest to get at."""
TWINS = 5
"""Its other copy is near the top, buried, deep in the waste, home, or to come."""
RANKS, LINKS, NEEDS, DEPTHS, TO_COME = 13, 5, 9, 10, 3
"""A card's need is how many must go home before it can."""
FEW_NEEDS = 6
"""Those beyond are as the last."""

# The layers after the first
FROM_SUITS = _table(32)
FROM_PILES = _table(32)
OUTPUT = _table(1)
NOTHING = _table(1)
_SHARED = len(_sizes)

# A card in a column
LIE = _table(RANKS, LINKS, 5, 2)
"""By rank, link, cards above, and whether it lies over a lower card of its suit."""
BURIAL = _table(NEEDS, FEW_NEEDS + 1, TWINS)
"""By need, the greatest need above it, and twin."""
HOST = _table(LINKS, PLACES, TO_COME, 3, 3)
"""By link, the place and the number to come of the cards it fits on, runs above, cards joined."""
BLOCKING = _table(FEW_NEEDS, FEW_NEEDS + 1, 4, 2)
"""By need, the least need beneath it, its need on the slowest foundation, and being joined."""

# A card in the waste
WASTE_LIE = _table(RANKS, DEPTHS, 3)
WASTE_NEED = _table(NEEDS, DEPTHS, TWINS)
WASTE_HOST = _table(PLACES, TO_COME, DEPTHS // 2, 3)
"""The last is whether it fits on the card above it, or that one on it."""
WASTE_BLOCKING = _table(RANKS, FEW_NEEDS + 1, 3)

# Piles
HOME = _table(RANKS + 1)
COLUMN_SHAPE = _table(8, 6, 4)
"""By hidden cards, runs, and cards joined."""
COLUMN_SIZE = _table(14, 2)
COLUMN_TIP = _table(TO_COME, RANKS)
WASTE_SIZE = _table(64)

# The whole position. Each entry has a row for `CONTEXT` and then one for `DIRECT`.
STOCK = _table(48, 2)
SPACES = _table(6, 4, 2)
HIDDEN = _table(32, 2)
OUTS = _table(16, 2)
COLUMNS = _table(16, 2)
BUILD = _table(5, 2, 2)
PACKS = _table(4, 2)
REFILL = _table(3, 2, 2, 2)
"""By what refills a space, whether any card may go there, and drawing more than one."""

ROWS = sum(_sizes)

# A network for chains gives the same rows other meanings.
del _sizes[_SHARED:]
AMOUNTS, DUTIES, DISTANCES = 8, 9, 7
"""How many cards lie over or under one is told roughly. Its duty is how many it alone covers, and
how many more with one other card. A distance is 0 to 3 ranks, an unseen card, a joker, or none."""
SORTS = 5
SEEN, SPARE, JOKER, TURNING, FACE_DOWN = range(SORTS)
STANDINGS = 4 * 5 * 5 + 1
"""Of a rank: its cards that are free, covered and to come. The last is beyond a king or an ace."""
REACH = 3
"""How many ranks to either side a rank is told of."""

CHAIN_LIE = _table(SORTS, AMOUNTS, AMOUNTS)
CHAIN_DUTY = _table(SORTS, 3, DUTIES)
CHAIN_ABOVE = _table(AMOUNTS, DISTANCES, DISTANCES)
CHAIN_BELOW = _table(3, DISTANCES, DISTANCES)
STANDING = _table(2 * REACH + 1, STANDINGS)
FROM_TOP = _table(2 * REACH + 2)
NO_RANK = _table(1)
CHAIN_STOCK = _table(48, 2)
CHAIN_LEFT = _table(48, 2)
CHAIN_RULES = _table(5, 2, 2, 2)
"""By jokers to come, a redeal, and king and ace being neighbours."""
CHAIN_TURNING = _table(5, 2, 2)
"""By cards turning up, and whether any card may follow."""
