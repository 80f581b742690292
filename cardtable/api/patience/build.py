"""Which card may lie on which."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, final

from cardtable.api.cards import JOKER, Card, make_pack
from cardtable.api.text import tr

_RISES = {"up": (1,), "down": (-1,), "either": (1, -1), "any": range(-12, 13)}


def require_one_of(what: str, value: object, *allowed: object) -> None:
    if value not in allowed:
        raise ValueError(f"{what} is one of {', '.join(map(repr, allowed))}, not {value!r}")


def require_build(what: str, value: object) -> None:
    if not isinstance(value, Build | None):
        raise TypeError(f'{what} is a Build, such as Build("down"), not {value!r}')


@final
@dataclass(frozen=True)
class Build:
    """A rule such as `Build("down", "alternate")`. Jokers fit everywhere."""

    direction: Literal["up", "down", "either", "any"]
    suit: Literal["same", "alternate", "any"] = "any"
    wrap: bool = False
    """King and ace are neighbours."""

    def __post_init__(self) -> None:
        require_one_of("A Build's direction", self.direction, *_RISES)
        require_one_of("A Build's suit", self.suit, "same", "alternate", "any")

    def fits(self, card: Card, onto: Card) -> bool:
        return card in followers(self).get(onto, ())


ALL_FACES = (*make_pack(), JOKER)


@cache
def followers(build: Build) -> dict[Card, tuple[Card, ...]]:
    """For each face-up card, those that may go on it."""
    return {
        onto: tuple(card for card in ALL_FACES if _fits(build, card, onto)) for onto in ALL_FACES
    }


def _fits(build: Build, card: Card, onto: Card) -> bool:
    if card.joker or onto.joker:
        return True
    rise = card.rank - onto.rank
    if build.wrap and abs(rise) == 12:
        rise //= -12
    if rise not in _RISES[build.direction]:
        return False
    if build.suit == "same":
        return card.suit == onto.suit
    return build.suit == "any" or card.red != onto.red


def explain(build: Build) -> str:
    rank = {
        "up": tr("The card must be one rank higher."),
        "down": tr("The card must be one rank lower."),
        "either": tr("The card must be one rank higher or lower."),
        "any": "",
    }[build.direction]
    suit = {
        "same": tr("It must be of the same suit."),
        "alternate": tr("It must be of the other colour."),
        "any": "",
    }[build.suit]
    return f"{rank} {suit}".strip()
