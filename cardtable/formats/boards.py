"""Reads and writes boards as fc-solve and PySol do: one column a line, bottom card first."""

import re
from collections.abc import Sequence

from cardtable.api import RANKS, Card, Game, Move, Reading, State, hookimpl, tr
from cardtable.formats.arranging import (
    arrange_with_foundations,
    check_columns,
    misfit,
    piles_of,
    spread,
)
from cardtable.formats.typed_cards import cards_on
from cardtable.formats.typed_lines import TypedLine, typed_lines
from cardtable.support.errors import InputError

_KINDS = {
    **dict.fromkeys(("foundations", "founds"), "foundation"),
    **dict.fromkeys(("freecells", "free cells", "cells", "fc"), "cell"),
    "waste": "waste",
    "reserve": "reserve",
}
_HEIGHT = re.compile(r"[CDHS]-(10|[0A2-9TJQK])", re.IGNORECASE)
_GAPS = {"-", "–", "*"}
# fc-solve prints each cell four wide, and an empty one as spaces.
_PADDED_CELLS = re.compile(r"(?: {4}|  \S\S| 10\S)+ *")


@hookimpl
def cardtable_read_deal(text: str, game: Game) -> list[Reading]:
    lines = typed_lines(text)
    marked = any(line.marks_a_board for line in lines)
    first = next((i for i, line in enumerate(lines) if _belongs(line)), len(lines))
    opening = game.deal(game.pack())
    sizes = [len(opening[pile]) for pile in piles_of(opening, "column")]
    named = [line for line in lines[first:] if line.is_stock or line.label in _KINDS]
    columns = [line for line in lines[first:] if line not in named]
    columns = [line for line in columns if line.words or line.label == ":"]
    sure = True
    if len(columns) == len(sizes) + 1 and not any(line.is_stock for line in named):
        # A stock at the end is also how a deal looks in dealing order.
        sure = _lengths(columns[1:]) == sizes or _lengths(columns[:-1]) != sizes
        named.append(columns.pop(0 if sure else -1)._replace(label="stock"))
    elif not named:
        sure = sizes != [sum(size > row for size in sizes) for row in range(max(sizes, default=0))]
    if not marked and (_lengths(columns) != sizes or max(sizes, default=0) < 2 or len(sizes) < 2):
        return []
    homes = [card for line in named for card in _on_foundations(opening, line)]
    cards = arrange_with_foundations(game, _piles(opening, columns, named), homes)
    return [Reading(cards, tr("one column a line"), sure=marked or sure)]


def cell_moves(text: str, game: Game, opening: State) -> list[Move]:
    """Return the moves that take the cells' cards from where they are dealt to a board's places.

    A pack's order cannot say which cells are empty, and a solver's moves name the board's cells.
    """
    lines = [line for line in typed_lines(text) if _KINDS.get(line.label or "") == "cell"]
    cells = piles_of(opening, "cell")
    dealt = [at for at, cell in enumerate(cells) if opening[cell]]
    wanted = [at for at, full in enumerate(f for line in lines for f in _filled(line)) if full]
    # A list with no gaps in it says nothing about where they are.
    if len(wanted) != len(dealt) or not any(False in _filled(line) for line in lines):
        return []
    if wanted and wanted[-1] >= len(cells):
        raise misfit()
    pairs = list(zip(dealt, wanted, strict=True))
    # In this order, each card finds its cell empty.
    ordered = [(a, b) for a, b in pairs if b < a] + [(a, b) for a, b in reversed(pairs) if b > a]
    moves, state = [Move(cells[a], cells[b]) for a, b in ordered], opening
    for move in moves:
        if move not in game.legal_moves(state):
            raise misfit()
        state = game.play(state, move)
    return moves


def _filled(line: TypedLine) -> list[bool]:
    """Return, for each cell on a line, whether it has a card."""
    if _PADDED_CELLS.fullmatch(line.text) and not _GAPS & {*line.text}:
        return [not cell.isspace() for cell in re.findall("....", line.text)]
    # Each card has one suit or is a joker, however it is spaced.
    marks = re.findall(r"[-–*]|jk|joker|[cdhs♣♧♦♢♥♡♠♤]", line.text, re.IGNORECASE)
    return [mark not in _GAPS for mark in marks]


def board_text(state: State) -> str:
    """Write a position as a board, with face-down cards in angle brackets."""

    def listed(cards: Sequence[Card]) -> list[str]:
        return [card.code if card.face_up else f"<{card.code}>" for card in cards]

    def cards_of(kind: str) -> list[Card]:
        return [card for pile in piles_of(state, kind) for card in state[pile]]

    # In a game with no foundations, solvers give that name to the waste.
    waste = "Waste" if piles_of(state, "foundation") else "Foundations"
    cells = [state[pile][-1].code if state[pile] else "-" for pile in piles_of(state, "cell")]
    named = [
        ("Talon", [card.code for card in reversed(cards_of("stock"))]),
        (waste, listed(cards_of("waste"))),
        ("Reserve", listed(cards_of("reserve"))),
        ("Foundations", _foundations(state)),
        ("Freecells", cells),
    ]
    lines = [[f"{label}:", *words] for label, words in named if words]
    lines += [[":", *listed(state[pile])] for pile in piles_of(state, "column")]
    return "".join(f"{' '.join(line)}\n" for line in lines)


def has_board(game: Game, opening: State) -> bool:
    """Return whether this deal can be written as a board that is read back as the same deal."""
    if game.seats() > 1 or not piles_of(opening, "column"):
        return False
    try:
        readings = cardtable_read_deal(board_text(opening), game)
    except InputError:
        return False
    return any(game.deal(reading.cards) == opening for reading in readings)


def _foundations(state: State) -> list[str]:
    piles = [state[pile] for pile in piles_of(state, "foundation")]
    tops = [cards[-1] for cards in piles if cards]
    heights = {card.suit: RANKS[card.rank - 1] for card in tops if not card.joker}
    by_suit = len(piles) == 4 and len(heights) == len(tops)
    if not by_suit or any(cards[-1].rank != len(cards) for cards in piles if cards):
        return [card.code for card in tops]
    # Dealt aces stay in the order of their piles, which may be a part of the deal.
    in_order = len(heights) > 2 and {*heights.values()} == {"A"}
    suits = dict.fromkeys([*heights, *"HCDS"] if in_order else "HCDS")
    return [f"{suit}-{heights.get(suit, 0)}" for suit in suits]


def _belongs(line: TypedLine) -> bool:
    """Return whether a line is part of the board. The lines before the first such are a title."""
    return line.is_mostly_cards or line.marks_a_board or line.label in _KINDS


def _lengths(lines: Sequence[TypedLine]) -> list[int]:
    return [len(line.words) for line in lines]


def _piles(
    opening: State, columns: Sequence[TypedLine], named: Sequence[TypedLine]
) -> dict[str, Sequence[Card]]:
    names = piles_of(opening, "column")
    check_columns(len(columns), len(names))
    piles: dict[str, Sequence[Card]] = {
        name: cards_on([line]) for name, line in zip(names, columns, strict=True)
    }
    given: dict[str, list[Card]] = {}
    for line in named:
        kind = "stock" if line.is_stock else _KINDS[line.label or ""]
        if kind != "foundation" or not piles_of(opening, kind):
            # A hole that takes every card is called a foundation.
            given.setdefault("waste" if kind == "foundation" else kind, []).extend(cards_on([line]))
    if "stock" in given:
        stock, dealt = given["stock"], sum(len(opening[p]) for p in piles_of(opening, "stock"))
        if "waste" not in given and len(stock) == dealt + 1 and piles_of(opening, "waste"):
            given["waste"] = [stock.pop(0)]
        stock.reverse()
    for kind, cards in given.items():
        piles |= spread(opening, kind, cards)
    return piles


def _on_foundations(opening: State, line: TypedLine) -> list[Card]:
    """Return the cards that a line puts on the foundations, if it is no more than a deal does."""
    homes = piles_of(opening, "foundation")
    if not homes or _KINDS.get(line.label or "") != "foundation":
        return []
    cards: list[Card] = []
    for word in line.words:
        if height := _HEIGHT.fullmatch(word):
            count = RANKS.find(height[1].upper().replace("10", "T")) + 1
            cards += [Card(rank + word[0].upper()) for rank in RANKS[:count]]
        else:
            cards += cards_on([line._replace(words=[word])])
    if len(cards) > sum(len(opening[pile]) for pile in homes):
        raise InputError(
            tr(
                "Line {line}: cards have been played already, and only a whole deal can be read.",
                line=line.number,
            )
        )
    return cards
