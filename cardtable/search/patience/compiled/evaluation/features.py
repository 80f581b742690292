"""The features that the evaluation counts in a position, as tables with a weight in each entry.

They speak of any spec's piles and cards, so one set of weights serves a whole family of games.
"""

from math import prod

TABLES: dict[str, tuple[int, tuple[int, ...]]] = {}
"""Where each table starts among the weights, and its shape."""


def _table(name: str, *shape: int) -> int:
    start = sum(prod(other) for _, other in TABLES.values())
    TABLES[name] = (start, shape)
    return start


# How a card lies in a column. A run is the cards that are joined, and its head is the lowest.
AT_THE_BASE, ON_HIDDEN, JOINED, ONLY_FITS, BROKEN = range(5)
LINKS = 5
NEEDS, DEPTHS, PROSPECTS, TWINS, BLOCKS, RANKS = 8, 6, 5, 3, 3, 14
"""A card's need is how many must go home before it. Its prospect is 0 to 2 for the cards to come
that it could go on, 3 if one is in the stock's reach, and 4 if one lies free. Its twin is 0 if a
copy is to come, 1 if one is in play, and else 2. It blocks 1 if it lies over a card that is needed
sooner, and 2 if that is of its suit."""

# The whole position
HOME = _table("cards home", 1)
STRAY = _table("strays", 1)
OPEN_HOME = _table("places freed of strays", 1)
STOCK = _table("cards in the stock", 1)
REDEALS = _table("redeals left", 4)
SPACES = _table("empty columns", 6)
CELLS = _table("empty cells", 6)
TURNED = _table("cards turning up", 5)
OUTS = _table("cards to come that would fit, by whether one is turning up", 2)

# Columns, cells and reserves
LIE = _table("card by link, blocking and twin", LINKS, BLOCKS, TWINS)
RANK = _table("card by link and rank", LINKS, RANKS)
NEED = _table("card by need, runs above and twin", NEEDS, 5, TWINS)
COVER = _table("card by need and cards above", 4, DEPTHS)
HEAD = _table("run by link, prospect, runs above and length", LINKS, PROSPECTS, 3, 3)
RUN = _table("run by length and runs above", RANKS, 3)
SHAPE = _table("column by hidden cards, runs and cards joined", 2, 9, 4)
HIDDEN = _table("column by hidden cards and breaks", 9, 4)
HIDDEN_NEED = _table("known hidden card by need and hidden cards above", 4, 4)
TIP = _table("column by cards to come that fit, and rank", 3, RANKS)
HELD = _table("card in a cell by need", NEEDS)
RESERVED = _table("cards in reserves", 1)

# The waste
WASTED = _table("cards in the waste, by whether it comes again", 2)
WASTE_RANK = _table("waste card by rank, blocking and twin", RANKS, BLOCKS, TWINS)
WASTE_NEED = _table("waste card by need, depth and twin", NEEDS, DEPTHS, TWINS)
WASTE_HOST = _table("waste card by prospect, depth and fit on the next", PROSPECTS, DEPTHS, 2)
ROUND = _table("card that goes round by reach, need and fit", 3, 4, 2)
ROUND_RANK = _table("card that goes round by reach and rank", 3, RANKS)

# Cards that leave by a mate
TO_CLEAR = _table("cards to clear", 1)
MATES = _table("card by depth, mates to come and mates to clear", 3, 9, 5)
SUPPLY = _table("card by its like to clear and all its mates", 4, 10)
FREE = _table("free card by free mates, its like free and duty", 3, 3, 4)
SLOT_LIE = _table("slot by freedom, being known and load", 5, 2, 8)
HEIGHT = _table("pile to clear by height", 14)
ACE_UP = _table("card that stays by cards beneath", 4)
JOKER = _table("joker by depth", 3)
CHANCE = _table("share of cards to come that free one, or two", 2, 13)
GOES_ON = _table("chance that a card turning up goes on the chain", 1)

# Rows and lines
IN_ORDER = _table("cards in order", 1)
IN_SEQUENCE = _table("neighbours in sequence", 1)
DEAD_GAP = _table("gaps that take nothing", 1)
LINE_PILE = _table("pile in a line by mates left", 10)
LINE_NEAR = _table("mates in a line by distance", 4)
SWEEPERS = _table("distance of a whole rank from the end of a line", 1)

# Columns that take any card
SLACK = _table("card by turns before the one beneath, from -7, and sharing its foundation", 16, 2)
WAIT = _table("card by turns to wait", 14)
DUE = _table("column by its top card's turn", 14)

FEATURES = _table("end", 0)
del TABLES["end"]
PHASES = 64
"""A game's phase goes from this at the deal to 0 when no cards are to come."""
