"""Carries calls, positions and a plugin's own objects to and from the plugin's process."""

import io
import pickle
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from cardtable.api import Card, Role, State
from cardtable.api.options import OptionValue
from cardtable.plugin_loading.origins import Edition


class Load(NamedTuple):
    """This request asks the plugin's process to import a game and say what it declares."""

    edition: Edition
    game_id: str


class Call(NamedTuple):
    """This request asks the plugin's process to call a game's method."""

    game_id: str
    options: tuple[tuple[str, OptionValue], ...]
    language: str
    method: str
    arguments: bytes
    """The arguments, pickled apart since reading them may need the plugin."""


_REMEMBERED = 16
_KNOWN_PACKAGES = {"cardtable", "builtins", "copyreg", "pathlib"}
_kept: list[object] = []


@dataclass(frozen=True, repr=False)
class Foreign:
    """This stands for an object of a plugin's own class, where the plugin is not imported.

    It turns back into that object when it is sent to a process that has the plugin.
    """

    pickled: bytes
    shown: str = field(compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self.pickled,)

    def __repr__(self) -> str:
        return self.shown


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if type(value) is Card:
            return NotImplemented
        module = getattr(value if callable(value) else type(value), "__module__", None) or ""
        if module.partition(".")[0] in _KNOWN_PACKAGES:
            return NotImplemented
        pickled = _same_pickle(value) if isinstance(value, Hashable) else _pickle(value)
        return Foreign, (pickled, repr(value))


def for_window(value: object) -> bytes:
    """Pickle a value so that it can be read without the plugin."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Kept(NamedTuple):
    number: int

    def __reduce__(self) -> tuple[Any, ...]:
        return _kept_object, (self.number,)


def _kept_object(number: int) -> object:
    return _kept[number]


def _pickle(value: object) -> bytes:
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        # An object of a local class cannot be pickled, so it stays here and only its number is
        # sent.
        _kept.append(value)
        return pickle.dumps(_Kept(len(_kept) - 1))


# Equal objects must stay equal, though their pickles could differ.
_same_pickle = lru_cache(maxsize=4096, typed=True)(_pickle)


class _Remembered(NamedTuple):
    place: int


class _Changed(NamedTuple):
    """This describes a position by how it differs from the latest one sent."""

    piles: dict[str, tuple[Card, ...]]
    is_whole: bool
    turn: int
    data: dict[str, Any]
    roles: dict[str, Role] | None


class SentPositions:
    """Both processes remember the latest positions, so that only what a move changed is sent."""

    def __init__(self) -> None:
        self._states = [State({})]

    def pack(self, value: object) -> object:
        if not isinstance(value, State):
            return value
        for place, state in enumerate(self._states):
            if state is value:
                self._states.insert(0, self._states.pop(place))
                return _Remembered(place)
        last = self._states[0]
        self._remember(value)
        old, new = last.piles, value.piles
        is_whole = list(old) != list(new)
        piles = {str.__str__(k): cards for k, cards in new.items() if is_whole or cards != old[k]}
        roles = None if value._roles is last._roles else value._roles
        return _Changed(piles, is_whole, value.turn, dict(value.data), roles)

    def unpack(self, value: object) -> Any:
        if isinstance(value, _Remembered):
            self._states.insert(0, self._states.pop(value.place))
        elif isinstance(value, _Changed):
            last = self._states[0]
            state = State(
                value.piles if value.is_whole else {**last.piles, **value.piles}, value.turn
            )
            state._data = value.data
            state._roles = last._roles if value.roles is None else value.roles
            self._remember(state)
        else:
            return value
        return self._states[0]

    def _remember(self, state: State) -> None:
        self._states = [state, *self._states[: _REMEMBERED - 1]]
