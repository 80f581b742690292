"""Holds what a game declares about itself, and works out which methods it has overridden."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import final

PLAY_METHODS = ("moves", "play", "won")
_SET_UP = ("seats", "pack", "packs", "blocks", "amend_blocks", "deal", "winner")
_SEARCHES = ("hint", "choose", "solve")


@final
@dataclass(frozen=True, kw_only=True)
class Traits:
    """A game's `traits` make promises about the methods of the class that declares them."""

    same_rules: bool = False
    """Its `moves`, `play` and `won` leave the legal moves, the piles and the goal as they were.
    They may put the moves in another order, and keep data that no rule reads."""
    same_deal: bool = False
    """Its `deal` lays out the same piles as its base's, and only adds data that no rule reads."""
    keeps_score: bool | None = None
    """Its `score` means something. By default this is true if it overrides `score`."""
    rates_positions: bool | None = None
    """Its `value` is a guide to who will win. By default this is true if it overrides `value`."""


@dataclass(frozen=True)
class Departures:
    """How the `moves`, `play` and `won` of a class differ from those of one of its bases."""

    changed: tuple[str, ...]
    """These methods are overridden with no promise that they keep the rules."""
    keeps_data: bool
    """An override of `play` keeps the rules, but may add data that the base's does not."""
    declared: bool
    """At least one override is covered by `same_rules`."""


@cache
def departures(game: type, base: type) -> Departures:
    overrides = [
        (name, declared_by(owner).same_rules)
        for name in PLAY_METHODS
        for owner in _overriders(game, base, name)
    ]
    return Departures(
        changed=tuple(dict.fromkeys(name for name, is_same in overrides if not is_same)),
        keeps_data=("play", True) in overrides,
        declared=any(is_same for _, is_same in overrides),
    )


def deals_alike(game: type, base: type) -> bool:
    """Return whether every override of `deal` since `base` is covered by `same_deal`."""
    return all(declared_by(owner).same_deal for owner in _overriders(game, base, "deal"))


def keeps_score(game: type) -> bool:
    return _has(game, "keeps_score", "score")


def rates_positions(game: type) -> bool:
    return _has(game, "rates_positions", "value")


def own_methods(game: type, base: type, *names: str) -> tuple[str, ...]:
    """Return those of the named methods that a class overrides since `base`."""
    return tuple(name for name in names if getattr(game, name) is not getattr(base, name))


def stand_in_traits(game: type) -> Traits:
    """Return the `traits` for a subclass that only wraps a game's methods."""
    return Traits(
        same_rules=True, keeps_score=keeps_score(game), rates_positions=rates_positions(game)
    )


def original_of(game: type) -> type | None:
    """Return the game that a variant derives from: its nearest base that has an id."""
    return next((base for base in game.__mro__[1:] if "id" in vars(base)), None)


def outdated_searches(game: type, root: type) -> list[str]:
    """Return the searches that a variant inherits from a game whose rules it has changed."""
    original = original_of(game)
    if original is None:
        return []
    inherited = [
        name
        for name in own_methods(game, root, *_SEARCHES)
        if name not in vars(game) and getattr(game, name) is getattr(original, name, None)
    ]
    return [] if not inherited or _same_game(game, original) else inherited


def _same_game(game: type, original: type) -> bool:
    if any(getattr(game, name, None) is not getattr(original, name, None) for name in _SET_UP):
        return False
    return not departures(game, original).changed


def _overriders(game: type, base: type, name: str) -> Iterator[type]:
    """Yield each class that overrides an attribute of `base`, nearest to `game` first."""
    usual = getattr(base, name, None)
    for owner in game.__mro__:
        if name in vars(owner):
            if vars(owner)[name] is usual:
                return
            yield owner


def declared_by(owner: type) -> Traits:
    """Return the traits that a class declares itself, without those of its bases."""
    declared = vars(owner).get("traits")
    return declared if isinstance(declared, Traits) else Traits()


def _has(game: type, trait: str, method: str) -> bool:
    owners = [owner for owner in game.__mro__ if method in vars(owner)]
    for owner in game.__mro__[: game.__mro__.index(owners[0]) + 1]:
        if (declared := getattr(declared_by(owner), trait)) is not None:
            return bool(declared)
    return vars(owners[0])[method] is not vars(owners[-1])[method]
