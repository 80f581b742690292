"""Tracks hypotheses about where the unseen cards are, from move to move.

A hypothesis gives each unseen card a slot, which is the bit mask of the cards that it may be. For
example, a seat that had no hearts and then drew twice has only two slots that allow a heart. When a
seat passes a card unseen, any of its slots may have gone, so the hypothesis splits into several.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_

from cardtable.engine.visibility.evidence import Evidence
from cardtable.engine.visibility.probing import mask_of

Slots = dict[str, list[int]]
Hypothesis = tuple[tuple[str, tuple[int, ...]], ...]

_MOST_HYPOTHESES = 24


def follow(
    sizes: Mapping[str, int], unseen: int, moves: Iterable[Evidence]
) -> dict[Hypothesis, float]:
    """Return the likeliest hypotheses that fit the evidence, each with its weight."""
    hypotheses: dict[Hypothesis, float] = {
        tuple((n, (unseen,) * size) for n, size in sizes.items()): 1.0
    }
    for evidence in moves:
        fitting: dict[Hypothesis, float] = {}
        widened: dict[Hypothesis, float] = {}
        for hypothesis, weight in hypotheses.items():
            slots = {name: [mask & evidence.unseen for mask in masks] for name, masks in hypothesis}
            found = fitting if _learn(slots, evidence) else widened
            for moved, share in _move(slots, evidence):
                following = tuple(
                    (name, tuple(sorted(moved[name]) if name in evidence.hands else moved[name]))
                    for name in evidence.sizes
                )
                found[following] = found.get(following, 0) + weight * share
        likeliest = sorted((fitting or widened).items(), key=lambda entry: -entry[1])[
            :_MOST_HYPOTHESES
        ]
        hypotheses = {hypothesis: weight / likeliest[0][1] for hypothesis, weight in likeliest}
    return hypotheses


def _learn(slots: Slots, evidence: Evidence) -> bool:
    """Narrow the slots by a move's evidence, and return whether they fit it.

    Slots that do not fit are widened, for use if no hypothesis fits.
    """
    fits = True
    for card, origins in evidence.revealed:
        piles = [name for name in origins if slots.get(name)]
        piles.sort(key=lambda name: len(slots[name]) <= evidence.sizes.get(name, 0))
        pile = next((name for name in piles if _union(slots[name]) & card), None)
        if pile:
            # Removing the narrowest slot keeps the most possibilities open.
            slots[pile].remove(min((m for m in slots[pile] if m & card), key=int.bit_count))
        elif piles:
            fits = False
            slots[piles[0]] = [evidence.unseen] * (len(slots[piles[0]]) - 1)
    for pile, size, none_of, one_of in evidence.findings:
        masks = [mask & ~none_of for mask in slots[pile][-size:]]
        if one_of and all(mask & ~one_of for mask in masks):
            able = [place for place, mask in enumerate(masks) if mask & one_of]
            if able:
                masks[max(able, key=lambda place: masks[place].bit_count())] &= one_of
        slots[pile][-size:] = masks
    for pile, masks in slots.items():
        if not all(masks):
            fits = False
            slots[pile] = [mask or evidence.unseen for mask in masks]
    return fits


def _move(slots: Slots, evidence: Evidence) -> Iterator[tuple[Slots, float]]:
    """Yield each way to move slots from piles with too many to those with too few.

    Each comes with its probability.
    """
    for name in evidence.sizes:
        slots.setdefault(name, [])
    for name, cards in evidence.lost:
        slots[name] = slots.get(name, []) + [mask_of(cards)] * len(cards)

    def excess(name: str) -> int:
        return len(slots[name]) - evidence.sizes.get(name, 0)

    # A stock is used up before the discards are shuffled into a new one.
    for stock in [name for name in evidence.stocks if evidence.lost and excess(name) < 0]:
        for hand in evidence.hands:
            while slots[stock] and excess(hand) < 0:
                slots[hand].append(slots[stock].pop())
    givers = [name for name in slots if excess(name) > 0]
    takers = [name for name in slots for _ in range(-excess(name))]
    if len(givers) == 1 and not evidence.mixed and excess(givers[0]) >= len(takers):
        takers += [""] * (excess(givers[0]) - len(takers))
        yield from _give(slots, givers[0], takers, is_ordered=givers[0] in evidence.stocks)
        return
    # Any of the cards that moved may have gone anywhere.
    stirred = {*givers, *evidence.mixed}
    anything = _union(mask for name in stirred for mask in slots.get(name, ())) or evidence.unseen
    for name, size in evidence.sizes.items():
        kept = [] if name in evidence.mixed else slots[name]
        if name in givers and kept:
            kept = [_union(kept)] * size
        slots[name] = kept + [anything] * (size - len(kept))
    yield slots, 1.0


def _give(
    slots: Slots, giver: str, takers: list[str], is_ordered: bool
) -> list[tuple[Slots, float]]:
    ways = [(slots, 1.0)]
    for taker in takers:
        earlier, ways = ways[:_MOST_HYPOTHESES], []
        for way, share in earlier:
            masks = way[giver][-1:] if is_ordered else way[giver]
            for mask, count in Counter(masks).items():
                kept = way[giver][::-1]
                kept.remove(mask)
                changes = {giver: kept[::-1], taker: [*way.get(taker, ()), mask]}
                ways.append((way | changes, share * count / len(masks)))
    return ways


def _union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
