"""Reads the solutions that fc-solve and its sister solvers print: sentences, or positions."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cardtable.api import Card, State
from cardtable.engine.game.notation import read_card
from cardtable.formats.arranging import piles_of
from cardtable.formats.cell_notation import CELLS, HOME, STOCK, Transfer, pile_names

_SENTENCE = re.compile(
    r"\bmove (?:a card|(\d{1,2}) cards?|the sequence) (?:from|on top of) (stack|freecell) (\d{1,2})"
    r" to (?:(stack|freecell) (\d{1,2})|the foundations?)\b",
    re.IGNORECASE | re.ASCII,
)
_DRAW = re.compile(r"\bdeal talon\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*(=====+|-=-=[-=]*)\s*")
_FIELD = 4
"""The width of a card on a line, and also the number of cells in a row of a drawn position."""


class Position(NamedTuple):
    """A position lists the cards in play. The foundations follow from them."""

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[tuple[int, Card], ...]
    """Each card in a cell, after that cell's number from 0."""

    def unordered(self) -> object:
        columns = sorted([card.code for card in column] for column in self.columns)
        return columns, sorted(card.code for _, card in self.cells)


def read_sentences(line: str) -> list[Transfer]:
    """Read "Move 2 cards from stack 0 to stack 4", which counts piles from 0, or "Deal talon"."""

    def name(kind: str, number: str) -> str:
        if kind.lower() == "stack":
            return str(int(number) + 1)
        return CELLS[int(number) : int(number) + 1] if kind else HOME

    line = " ".join(line.split())
    usual = None if "sequence" in line.lower() else 1
    return [
        Transfer(name(kind, number), name(target, to), int(count) if count else usual)
        for count, kind, number, target, to in _SENTENCE.findall(line)
    ] + [Transfer(STOCK, HOME, None)] * len(_DRAW.findall(line))


def read_positions(lines: Sequence[str]) -> Iterator[tuple[int, Position]]:
    """Yield each position between rows of `=`, after the number of its first line."""
    block: list[str] = []
    for number, line in enumerate([*lines, "====="], 1):
        if not _SEPARATOR.fullmatch(line):
            # With `-sam -sn`, a move such as `Move: 5h` stands above its position.
            if block or (line.strip() and not line.lstrip().startswith("Move")):
                block.append(line)
            continue
        if position := _listed(block) or _drawn(block):
            yield number - len(block), position
        block = []


def _listed(lines: Sequence[str]) -> Position | None:
    """Read a position as `fc-solve -p` prints it, with a column on each line."""
    columns, cells = [], []
    for line in lines:
        label, colon, rest = line.strip().partition(":")
        if colon and not label:
            columns.append(tuple(card for _, card in _cards(rest)))
        elif label == "Freecells":
            cells += [((end - 1) // _FIELD, card) for end, card in _cards(rest)]
    return Position(tuple(columns), tuple(cells)) if columns else None


def _drawn(lines: Sequence[str]) -> Position | None:
    """Read a position as fc-solve draws it by default, with each column hanging under `--`."""
    rule = next((at for at, line in enumerate(lines) if {*line.split()} == {"--"}), None)
    if rule is None:
        return None
    ends = [dashes.end() for dashes in re.finditer("--", lines[rule])]
    hanging = [found for line in lines[rule + 1 :] for found in _cards(line)]
    columns = [tuple(card for end, card in hanging if end == own) for own in ends]
    cells, row = [], 0
    for line in lines[:rule]:
        cells += [(row * _FIELD + (end - ends[0]) // _FIELD, card) for end, card in _cards(line)]
        row += "---" in line
    return Position(tuple(columns), tuple(cells))


def _cards(line: str) -> list[tuple[int, Card]]:
    """Return each card on a line, after the place where it ends."""
    words = re.finditer(r"\S+", line)
    return [(word.end(), card) for word in words if (card := read_card(word[0]))]


def position_of(state: State) -> Position:
    columns = [tuple(card.up for card in state[pile]) for pile in piles_of(state, "column")]
    cells = [(at, card) for at, pile in enumerate(piles_of(state, "cell")) for card in state[pile]]
    return Position(tuple(columns), tuple(cells))


def transfer_to(wanted: Position, state: State) -> Transfer | None:
    """Find the move that leads to a position. With `-c`, fc-solve prints piles in any order."""
    now, names, cards = position_of(state), pile_names(state), wanted.unordered()
    columns, cells = piles_of(state, "column"), piles_of(state, "cell")
    changed = [p for p, a, b in zip(columns, now.columns, wanted.columns, strict=False) if a != b]
    targets = columns + [cell for cell in cells if not state[cell]]
    found = None
    for source, target in product(changed + cells, targets + piles_of(state, "foundation")[:1]):
        for count in range(1, len(state[source]) + 1) if source != target else ():
            after = position_of(state.move(source, target, count))
            transfer = Transfer(names.get(source, ""), names.get(target, ""), count)
            if after == wanted:
                return transfer
            if not found and after.unordered() == cards != now.unordered():
                found = transfer
    return found
