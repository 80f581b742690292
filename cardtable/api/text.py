"""Translates texts for players, and names cards, suits and piles."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from cardtable.api.cards import UNKNOWN, Card

Texts = Mapping[str, str | Sequence[str]]
"""Maps English to its translation. A plural has its singular as key, and a list of forms."""


def _english_form(n: int) -> int:
    return 0 if n == 1 else 1


@dataclass(frozen=True)
class Catalogue:
    """What `tr` and `trn` need to speak one language. An empty one speaks English."""

    language: str = "en"
    texts: Texts = field(default_factory=dict)
    plural_forms: int = 2
    plural_form: Callable[[int], int] = _english_form
    """Gives the index of the form that suits a number."""
    game: type | None = None
    """The game whose own texts are among `texts`."""


_default = Catalogue()
_in_context: ContextVar[Catalogue] = ContextVar("catalogue")


def current_catalogue() -> Catalogue:
    return _in_context.get(_default)


def set_default_catalogue(catalogue: Catalogue) -> None:
    """Set the catalogue that the whole process uses outside `using_catalogue`."""
    global _default
    _default = catalogue


@contextmanager
def using_catalogue(catalogue: Catalogue) -> Iterator[None]:
    """Use a catalogue within a block. Other threads and tasks keep their own."""
    token = _in_context.set(catalogue)
    try:
        yield
    finally:
        _in_context.reset(token)


def tr(text: str, /, **fields: object) -> str:
    """Translate a text and fill in its `{fields}`."""
    translated = current_catalogue().texts.get(text)
    return _fill(translated if isinstance(translated, str) else text, text, fields)


def trn(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """Translate a text in the form that suits the number `n`, which fills the field `{n}`."""
    catalogue, english = current_catalogue(), (singular, plural)[_english_form(n)]
    forms = catalogue.texts.get(singular)
    if forms is None or isinstance(forms, str) or len(forms) != catalogue.plural_forms:
        return _fill(english, english, {"n": n, **fields})
    return _fill(forms[catalogue.plural_form(n)], english, {"n": n, **fields})


def tr_later(text: str, /) -> str:
    """Mark a host's text for the translators, and leave it in English until it is shown."""
    return text


def _fill(translated: str, english: str, fields: Mapping[str, object]) -> str:
    if not fields:
        return translated
    try:
        return translated.format_map(fields)
    except (LookupError, ValueError, AttributeError, TypeError):
        # A slip in a translation must not stop a game.
        return english.format_map(fields)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def rank_name(rank: int) -> str:
    """Return a rank from 1 to 13 in words."""
    names = (
        *(tr("ace"), tr("two"), tr("three"), tr("four"), tr("five"), tr("six"), tr("seven")),
        *(tr("eight"), tr("nine"), tr("ten"), tr("jack"), tr("queen"), tr("king")),
    )
    return names[rank - 1]


def card_name(card: Card) -> str:
    """Return a card in words, such as "seven of hearts", whichever way up it lies."""
    if card is UNKNOWN:
        return tr("face-down card")
    if card.joker:
        return tr("joker")
    rank = rank_name(card.rank)
    if card.suit == "C":
        return tr("{rank} of clubs", rank=rank)
    if card.suit == "D":
        return tr("{rank} of diamonds", rank=rank)
    if card.suit == "H":
        return tr("{rank} of hearts", rank=rank)
    return tr("{rank} of spades", rank=rank)


def suit_name(suit: str) -> str:
    return {"C": tr("clubs"), "D": tr("diamonds"), "H": tr("hearts"), "S": tr("spades")}[suit]


def suit_sign(suit: str) -> str:
    return {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}[suit]


def card_sign(card: Card) -> str:
    """Return a card in short, such as 10♥."""
    if not card.suit:
        return tr("Joker") if card.joker else "?"
    return card.code[0].replace("T", "10") + suit_sign(card.suit)


def player_name(seat: int) -> str:
    """Return a placeholder for whoever sits at a seat. The host puts the name in its place."""
    # Unicode's isolates cannot be seen, so the words also read well where no name is put in.
    return "\u2068" + tr("Seat {seat}", seat=seat) + "\u2069"


def fill_names(text: str, name_of: Callable[[int], str]) -> str:
    seat = r"\u2068[^\u2069\d]*(\d{1,2})[^\u2069\d]*\u2069"
    return re.sub(seat, lambda found: name_of(int(found[1])), text) if "\u2068" in text else text


def pile_name(pile: str) -> str:
    """Return a pile in words, such as "column 3" for `t3`."""
    kind = pile.rstrip("0123456789")
    number = pile[len(kind) :]
    names = {
        "stock": tr("stock"),
        "waste": tr("waste"),
        "reserve": tr("reserve"),
        "discard": tr("removed cards"),
        "r": tr("reserve {number}", number=number),
        "hand": tr("hand {number}", number=number),
        "t": tr("column {number}", number=number),
        "f": tr("foundation {number}", number=number),
        "c": tr("cell {number}", number=number),
    }
    return names.get(kind, f"{tr(kind)} {number}").strip()
