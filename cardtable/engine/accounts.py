"""What is told of a session's moves. A game is asked only once about each."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from cardtable.api import Place, State, tr
from cardtable.api.moves import in_public
from cardtable.engine.narration import account, is_you, seat_name, with_names
from cardtable.engine.ports import Guard
from cardtable.engine.session import Session, Step

LOG_LINES = 120
_LATEST_START = 60
"""Play has begun within so many moves, or the game does not say why."""

Moods = tuple[tuple[int, str], ...]


class Account(NamedTuple):
    step: Step
    words: str
    is_whole: bool
    """The words say who moved."""
    moods: Moods


class Accounts:
    def __init__(self, session: Session, places: Mapping[str, Place], guard: Guard) -> None:
        self._session = session
        self._places = places
        self._guard = guard
        self._is_seated = len(session.players) > 1
        self._told: dict[int, Account] = {}
        self._reasons: dict[int, tuple[State, str]] = {}

    def __getitem__(self, index: int) -> Account:
        step = self._session.steps[index]
        if index not in self._told or self._told[index].step is not step:
            self._told[index] = self._ask(self._session.state_at(index), step)
        return self._told[index]

    def line(self, index: int) -> str:
        """A move as everyone saw it, after the player's name where there are several."""
        session, told = self._session, self[index]
        if told.is_whole or not self._is_seated:
            return told.words
        return f"{seat_name(session, session.state_at(index).turn)}: {told.words}"

    def latest(self) -> range:
        return range(max(0, self._session.cursor - LOG_LINES), self._session.cursor)

    def log(self) -> tuple[str, ...]:
        if not self._is_seated:
            return ()
        latest, (step, words) = self.latest(), self._start()
        lines = [*map(self.line, latest)]
        if words and step >= latest.start:
            lines.insert(step - latest.start, words)
        return tuple(lines)

    def announcement(self) -> str:
        step, words = self._start() if self._is_seated else (0, "")
        return words if step == self._session.cursor else ""

    def _start(self) -> tuple[int, str]:
        """The step at which play began, and the words for that."""
        session = self._session
        for step in range(min(session.cursor, _LATEST_START) + 1):
            state = session.state_at(step)
            if self._reasons.get(step, (None,))[0] is not state:
                reason = self._guard(partial(session.game.why_first, state), "")
                self._reasons[step] = state, with_names(session, reason)
            if reason := self._reasons[step][1]:
                name, is_mine = seat_name(session, state.turn), is_you(session, state.turn)
                starts = tr("You start.") if is_mine else tr("{name} starts.", name=name)
                return step, f"{starts} {reason}"
        return 0, ""

    def _ask(self, before: State, step: Step) -> Account:
        session, game, guard = self._session, self._session.game, self._guard

        def felt() -> Moods:
            moments = game.moments(before, step.move) if self._is_seated else ()
            return tuple((m.seat or before.turn, m.mood) for m in moments if m.mood)

        own = ""
        if self._is_seated and is_you(session, before.turn):
            own = guard(lambda: game.describe_own(before, in_public(step.move)), "")
        tell = partial(account, game, self._places, before, step.move, step.state)
        return Account(
            step, with_names(session, own or guard(tell, "")), bool(own), guard(felt, ())
        )
