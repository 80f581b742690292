"""Seats round a table, as one of them sees it."""

from cardtable.api.layout import Place
from cardtable.api.text import player_name, tr

MIDDLE = (5.2, 2.3)
SEAT_WIDTH = 3.0
UNDER_PLATE = 0.5
SMALL = 0.56

_WIDTH = 10.4
_SIDE_ROW, _OWN_ROW, _OWN_HAND = 1.45, 3.0, 3.8
_BETWEEN_SEATS = 3.4


def round_table(seats: int, viewer: int) -> list[Place]:
    """Lay out each seat's plate and `hand<n>`: the viewer at the bottom, the rest clockwise.

    The middle is free from x 3.1 to 7.3 and y 1.1 to 3.6, and the corner from (7.4, 2.6) on.
    """
    places = []
    for seat, (x, y) in plate_corners(seats, viewer).items():
        places.append(Place(f"seat{seat}", x, y, span=SEAT_WIDTH))
        hand, label = f"hand{seat}", tr("Hand: {name}", name=player_name(seat))
        if seat == viewer:
            places.append(Place(hand, 0, _OWN_HAND, fan="hand", span=_WIDTH, label=label))
        else:
            y += UNDER_PLATE
            places.append(Place(hand, x, y, fan="hand", span=SEAT_WIDTH, scale=SMALL, label=label))
    return places


def plate_corners(seats: int, viewer: int) -> dict[int, tuple[float, float]]:
    """Return the top left corner of each seat's plate, starting with the viewer's."""
    at_sides = seats > 3
    on_top = seats - 1 - 2 * at_sides
    first = (_WIDTH - SEAT_WIDTH - (on_top - 1) * _BETWEEN_SEATS) / 2
    others = [(first + place * _BETWEEN_SEATS, 0.0) for place in range(on_top)]
    if at_sides:
        others = [(0, _SIDE_ROW), *others, (_WIDTH - SEAT_WIDTH, _SIDE_ROW)]
    corners = [(0, _OWN_ROW), *others]
    return {(viewer - 1 + place) % seats + 1: corner for place, corner in enumerate(corners)}
