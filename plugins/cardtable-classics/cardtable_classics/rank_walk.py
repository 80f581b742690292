"""Whether cards of given ranks could make one chain, wherever they lay.

A chain is a walk round a ring of the 13 ranks. A rank is entered and left once for each of its
cards, and on a ring of odd length that settles how often each link between ranks is crossed.
"""

from functools import lru_cache

RING = 13


@lru_cache(maxsize=200_000)
def can_chain(counts: bytes, start: int) -> bool:
    """`counts` has the number of cards of each rank from the ace, and `start` is such an index."""
    ends = [2 * count for count in counts]
    ends[start] += 1
    return not any(counts) or any(_can_end(ends, last) for last in range(RING) if counts[last])


def _can_end(ends: list[int], last: int) -> bool:
    ends = ends.copy()
    ends[last] -= 1
    crossings = (sum(ends[::2]) - sum(ends[1::2])) // 2
    stretches = 0
    for rank_ends in ends:
        before, crossings = crossings, rank_ends - crossings
        if crossings < 0:
            return False
        stretches += before == 0 < crossings
    return stretches <= 1
