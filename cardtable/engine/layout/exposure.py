"""Works out which cards of a layout show enough of themselves to be pointed at."""

from collections.abc import Mapping, Sequence
from itertools import product

from cardtable.api import Card, Place, State
from cardtable.engine.visibility.seat_view import GROUPS

_CARD = 0.91
"""A card's share of a layout unit. The rest is the gap."""
_PROBES = (0.04, 0.27, 0.5, 0.73, 0.96)
_LEFTWARD = {"hand": 0.5, "left": 1}
"""The share of a fan's spread that goes to the left of a lone card."""


def drawing_order(place: Place, state: State, viewer: int) -> list[int]:
    """List a pile's positions from the lowest card drawn to the highest. An open hand is sorted."""
    return [position for group in drawing_groups(place, state, viewer) for position in group]


def drawing_groups(place: Place, state: State, viewer: int) -> list[list[int]]:
    """Split the drawing order into the groups of cards that stand apart."""
    cards = state.piles.get(place.pile, ())
    rest, groups = list(range(len(cards))), []
    if place.fan == "hand" and state.role(place.pile).shows_to(viewer):
        rest.sort(key=[_hand_order(card) for card in cards].__getitem__)
        for group in dict(state.data.get(GROUPS, ())).get(place.pile, ()):
            groups.append([rest.pop([cards[i] for i in rest].index(card)) for card in group])
    return [*groups, rest] if rest else groups


def exposed(place: Place, order: Sequence[int]) -> Sequence[int]:
    """Return the positions that the rest of the pile does not hide."""
    if is_squared(place):
        return order[-1:]
    return order[-place.shown :] if place.shown else order


def is_squared(place: Place) -> bool:
    no_room = place.fan in ("right", "left", "hand") and place.span <= place.scale
    return place.fan == "stack" or place.step == 0 or no_room


def hiding(places: Mapping[str, Place], state: State, pile: str) -> list[str]:
    """Return the piles that together cover all of this one, or [] if part of it shows."""
    place, names = places[pile], list(places)
    if len(state[pile]) > 1 and not is_squared(place) and place.shown != 1:
        return []
    # Any card lies over an outline, and a later pile's cards over an earlier one's.
    above = names[names.index(pile) + 1 :] if state[pile] else names
    covers = [
        places[name] for name in above if state.piles.get(name) and not places[name].off_table
    ]
    left, size = _left(place), _CARD * place.scale
    found = set()
    for across, down in product(_PROBES, repeat=2):
        x, y = left + across * size, place.y + down * size
        cover = next((cover for cover in covers if _lies_on(cover, state, x, y)), None)
        if cover is None:
            return []
        found.add(cover.pile)
    return sorted(found)


def _lies_on(place: Place, state: State, x: float, y: float) -> bool:
    """Return whether a pile covers a point.

    A fan is taken at its narrowest, since its real width depends on the window and the deck.
    """
    count = min(len(state[place.pile]), place.shown or len(state[place.pile]))
    spread = 0.0
    if not is_squared(place) and place.step is None:
        spread = max(0.0, min(place.span - place.scale, 0.12 * place.scale * (count - 1)))
    wide, tall = (0.0, spread) if place.fan == "down" else (spread, 0.0)
    left, size = _left(place) - wide * _LEFTWARD.get(place.fan, 0), _CARD * place.scale
    return 0 <= x - left <= size + wide and 0 <= y - place.y <= size + tall


def _left(place: Place) -> float:
    return place.x + max(0.0, place.span - place.scale) * _LEFTWARD.get(place.fan, 0)


def _hand_order(card: Card) -> tuple[int, str]:
    """Sort aces high and jokers last.

    Face-down cards stay unsorted, since sorting would give them away.
    """
    return ({1: 14, 0: 15}.get(card.rank, card.rank), card.suit) if card.face_up else (0, "")
