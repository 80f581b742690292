"""Checks what a game's methods return against the types that `Game` declares."""

import dataclasses
import inspect
import math
from collections import abc
from collections.abc import Callable
from functools import cache, wraps
from itertools import chain, islice
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from cardtable.api import Card, Game, Place, State
from cardtable.plugin_loading.inspection import fault_of
from cardtable.plugin_loading.plugin_faults import Fault
from cardtable.support.errors import excerpt

Check = Callable[[Any], Any]

METHODS = tuple(
    name
    for name, member in inspect.getmembers(Game, inspect.isfunction)
    if not name.startswith("_") and name != "option"
)

_MOST_ITEMS = 20_000
_MOST_CARDS = 5000
_LONGEST_TEXT = 10_000
_LARGEST_NUMBER = 10**15
_FURTHEST_PLACE = 1000


class BadAnswer(ValueError):
    """A method returned something unusable. The message says what came and what was wanted."""

    method = ""


def checked(method: str, answer: object) -> Any:
    """Return a method's answer in plain types, with every generator drained."""
    try:
        return _check_of(method)(answer)
    except BadAnswer as error:
        error.method = error.method or method
        raise


def call(game: Game, method: str, *arguments: object) -> Any:
    if method == "legal_moves":
        # The two methods are called apart, so that the one at fault is named.
        return () if call(game, "won", *arguments) else call(game, "moves", *arguments)
    return checked(method, getattr(game, method)(*arguments))


def fault_in(error: BaseException, method: str, game: str) -> Fault:
    if isinstance(error, BadAnswer):
        return Fault("answer", str(error), "", error.method or method, game)
    return fault_of(error, method, game)


def check_in_place(game: type[Game]) -> None:
    """Make a class check its own numbers and searches. Its rules stay as fast as they were."""
    for name in METHODS:
        method = inspect.getattr_static(game, name)
        is_number = get_type_hints(getattr(Game, name))["return"] in (int, float)
        if (
            (is_number or name in ("hint", "choose", "solve", "branches"))
            and inspect.isfunction(method)
            and not method.__module__.startswith("cardtable.")
            and not hasattr(method, "is_checked")
        ):
            setattr(game, name, _checking(name, method))


def _checking(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def checking(*arguments: object, **keywords: object) -> Any:
        answer = method(*arguments, **keywords)
        is_plain = type(answer) in (int, float) and abs(answer) < _LARGEST_NUMBER
        return answer if is_plain and wants_number else checked(name, answer)

    wants_number = get_type_hints(getattr(Game, name))["return"] in (int, float)
    vars(checking)["is_checked"] = True
    return checking


@cache
def _check_of(method: str) -> Check:
    if method == "value":
        # A won or lost position may well be worth infinitely much or little.
        return lambda value: value if value in (math.inf, -math.inf) else _number(value)
    return check_for(get_type_hints(getattr(Game, method))["return"])


@cache
def check_for(kind: Any) -> Check:
    simple: dict[Any, Check] = {bool: bool, int: _number, float: _number, str: _text, State: _state}
    origin, parts = get_origin(kind), get_args(kind)
    if kind in simple:
        return simple[kind]
    if origin in (Union, UnionType) and len(parts) == 2 and parts[1] is NoneType:
        check = check_for(parts[0])
        return lambda value: None if value is None or value is False else check(value)
    if origin is Literal:
        return lambda value: _text(value) if value in parts else _refuse(value, f"one of {parts}")
    if origin in (abc.Iterable, abc.Sequence, list) or (origin is tuple and parts[1:] == (...,)):
        return _many(check_for(parts[0]))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _record(kind)
    if kind is Card:
        return lambda value: value if type(value) is Card else _refuse(value, "a Card")
    return lambda value: value


def _refuse(value: object, wanted: str) -> Any:
    is_huge = isinstance(value, int) and abs(value) > _LARGEST_NUMBER
    raise BadAnswer(f"{'a huge number' if is_huge else excerpt(value)} is not {wanted}")


def _number(value: Any) -> int | float:
    if not isinstance(value, Real) or value != value:
        _refuse(value, "a number")
    if abs(value) >= _LARGEST_NUMBER:
        _refuse(value, "a number of at most 15 digits")
    return int(value) if isinstance(value, Integral) else float(value)


def _text(value: object) -> str:
    text = str.__str__(value) if isinstance(value, str) else "" if value is None else str(value)
    if len(text) > _LONGEST_TEXT:
        raise BadAnswer(f"a text of more than {_LONGEST_TEXT:,} characters")
    return text


def _many(check: Check) -> Check:
    def many(values: Any) -> tuple[Any, ...]:
        if not hasattr(values, "__iter__"):
            _refuse(values, "a list")
        items = tuple(map(check, islice(values, _MOST_ITEMS + 1)))
        if len(items) > _MOST_ITEMS:
            raise BadAnswer(f"more than {_MOST_ITEMS:,} items, perhaps without end")
        return items

    return many


def _record(kind: Any) -> Check:
    types = get_type_hints(kind)
    fields = [(f.name, f.default, check_for(types[f.name])) for f in dataclasses.fields(kind)]

    def record(value: Any) -> Any:
        if not isinstance(value, kind):
            _refuse(value, f"a {kind.__name__}")
        changes = {
            name: plain
            for name, default, check in fields
            if (given := getattr(value, name)) is not default
            and (plain := check(given)) is not given
        }
        value = dataclasses.replace(value, **changes) if changes else value
        return _place(value) if kind is Place else value

    return record


def _place(place: Place) -> Place:
    lengths = (place.x, place.y, place.span, place.step or 0, place.scale)
    if max(map(abs, lengths)) > _FURTHEST_PLACE or place.scale <= 0:
        raise BadAnswer(f"the place of {excerpt(place.pile)} fits on no table")
    return place


def _state(state: Any) -> State:
    if not isinstance(state, State):
        _refuse(state, "a State")
    piles = state.piles
    if len(piles) + sum(map(len, piles.values())) > _MOST_CARDS:
        raise BadAnswer(f"a State with more than {_MOST_CARDS:,} cards and piles")
    for card in chain(*piles.values()):
        if type(card) is not Card:
            _refuse(card, "a Card")
    if not isinstance(state.turn, Integral) or state.turn < 0:
        _refuse(state.turn, "a seat")
    return state.with_turn(int(state.turn))  # type: ignore[no-any-return]
