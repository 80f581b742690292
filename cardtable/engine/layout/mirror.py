"""Mirrors a layout for left-handed play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from string import digits

from cardtable.api import Place

_TOUCH = 0.1


@lru_cache(maxsize=2)
def mirrored(places: tuple[Place, ...]) -> tuple[Place, ...]:
    """Move each group of piles to the other side. It keeps its order, which rules may refer to.

    Only where groups would then collide is every pile mirrored by itself.
    """
    groups: dict[str, list[Place]] = {}
    for place in places:
        groups.setdefault(place.pile.rstrip(digits), []).append(place)
    shifts = {name: -min(p.x for p in g) - max(map(_right, g)) for name, g in groups.items()}
    moved = tuple(replace(p, x=p.x + shifts[p.pile.rstrip(digits)]) for p in places)
    if _overlaps(moved) <= _overlaps(places):
        return moved
    return tuple(replace(place, x=-_right(place)) for place in places)


def _right(place: Place) -> float:
    is_sideways = place.fan in ("right", "left", "hand")
    return place.x + (max(place.span, place.scale) if is_sideways else place.scale)


def _bottom(place: Place) -> float:
    return place.y + (max(place.span, place.scale) if place.fan == "down" else place.scale)


def _overlaps(places: Sequence[Place]) -> set[tuple[str, str]]:
    return {
        (one.pile, other.pile)
        for one, other in combinations([place for place in places if not place.off_table], 2)
        if min(_right(one), _right(other)) - max(one.x, other.x) > _TOUCH
        and min(_bottom(one), _bottom(other)) - max(one.y, other.y) > _TOUCH
    }
