"""Finds the spot to which an arrow key moves the focus."""

from PySide6.QtCore import QPointF, QRectF

from cardtable.api.moves import moved_positions
from cardtable.engine.layout.gestures import Gestures, Grip, Spot
from cardtable.engine.visibility.seat_view import held_piles
from cardtable.ui.table.scene import TableScene


class Navigation:
    """The table as bands of stops, in reading order. A column counts as one stop, its top card."""

    def __init__(self, scene: TableScene, gestures: Gestures) -> None:
        self._scene = scene
        self._gestures = gestures
        self._bands = [band for band in map(self._band_stops, self._piles_by_band()) if band]
        self.stops = [stop for band in self._bands for stop in band]

    def nearest(self, point: QPointF) -> Spot | None:
        def distance(stop: Spot) -> float:
            return (self._centre(stop) - point).manhattanLength()

        return min(self.stops, key=distance, default=None)

    def reaches(self, spot: Spot) -> bool:
        return spot in self.stops or spot in self._column(spot.pile)

    def step(self, spot: Spot, across: int, down: int) -> Spot | None:
        """Return the next stop in a direction, or None below the bottom of the table."""
        column = self._column(spot.pile)
        if down and spot in column and 0 <= column.index(spot) + down < len(column):
            return column[column.index(spot) + down]
        stop = column[-1] if column else spot
        if across:
            return self.stops[(self.stops.index(stop) + across) % len(self.stops)]
        band = next(i for i, stops in enumerate(self._bands) if stop in stops)
        if beyond := self._in_line(stop, self._bands[band], down):
            return beyond
        band += down
        if band < 0:
            return spot
        if band == len(self._bands):
            return None
        x = self._centre(spot).x()
        return min(self._bands[band], key=lambda other: abs(self._centre(other).x() - x))

    def _in_line(self, spot: Spot, band: list[Spot], down: int) -> Spot | None:
        """Return the pile straight above or below, where a ring or fan joins rows in one band."""
        outlines, places = self._scene.arrangement.outlines, self._scene.geometry.places
        own = outlines[spot.pile]
        found = [
            (distance, stop)
            for stop in band
            if places[stop.pile].outline
            and abs(outlines[stop.pile].center().x() - own.center().x()) < own.width() / 2
            and (distance := down * (outlines[stop.pile].top() - own.top())) >= own.height() / 2
        ]
        return min(found)[1] if found else None

    def _centre(self, spot: Spot) -> QPointF:
        return self._scene.arrangement.rect(spot).center()

    def _piles_by_band(self) -> list[list[str]]:
        outlines = self._scene.arrangement.outlines
        bands: list[list[str]] = []
        floor = float("-inf")
        shown = [pile for pile, place in self._scene.geometry.places.items() if not place.off_table]
        for pile in sorted(shown, key=lambda pile: outlines[pile].top()):
            if outlines[pile].top() >= floor:
                bands.append([])
            bands[-1].append(pile)
            floor = max(floor, outlines[pile].bottom())
        return bands

    def _band_stops(self, piles: list[str]) -> list[Spot]:
        stops = [stop for pile in piles for stop in self._pile_stops(pile)]
        return sorted(stops, key=lambda stop: self._centre(stop).x())

    def _pile_stops(self, pile: str) -> list[Spot]:
        scene, gestures = self._scene, self._gestures
        place, top = scene.geometry.places[pile], scene.arrangement.top(pile)
        in_play = any(pile in (move.source, move.target) for move in gestures.moves)
        if top.position < 0:
            return [top] if (place.outline and place.fan != "hand") or self._is_target(pile) else []
        if place.fan in ("hand", "right", "left"):
            if gestures.picks_cards(pile) and not scene.is_closed(pile):
                return [Spot(pile, position) for position in scene.arrangement.order[pile]]
            return [spot for spot in gestures.spots(pile) if spot == top or self._needs_spot(spot)]
        return [top] if place.outline or scene.state[pile][-1].face_up or in_play else []

    def _is_target(self, pile: str) -> bool:
        """Return whether an empty pile is to be clicked, or is where chosen cards go."""
        gestures = self._gestures
        chosen_for = any(
            move.target == pile and gestures.gathers(move.source) for move in gestures.moves
        )
        return chosen_for or self._needs_spot(Spot(pile, -1))

    def _needs_spot(self, spot: Spot) -> bool:
        """Return whether some move needs this very spot and has no button."""
        gestures = self._gestures
        moves = [route.move for route in gestures.routes(gestures.grip(spot))]
        if gestures.is_stock(spot.pile) and spot.position >= 0:
            return any(move.position is not None for move in moves)
        return any(not move.label for move in moves)

    def _column(self, pile: str) -> list[Spot]:
        if self._scene.geometry.places[pile].fan != "down":
            return []
        cards = self._scene.state.piles.get(pile, ())
        spots = [Spot(pile, position) for position in range(len(cards))]
        return [
            s for s in spots if cards[s.position].face_up or s == spots[-1] or self._needs_spot(s)
        ]


def kept_focus(
    scene: TableScene, gestures: Gestures, focus: Spot | None, near: QRectF
) -> tuple[Spot | None, QRectF]:
    """Return the focus after a move, and the rectangle to search from the next time.

    The focus stays in its pile, or else goes to the nearest card. With several seats it starts
    each turn on a playable card, and waits among the viewer's cards between turns.
    """
    navigation = Navigation(scene, gestures)
    sources = [m for m in gestures.moves if m.source and (m.cards or not m.label)]
    if focus and focus.pile not in scene.geometry.places:
        focus = None
    elsewhere = not focus or all(move.source != focus.pile for move in sources)
    if sources and (not focus or (gestures.has_seats and elsewhere)):
        focus = gestures.lead(Grip(sources[0].source, moved_positions(scene.state, sources[0])))
        near = scene.arrangement.rect(focus)
    if not focus and gestures.has_seats:
        own = held_piles(scene.state, scene.seating.open_hand)
        focus = next((stop for pile in own for stop in navigation.stops if stop.pile == pile), None)
    if focus and not gestures.picks_cards(focus.pile):
        focus = scene.arrangement.top(focus.pile)
    if not focus or not navigation.reaches(focus):
        focus = navigation.nearest(near.center())
    return focus, near
