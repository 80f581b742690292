"""Turns up a patience's hidden cards, for the eye and in words."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from cardtable.api import UNKNOWN, Card, Place, State, tr
from cardtable.api.text import capital
from cardtable.engine.text.names import place_name
from cardtable.engine.visibility.seat_view import seen_position


def turned_up(state: State) -> State:
    """Return the position as the player would see it with every card face up."""
    roles = {pile: replace(state.role(pile), seen_by=(1,)) for pile in state.piles}
    piles = {pile: [card.up for card in cards] for pile, cards in state.piles.items()}
    return seen_position(state.with_piles(piles).with_roles(roles), 1)


def listed(state: State, places: Mapping[str, Place], name: Callable[[Card], str]) -> str:
    """List the hidden cards of the piles in `places`, from the top of each pile down."""
    lines = []
    for pile in (pile for pile in state.piles if pile in places):
        is_open = state.role(pile).shows_to(1)
        cards = [card.up for card in reversed(state[pile]) if not (is_open and card.face_up)]
        if cards:
            fields = {"pile": place_name(places, pile), "cards": ", ".join(map(name, cards))}
            lines.append(capital(tr("{pile}, hidden cards from the top: {cards}.", **fields)))
    return " ".join(lines)


def has_any(state: State) -> bool:
    return any(UNKNOWN in cards for cards in seen_position(state, 1).piles.values())
