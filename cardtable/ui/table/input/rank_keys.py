"""A rank's key goes to the cards of that rank, and Enter then plays them.

The keys are what the cards themselves show, in every language. The Dutch H for a king or the
Swedish D for a queen would clash with Hint and Draw.
"""

from cardtable.api import RANKS, Card, Move, tr
from cardtable.engine.layout.gestures import Gestures, Grip, Spot
from cardtable.engine.visibility.seat_view import held_piles
from cardtable.ui.table.input.handling import Handling

RANK_OF_KEY = {key: rank for rank, key in enumerate(RANKS, 1)} | {"0": 10, "1": 10, "X": 0}


def pick_rank(handling: Handling, key: str) -> None:
    """Focus a card of the key's rank. The same key again goes to the next card, or fewer cards."""
    gestures = handling.gestures
    named = [spot for spot in _within_reach(gestures) if _is_named(gestures, spot, key)]
    routes = gestures.routes(handling.held) if handling.held else []
    ends = [Spot(route.pile, route.position) for route in routes if route.position is not None]
    if ends := [spot for spot in ends if _is_named(gestures, spot, key)]:
        handling.go_to(_after(handling.focus, ends), handling.held)
    elif playable := [spot for spot in named if _has_move(gestures, spot)]:
        spot = _after(handling.focus if handling.typed == key else None, playable)
        handling.go_to(spot, _to_hold(handling, spot))
        handling.typed = key
    elif named:
        handling.refuse(Grip(named[0].pile, (named[0].position,)))
    else:
        handling.refused.emit(Move(), tr("You have no card of that rank to play."))


def _within_reach(gestures: Gestures) -> list[Spot]:
    piles = [
        move.source for move in gestures.moves if move.source and (move.cards or not move.label)
    ]
    piles = piles or held_piles(gestures.state, gestures.viewer)
    spots = [spot for pile in dict.fromkeys(piles) for spot in gestures.spots(pile)]
    return [spot for spot in spots if spot.position >= 0]


def _is_named(gestures: Gestures, spot: Spot, key: str) -> bool:
    card: Card = gestures.state[spot.pile][spot.position]
    if card.face_up:
        return card.rank == RANK_OF_KEY[key]
    # Cards that are chosen face down go by their number from the left.
    is_chosen = any(m.source == spot.pile and m.position == spot.position for m in gestures.moves)
    return is_chosen and key == str(spot.position + 1)


def _has_move(gestures: Gestures, spot: Spot) -> bool:
    alone = Grip(spot.pile, (spot.position,))
    return bool(gestures.routes(gestures.grip(spot))) or gestures.leads_to_move(alone)


def _after(focus: Spot | None, spots: list[Spot]) -> Spot:
    return spots[(spots.index(focus) + 1) % len(spots)] if focus in spots else spots[0]


def _to_hold(handling: Handling, spot: Spot) -> Grip | None:
    gestures = handling.gestures
    if gestures.awaits_choice(spot.pile):
        return handling.held
    grip = gestures.grip(spot)
    is_exchange = any(route.position is not None for route in gestures.routes(grip))
    return grip if is_exchange or gestures.gathers(spot.pile) else None
