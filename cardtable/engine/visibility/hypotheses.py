"""Following the unseen cards from move to move.

Each is a slot: the set of cards that it may be. A card drawn later has a slot of its own, so a seat
that lacked a suit may hold as many of it as it has drawn since. Where a seat handed on a card
unseen, it is not known which slot went, and the story splits.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_

from cardtable.engine.visibility.evidence import Evidence
from cardtable.engine.visibility.probing import mask_of

Slots = dict[str, list[int]]
Story = tuple[tuple[str, tuple[int, ...]], ...]

_MOST_STORIES = 24


def follow(
    sizes: Mapping[str, int], unseen: int, lessons: Iterable[Evidence]
) -> dict[Story, float]:
    """The likeliest stories that fit the lessons, from a table with these unseen cards."""
    stories: dict[Story, float] = {tuple((n, (unseen,) * size) for n, size in sizes.items()): 1.0}
    for lesson in lessons:
        sound: dict[Story, float] = {}
        mended: dict[Story, float] = {}
        for story, weight in stories.items():
            slots = {name: [mask & lesson.unseen for mask in masks] for name, masks in story}
            found = sound if _learn(slots, lesson) else mended
            for moved, share in _move(slots, lesson):
                told = tuple(
                    (name, tuple(sorted(moved[name]) if name in lesson.hands else moved[name]))
                    for name in lesson.sizes
                )
                found[told] = found.get(told, 0) + weight * share
        likeliest = sorted((sound or mended).items(), key=lambda entry: -entry[1])[:_MOST_STORIES]
        stories = {story: weight / likeliest[0][1] for story, weight in likeliest}
    return stories


def _learn(slots: Slots, lesson: Evidence) -> bool:
    """False if the story could not have led here. It is then mended, in case none could."""
    fits = True
    for card, origins in lesson.revealed:
        piles = [name for name in origins if slots.get(name)]
        piles.sort(key=lambda name: len(slots[name]) <= lesson.sizes.get(name, 0))
        pile = next((name for name in piles if _union(slots[name]) & card), None)
        if pile:
            # The narrowest slot leaves the most open.
            slots[pile].remove(min((m for m in slots[pile] if m & card), key=int.bit_count))
        elif piles:
            fits = False
            slots[piles[0]] = [lesson.unseen] * (len(slots[piles[0]]) - 1)
    for pile, size, none_of, one_of in lesson.findings:
        masks = [mask & ~none_of for mask in slots[pile][-size:]]
        if one_of and all(mask & ~one_of for mask in masks):
            able = [place for place, mask in enumerate(masks) if mask & one_of]
            if able:
                masks[max(able, key=lambda place: masks[place].bit_count())] &= one_of
        slots[pile][-size:] = masks
    for pile, masks in slots.items():
        if not all(masks):
            fits = False
            slots[pile] = [mask or lesson.unseen for mask in masks]
    return fits


def _move(slots: Slots, lesson: Evidence) -> Iterator[tuple[Slots, float]]:
    """Each way to send slots from the piles with too many to those with too few, and its chance."""
    for name in lesson.sizes:
        slots.setdefault(name, [])
    for name, cards in lesson.lost:
        slots[name] = slots.get(name, []) + [mask_of(cards)] * len(cards)

    def excess(name: str) -> int:
        return len(slots[name]) - lesson.sizes.get(name, 0)

    # A stock is used up before the discards are shuffled into a new one.
    for stock in [name for name in lesson.stocks if lesson.lost and excess(name) < 0]:
        for hand in lesson.hands:
            while slots[stock] and excess(hand) < 0:
                slots[hand].append(slots[stock].pop())
    givers = [name for name in slots if excess(name) > 0]
    takers = [name for name in slots for _ in range(-excess(name))]
    if len(givers) == 1 and not lesson.mixed and excess(givers[0]) >= len(takers):
        takers += [""] * (excess(givers[0]) - len(takers))
        yield from _give(slots, givers[0], takers, is_ordered=givers[0] in lesson.stocks)
        return
    # Any of the cards that moved may have gone anywhere.
    stirred = {*givers, *lesson.mixed}
    anything = _union(mask for name in stirred for mask in slots.get(name, ())) or lesson.unseen
    for name, size in lesson.sizes.items():
        kept = [] if name in lesson.mixed else slots[name]
        if name in givers and kept:
            kept = [_union(kept)] * size
        slots[name] = kept + [anything] * (size - len(kept))
    yield slots, 1.0


def _give(
    slots: Slots, giver: str, takers: list[str], is_ordered: bool
) -> list[tuple[Slots, float]]:
    ways = [(slots, 1.0)]
    for taker in takers:
        earlier, ways = ways[:_MOST_STORIES], []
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
