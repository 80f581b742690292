"""Where the piles sit. The viewer is at the bottom, and higher seats follow clockwise."""

from cardtable.api import Place, tr

SEAT_WIDTH = 3.5


def places(seats: int, viewer: int) -> list[Place]:
    width = max(3, seats - 1) * SEAT_WIDTH
    middle = width / 2
    found = [
        Place("stock", middle - 2.5, 2.3, counted=True),
        Place("pile", middle - 1, 2.3, fan="right", span=2, shown=4, counted=True),
        Place("burnt", middle + 1.5, 2.3, counted=True, label=tr("burnt cards")),
        *_table_cards(viewer, middle - 1.5, 3.5),
        Place(f"hand{viewer}", 0, 4.7, fan="hand", span=width),
    ]
    for index in range(seats - 1):
        seat = (viewer + index) % seats + 1
        left = middle + (index - (seats - 1) / 2) * SEAT_WIDTH + 0.25
        found.append(Place(f"hand{seat}", left, 0, fan="hand", span=3, counted=True))
        found += _table_cards(seat, left, 1.1)
    return found


def _table_cards(seat: int, x: float, y: float) -> list[Place]:
    down = tr("face-down cards of seat {seat}", seat=seat)
    up = tr("face-up cards of seat {seat}", seat=seat)
    return [
        Place(f"down{seat}", x, y, fan="right", span=3, step=1, outline=False, label=down),
        Place(f"up{seat}", x, y + 0.1, fan="right", span=3, step=1, outline=False, label=up),
    ]
