"""Finds the cards that a player asks about: those that can move, have a rank, or are covered."""

from cardtable.api.moves import moved_positions
from cardtable.engine.layout.gestures import Gestures, Spot
from cardtable.ui.table.scene import TableScene


def in_sight(gestures: Gestures) -> list[Spot]:
    """Return the face-up cards of which some part shows."""
    piles = [
        pile
        for pile, place in gestures.places.items()
        if not place.off_table and gestures.state.piles.get(pile)
    ]
    spots = [spot for pile in piles for spot in gestures.spots(pile)]
    return [spot for spot in spots if gestures.state[spot.pile][spot.position].face_up]


def of_rank(gestures: Gestures, rank: int) -> list[Spot]:
    return [s for s in in_sight(gestures) if gestures.state[s.pile][s.position].rank == rank]


def movable(gestures: Gestures) -> list[Spot]:
    """Return each card that some move takes, and an empty stock that can be filled again."""
    spots: list[Spot] = []
    for move in gestures.moves:
        if move.source and gestures.awaits_choice(move.source):
            spots += [Spot(move.source, at) for at in moved_positions(gestures.state, move)]
        spots += gestures.lit_spots(move)
    piles = list(gestures.places)
    return sorted({*spots}, key=lambda spot: (piles.index(spot.pile), spot.position))


def to_dim(gestures: Gestures) -> set[Spot]:
    """Return a patience's cards that cannot move, except where the cards are meant to end."""
    if gestures.has_seats or not gestures.moves:
        return set()
    role = gestures.state.role
    has_foundations = any(role(pile).kind == "foundation" for pile in gestures.state.piles)
    goal = "foundation" if has_foundations else "waste"
    return {s for s in in_sight(gestures) if role(s.pile).kind != goal} - {*movable(gestures)}


def is_covered(scene: TableScene, spot: Spot) -> bool:
    """Return whether another card lies over part of this one."""
    own = scene.piles[spot.pile][spot.position]
    return any(
        item.home_z > own.home_z and item.home.intersects(own.home)
        for items in scene.piles.values()
        for item in items
    )


def can_spread(scene: TableScene, pile: str) -> bool:
    """Return whether a pile has face-up cards under its top one that its layout may hide."""
    place, cards = scene.geometry.places[pile], scene.state.piles.get(pile, ())
    is_laid_out = place.fan in ("down", "hand") and not place.shown
    return not is_laid_out and any(card.face_up for card in cards[:-1])
