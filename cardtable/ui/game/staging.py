"""From the referee's updates to what the table is to show: the seating and the frames of moves."""

from collections.abc import Mapping
from dataclasses import replace

from cardtable.api import Place
from cardtable.engine.referee import Referee
from cardtable.engine.seat_update import Event
from cardtable.ui.table.scene import Frame, Seating

# Seconds that a position stays before the next.
_MOVE, _MOMENT, _CAPTION, _IN_A_SERIES = 0.32, 0.24, 1.25, 0.11
_ANNOUNCEMENT, _LONGEST_SERIES = 2.4, 5.0


class Staging:
    """Holds the latest update for the seat that the screen may show."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._has_buttons = False
        self.refresh()

    def refresh(self, since: int | None = None) -> None:
        self.update = self._referee.update(self._referee.screen_seat, since)
        # Once there, the room stays, so that the cards do not change size at every move.
        self._has_buttons |= bool(self.update.plates) or any(m.label for m in self.update.moves)

    @property
    def places(self) -> Mapping[str, Place]:
        return {place.pile: place for place in self.update.places}

    def seating(self) -> Seating:
        update = self.update
        return Seating(
            update.places, update.seat, update.plates, update.direction, self._has_buttons
        )

    def frames(self, since: int | None = None) -> list[Frame]:
        """Take a new update: the moves from an earlier step on, or else the position alone."""
        self.refresh(since)
        events, frames = self.update.events, []
        steps = sum(1 + len(event.moments) for event in events)
        in_a_series = min(_IN_A_SERIES, _LONGEST_SERIES / (steps or 1))
        for number, event in enumerate(events, 1):
            frames += _frames_of(event, in_a_series if 1 < number < len(events) else _MOVE)
        if frames and self.update.announcement:
            frames.append(Frame(self.update.position, _ANNOUNCEMENT, self.update.announcement))
        if frames and self.update.ending and self.update.plates:
            # The cards that were left are turned up once the last move has been seen.
            frames.append(Frame(self.update.position, _CAPTION))
        return frames or [Frame(self.update.position)]


def _frames_of(event: Event, hold: float) -> list[Frame]:
    first, *rest = (
        *[
            Frame(
                position,
                _CAPTION if caption else min(_MOMENT, hold),
                caption,
                pile=event.target,
                caption_pile=pile,
            )
            for position, caption, pile in event.moments
        ],
        Frame(event.position, hold, awards=list(event.awards), pile=event.target),
    )
    lifted = [(event.source, position) for position in event.lifted]
    return [replace(first, lifted=lifted, moods=event.moods), *rest]
