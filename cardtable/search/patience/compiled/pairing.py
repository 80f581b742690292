"""Proof that covering cards cannot all be paired off, even with the whole stock in reach."""

from collections import Counter

from cardtable.api import State
from cardtable.api.patience.spec import Spec

WORK = 30_000
Spare = tuple[int, ...]
"""How many cards of each rank the stock and the waste have."""


def cannot_pair_off(spec: Spec, state: State) -> bool:
    """Return whether a pairing game is lost even with every card of the stock in reach.

    Going through the stock gives the real game far too many positions to try them all.
    """
    slots, discards = spec.of_kind("slot"), spec.of_kind("discard")
    others = spec.of_kind("stock", "waste", "discard")
    if not spec.pairs or len(slots) != 1 or len(others) + 1 != len(spec.groups):
        return False
    group, total, alone = slots[0], spec.pairs.total, discards[0].starts
    if group.goal != "empty" or spec.deals_rows or any(other.build for other in others):
        return False
    bit = {pile: 1 << index for index, pile in enumerate(group.piles)}
    cards = [
        (bit[pile], sum(map(bit.__getitem__, over)), state[pile][-1].rank)
        for pile, over in zip(group.piles, group.covers, strict=True)
        if state[pile]
    ]
    counts = Counter(c.rank for pile in ("stock", "waste") for c in state.piles.get(pile, ()))
    start = (sum(card[0] for card in cards), tuple(counts[rank] for rank in range(14)))
    seen, waiting = {start}, [start]
    while waiting:
        left, spare = waiting.pop()
        if not left or len(seen) > WORK:
            return False
        free = [(own, rank) for own, over, rank in cards if own & left and not over & left]
        after: list[tuple[int, Spare]] = []
        for own, rank in free:
            mate = total - rank if total else rank
            if 0 <= mate < 14 and spare[mate]:
                after.append((left ^ own, (*spare[:mate], spare[mate] - 1, *spare[mate + 1 :])))
            after += [(left ^ own ^ other, spare) for other, r in free if r == mate and other < own]
            after += [(left ^ own, spare)] * (rank in alone)
        waiting += [each for each in after if each not in seen]
        seen.update(after)
    return True
