"""Cards and packs."""

from __future__ import annotations

from typing import Final, final

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"


@final
class Card:
    """A card and which way up it lies: `Card("7H")`, or `Card("#7H")` face down.

    There is one object for each, so cards compare and hash at full speed, and the twins of a
    double pack cannot be told apart.
    """

    __slots__ = ("code", "down", "face_up", "joker", "rank", "red", "suit", "up")

    code: str
    rank: int
    suit: str
    red: bool
    joker: bool
    face_up: bool
    up: Card
    down: Card

    def __new__(cls, text: str) -> Card:
        try:
            return _CARDS[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card") from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __str__(self) -> str:
        return self.code if self.face_up else f"#{self.code}"

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"


Pile = tuple[Card, ...]
"""A pile's cards, from bottom to top."""

_CARDS: dict[str, Card] = {}


def _mint(code: str, rank: int, suit: str) -> Card:
    down = object.__new__(Card)
    up = down if code == "??" else object.__new__(Card)
    for card in (up, down):
        fields = {
            "code": code,
            "rank": rank,
            "suit": suit,
            "red": suit in ("D", "H"),
            "joker": code == "JK",
            "face_up": card is not down,
            "up": up,
            "down": down,
        }
        for name, value in fields.items():
            object.__setattr__(card, name, value)
        _CARDS[str(card)] = card
    return up


_SUITED = tuple(
    _mint(letter + suit, rank, suit) for suit in SUITS for rank, letter in enumerate(RANKS, 1)
)
JOKER: Final = _mint("JK", 0, "")
UNKNOWN: Final = _mint("??", 0, "")
"""Stands in a view for a card that the player has not seen. Turning it up leaves it unknown."""


def make_pack(packs: int = 1, jokers: int = 0, suits: str = SUITS) -> tuple[Card, ...]:
    """Return unshuffled cards: each pack by suit, then from ace to king, and the jokers last."""
    return tuple(card for card in _SUITED if card.suit in suits) * packs + (JOKER,) * jokers
