"""Which card may lie on which."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, final

from cardtable.api.cards import JOKER, RANKS, Card, make_pack
from cardtable.api.text import tr

_SIGNS = {"up": (1,), "down": (-1,), "either": (1, -1), "any": (), "match": ()}


def require_one_of(what: str, value: object, *allowed: object) -> None:
    if value not in allowed:
        raise ValueError(f"{what} is one of {', '.join(map(repr, allowed))}, not {value!r}")


def require_count(what: str, value: object, least: int = 0, most: int = 999) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"{what} is a whole number from {least} to {most}, not {value!r}")


def require_build(what: str, value: object) -> None:
    if not isinstance(value, Build | None):
        raise TypeError(f'{what} is a Build, such as Build("down"), not {value!r}')


@final
@dataclass(frozen=True)
class Build:
    """A rule such as `Build("down", "alternate")`. Jokers fit everywhere."""

    direction: Literal["up", "down", "either", "any", "match"]
    """`match` takes a card of the same rank, or any of the same suit."""
    suit: Literal["same", "alternate", "any", "colour", "other"] = "any"
    """`colour` is the same colour, and `other` any suit but the same."""
    wrap: bool = False
    """King and ace are neighbours."""
    step: int = 1
    """How many ranks up or down."""

    def __post_init__(self) -> None:
        require_one_of("A Build's direction", self.direction, *_SIGNS)
        require_one_of("A Build's suit", self.suit, "colour", "other", "same", "alternate", "any")
        require_count("A Build's step", self.step, 1, 12)

    def fits(self, card: Card, onto: Card) -> bool:
        return card in followers(self).get(onto, ())


ALL_FACES = (*make_pack(), JOKER)


@cache
def followers(build: Build) -> dict[Card, tuple[Card, ...]]:
    """Map each face-up card to the cards that may go on it."""
    rises = {rise for rise in range(-12, 13) if _rises_by(build, rise)}

    def fits(card: Card, onto: Card) -> bool:
        if card.joker or onto.joker:
            return True
        return card.rank - onto.rank in rises and _suits_fit(build, card, onto)

    return {onto: tuple([card for card in ALL_FACES if fits(card, onto)]) for onto in ALL_FACES}


def _rises_by(build: Build, rise: int) -> bool:
    misses = [rise - sign * build.step for sign in _SIGNS[build.direction]]
    return not misses or not all(miss % 13 if build.wrap else miss for miss in misses)


def _suits_fit(build: Build, card: Card, onto: Card) -> bool:
    if build.direction == "match" and card.rank != onto.rank and card.suit != onto.suit:
        return False
    return {
        "same": card.suit == onto.suit,
        "other": card.suit != onto.suit,
        "colour": card.red == onto.red,
        "alternate": card.red != onto.red,
        "any": True,
    }[build.suit]


@cache
def of_ranks(ranks: tuple[int, ...], base: int = 1) -> tuple[Card, ...]:
    """Return the face-up cards of these ranks, counted round from `base`."""
    cards = tuple(card for card in ALL_FACES if rank_from(base, card) in ranks)
    return ALL_FACES if cards == ALL_FACES else cards


def rank_from(base: int, card: Card) -> int:
    """Count a card's rank round from the base, from 1 to 13. A joker counts 0."""
    return card.rank and (card.rank - base) % 13 + 1


def rank_mark(rank: int) -> str:
    """Return a rank as a card's corner shows it."""
    return RANKS[rank - 1].replace("T", "10")


def explain(build: Build) -> str:
    n = build.step
    rank = {
        "up": tr("The card must be one rank higher.")
        if n == 1
        else tr("The card must be {n} ranks higher.", n=n),
        "down": tr("The card must be one rank lower.")
        if n == 1
        else tr("The card must be {n} ranks lower.", n=n),
        "either": tr("The card must be one rank higher or lower.")
        if n == 1
        else tr("The card must be {n} ranks higher or lower.", n=n),
        "match": tr("The card must be of the same rank or the same suit."),
        "any": "",
    }[build.direction]
    suit = {
        "same": tr("It must be of the same suit."),
        "other": tr("It must be of another suit."),
        "colour": tr("It must be of the same colour."),
        "alternate": tr("It must be of the other colour."),
        "any": "",
    }[build.suit]
    return f"{rank} {suit}".strip()
