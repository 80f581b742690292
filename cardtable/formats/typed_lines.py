"""Splits typed text into lines of words, without the numbers and stops that people add."""

import re
from typing import NamedTuple

from cardtable.api import tr
from cardtable.engine.game.notation import INVISIBLE, read_card
from cardtable.support.errors import InputError

MAX_TYPED_LENGTH = 100_000

# Quotes, brackets and bars come with cards copied from a spreadsheet, a program or a table.
_WORD = re.compile(r"""[^\s,;|"'“”‘’`\[\]<>\x1a]+""")
_LABEL = re.compile(r"""[\s"]*([^:,;|]{0,30}):""")
_BULLETS = {"-", "–", "*", "•", ""}
_ORDINAL = re.compile(r"#?[0-9]{1,4}[.):]")

_STOCK = {"stock", "talon", "deck", "talong", "pakka", "käsipakka", "stok", "voorraad"}
_COLUMN = re.compile(r"col|column|kolumn|sarake|kolom")
_MARKS = {":", "talon", "foundations", "founds", "freecells", "fc"}


class TypedLine(NamedTuple):
    number: int
    label: str | None
    """What stands before a colon, in lower case and with no number."""
    words: list[str]
    text: str = ""
    """What follows the label, as it was typed."""

    @property
    def is_stock(self) -> bool:
        return self.label in _STOCK

    @property
    def is_mostly_cards(self) -> bool:
        return 2 * sum(read_card(word) is not None for word in self.words) > len(self.words)

    @property
    def marks_a_board(self) -> bool:
        is_column = self.label is not None and _COLUMN.fullmatch(self.label) and self.words
        return bool(is_column) or self.label in _MARKS


def typed_lines(text: str) -> list[TypedLine]:
    """Split a text into its lines that are not blank.

    A line that starts with a bare colon has the label ":".
    """
    check_typed_length(text)
    numbered = enumerate(text.translate(INVISIBLE).splitlines(), 1)
    lines = [_line(number, line) for number, line in numbered]
    return [line for line in lines if line.words or line.label]


def check_typed_length(text: str) -> None:
    if len(text) > MAX_TYPED_LENGTH:
        most = f"{MAX_TYPED_LENGTH:,}"
        raise InputError(tr("The text is longer than the limit of {most} characters.", most=most))


def _line(number: int, text: str) -> TypedLine:
    label = None
    if (found := _LABEL.match(text)) and not any(map(read_card, found[1].split())):
        label, text = found[1].strip().lower() or ":", text[found.end() :]
        label = label.strip("0123456789#-*•. ") or None
    words = _joined(_WORD.findall(text))
    if len(words) > 1 and words[0].isdigit() and read_card(words[1].rstrip(".")):
        del words[0]
    kept = [word.rstrip(".") for word in words if not _ORDINAL.fullmatch(word)]
    return TypedLine(number, label, [word for word in kept if word not in _BULLETS], text)


def _joined(words: list[str]) -> list[str]:
    """Join a rank and a suit that were typed apart, as in `10 ♥` or `♥ 10`."""
    joined: list[str] = []
    for word in words:
        pair = joined[-1] + word.rstrip(".") if joined else ""
        # Neither half may be a card, nor make a joker of a jack and a king.
        halves = (joined[-1], word.rstrip(".")) if joined else ()
        if (card := read_card(pair)) and not card.joker and all(map(_is_half, halves)):
            joined[-1] = pair
        else:
            joined.append(word)
    return joined


def _is_half(word: str) -> bool:
    return bool(read_card(f"{word}H") or read_card(f"A{word}"))
