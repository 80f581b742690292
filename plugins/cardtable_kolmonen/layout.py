"""This module places the piles. The viewer is at the bottom, and higher seats follow clockwise."""

from cardtable.api import Place, player_name, tr

WIDTH = 10.4
SEAT_WIDTH = 3.1
SMALL = 0.66
MIDDLE_ROW = 1.62
OWN_ROW = 2.95

_LEFT, _RIGHT = (0, MIDDLE_ROW - 0.15), (WIDTH - SEAT_WIDTH, MIDDLE_ROW - 0.15)
_CENTRE = (WIDTH - SEAT_WIDTH) / 2
_OPPONENTS: dict[int, list[tuple[float, float]]] = {
    2: [(_CENTRE, 0)],
    3: [(_CENTRE - 2.2, 0), (_CENTRE + 2.2, 0)],
    4: [_LEFT, (_CENTRE, 0), _RIGHT],
    5: [_LEFT, (_CENTRE - 1.9, 0), (_CENTRE + 1.9, 0), _RIGHT],
    6: [_LEFT, (_CENTRE - 3.4, 0), (_CENTRE, 0), (_CENTRE + 3.4, 0), _RIGHT],
}


def places(seats: int, viewer: int) -> list[Place]:
    middle = WIDTH / 2
    found = [
        Place("stock", middle - 1.8, MIDDLE_ROW + 0.12, scale=0.76, counted=True),
        Place(
            "burnt",
            middle + 1.1,
            MIDDLE_ROW + 0.12,
            scale=0.76,
            counted=True,
            label=tr("burnt cards"),
            spent=True,
        ),
        Place("pile", middle - 0.88, MIDDLE_ROW, fan="right", span=1.84, shown=4, counted=True),
    ]
    for index, (x, y) in enumerate(_OPPONENTS[seats]):
        seat = (viewer + index) % seats + 1
        found.append(Place(f"seat{seat}", x, y, span=SEAT_WIDTH))
        hand = Place(
            *(f"hand{seat}", x, y + 0.6),
            fan="hand",
            span=1.05,
            scale=0.5,
            step=0.14,
            counted=True,
            label=_hand_of(seat),
        )
        found.append(hand)
        found += _table_cards(seat, x + SEAT_WIDTH - 3 * SMALL, y + 0.48, SMALL)
    return [
        *found,
        Place(f"seat{viewer}", 0, OWN_ROW + 0.3, span=SEAT_WIDTH),
        *_table_cards(viewer, middle - 1.35, OWN_ROW, 0.9),
        Place(f"hand{viewer}", 0, OWN_ROW + 1.2, fan="hand", span=WIDTH, label=_hand_of(viewer)),
    ]


def _hand_of(seat: int) -> str:
    return tr("Hand: {name}", name=player_name(seat))


def _table_cards(seat: int, x: float, y: float, scale: float) -> list[Place]:
    rows = (
        (f"down{seat}", y, tr("Face-down cards: {name}", name=player_name(seat))),
        (f"up{seat}", y + 0.1 * scale, tr("Face-up cards: {name}", name=player_name(seat))),
    )
    return [
        Place(
            *(pile, x, top),
            fan="right",
            span=3 * scale,
            step=scale,
            scale=scale,
            outline=False,
            label=label,
            keeps_gaps=True,
        )
        for pile, top, label in rows
    ]
