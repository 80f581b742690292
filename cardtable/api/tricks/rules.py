"""How tricks are played, as plain data that the rules, the words and a search all read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import final

from cardtable.api.cards import RANKS, SUITS, Card, make_pack


@final
@dataclass(frozen=True, kw_only=True)
class TrickRules:
    """How a game's tricks are played.

    A set of cards is a text of suits, ranks and cards: `"H QS"` is every heart and one queen.
    """

    trumps: str = ""
    """The letter of the trump suit, or "" for none."""
    turns_trumps: bool = False
    """The first card left after the deal is turned up, and its suit is trumps."""
    ranks: str = "23456789TJQKA"
    """The ranks from low to high. The pack holds only these."""
    hand_sizes: Sequence[int] = ()
    """The hand size in each deal of a match, repeating. By default the pack is shared out."""
    passes: Sequence[int] = ()
    """How many seats to the left cards go in each deal, repeating. -1 is right, 0 no pass."""
    pass_size: int = 3
    bidding: bool = False
    first_lead: str = ""
    """A card that must open the play. Without it, seat 1 leads."""
    must_trump: bool = False
    """Whoever cannot follow suit must play a trump if they have one."""
    held_back: str = ""
    """Cards that are not led until one of `broken_by` has been played."""
    broken_by: str = ""
    """The cards that free `held_back`. By default they are those same cards."""
    not_on_first_trick: str = ""
    points: Mapping[str, int] = field(default_factory=dict, hash=False)
    """What each card of a set is worth to whoever takes it."""

    def __post_init__(self) -> None:
        for name, frozen in (("hand_sizes", tuple), ("passes", tuple), ("points", dict)):
            object.__setattr__(self, name, frozen(getattr(self, name)))
        if self.trumps not in ("", *SUITS):
            raise ValueError(f"trumps is one letter of {SUITS}, not {self.trumps!r}")
        if not self.ranks or len(set(self.ranks) & set(RANKS)) != len(self.ranks):
            raise ValueError(f"ranks takes letters of {RANKS}, once each, not {self.ranks!r}")
        if self.first_lead:
            Card(self.first_lead)
        for text in (self.held_back, self.broken_by, self.not_on_first_trick, *self.points):
            _cards(text)

    @cached_property
    def strength(self) -> Mapping[Card, int]:
        """Each card's place in its suit, from 0 for the lowest."""
        pack = [card for card in make_pack() if card.code[0] in self.ranks]
        return {card: self.ranks.index(card.code[0]) for card in pack}

    @cached_property
    def worth(self) -> Mapping[Card, int]:
        sets = [(_cards(text), points) for text, points in self.points.items()]
        return {card: sum(n for cards, n in sets if card in cards) for card in self.strength}

    @cached_property
    def held_back_cards(self) -> frozenset[Card]:
        return _cards(self.held_back)

    @cached_property
    def breaking_cards(self) -> frozenset[Card]:
        return _cards(self.broken_by or self.held_back)

    @cached_property
    def barred_cards(self) -> frozenset[Card]:
        return _cards(self.not_on_first_trick)


@final
@dataclass(frozen=True, slots=True)
class Tally:
    """How a deal came out. Each tuple is by seat, from seat 1."""

    bids: tuple[int, ...]
    """The bids, or none in a game without bidding."""
    tricks: tuple[int, ...]
    points: tuple[int, ...]
    """The points of the cards that each seat took."""
    totals: tuple[int, ...]
    """The match's totals before this deal."""


def _cards(text: str) -> frozenset[Card]:
    found: set[Card] = set()
    for word in text.split():
        named = {card for card in make_pack() if word in (card.code, *card.code)}
        if not named:
            raise ValueError(f"{word!r} is not a suit, a rank or a card, as H, Q and QS are")
        found |= named
    return frozenset(found)
