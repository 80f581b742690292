"""Dealing the unseen cards so that they fit all that a seat has seen."""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import Any

from cardtable.api import Card, Game, View
from cardtable.engine.visibility.evidence import lesson, unknown_sizes, unseen_in
from cardtable.engine.visibility.hypotheses import Story, follow
from cardtable.engine.visibility.probing import BIT, mask_of

MOVES_RECALLED = 200


def sampler_of(game: Game, view: View) -> "Sampler":
    """Makes the view's samples fit its moves. The work is put off until one is asked for."""
    if not isinstance(view._dealer, Sampler):
        object.__setattr__(view, "_dealer", Sampler(game, view))
    assert isinstance(view._dealer, Sampler)
    return view._dealer


class Sampler:
    def __init__(self, game: Game, view: View) -> None:
        recalled = min(MOVES_RECALLED, len(view._trail), len(view.played))
        self._game, self._seat, self._unseen = game, view.seat, view.unseen
        self._known = (*view._trail[len(view._trail) - recalled :], view.state)
        self._played = view.played[len(view.played) - recalled :]

    def __reduce__(self) -> tuple[Any, ...]:
        """The rules stay behind when a view is sent to another process."""
        return type(None), ()

    @cached_property
    def stories(self) -> dict[Story, float]:
        """Those that the unseen cards can fill, each with its weight."""
        game, known = self._game, self._known
        lessons = (
            lesson(game, self._seat, before, move, after)
            for before, (_, move), after in zip(known, self._played, known[1:], strict=False)
        )
        found = follow(unknown_sizes(known[0]), mask_of(unseen_in(game, known[0])), lessons)
        misfits = {story: _deal(story, self._unseen, Random(0))[1] for story in found}
        fewest = min(misfits.values())
        return {story: weight for story, weight in found.items() if misfits[story] == fewest}

    @cached_property
    def _tells_nothing(self) -> bool:
        unseen = mask_of(self._unseen)
        slots = (mask for story in self.stories for _, masks in story for mask in masks)
        return not self._played or not unseen or all(mask & unseen == unseen for mask in slots)

    def __call__(self, seed: int) -> dict[str, list[Card]] | None:
        """The cards for each pile, or None if any way to deal them will do."""
        if self._tells_nothing:
            return None
        # Of Random's methods only `random` gives the same numbers in every Python version.
        chance, limits = Random(seed), list(accumulate(self.stories.values()))
        story = list(self.stories)[bisect(limits[:-1], chance.random() * limits[-1])]
        return self._fill(story, chance)

    def likeliest(self) -> tuple[Story, dict[str, list[Card]]]:
        """A story, and one way to fill it."""
        story = next(iter(self.stories))
        return story, self._fill(story, Random(0))

    def _fill(self, story: Story, chance: Random) -> dict[str, list[Card]]:
        cards = iter(_deal(story, self._unseen, chance)[0])
        return {name: [next(cards) for _ in masks] for name, masks in story}


def _deal(story: Story, unseen: Sequence[Card], chance: Random) -> tuple[list[Card], int]:
    """A card for each slot, and how many of them do not fit."""
    slots = [mask for _, masks in story for mask in masks]
    random = chance.random
    order = sorted(range(len(slots)), key=lambda _: random())
    holder: dict[int, Card] = {}

    def place(card: Card, tried: set[int]) -> bool:
        """In a free slot, or else in one whose card can move on."""
        bit = BIT[card]
        for slot in order:
            if slots[slot] & bit and slot not in holder:
                holder[slot] = card
                return True
        for slot in order:
            if slots[slot] & bit and slot not in tried:
                tried.add(slot)
                if place(holder[slot], tried):
                    holder[slot] = card
                    return True
        return False

    misfits = [card for card in sorted(unseen, key=lambda _: random()) if not place(card, set())]
    spare = iter(misfits)
    cards = [holder.get(slot) or next(spare) for slot in range(len(slots))]
    # First come, first served favours some deals, and exchanges even that out.
    for slot in [*order, *order]:
        other = int(random() * len(slots))
        if slots[slot] & BIT[cards[other]] and slots[other] & BIT[cards[slot]]:
            cards[slot], cards[other] = cards[other], cards[slot]
    return cards, len(misfits)
