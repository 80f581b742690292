"""Reads Solvitaire's deals: a JSON object of piles, each listed from its bottom card."""

import re
from collections.abc import Sequence

from cardtable.api import RANKS, Card, Game, Reading, hookimpl, tr
from cardtable.engine.game.notation import read_card
from cardtable.formats.arranging import arrange_with_foundations, check_columns, piles_of, spread
from cardtable.formats.json_text import parse_json
from cardtable.formats.record_fields import of_type
from cardtable.support.errors import InputError, excerpt, located

_KINDS = {
    "tableau piles": "column",
    "sequences": "column",
    "accordion": "column",
    "cells": "cell",
    "stock": "stock",
    "waste": "waste",
    "hole": "waste",
    "reserve": "reserve",
}
_HOMES = ("foundations", "foundation", "hole")
_MARK = re.compile(r'"(tableau piles|sequences|accordion)"\s*:')
_NUMBERED = re.compile(r"(1[0-3]|1)([CDHS])", re.IGNORECASE)


@hookimpl
def cardtable_read_deal(text: str, game: Game) -> list[Reading]:
    if not _MARK.search(text):
        return []
    opening = game.deal(game.pack())
    piles: dict[str, Sequence[Card]] = {}
    homes: list[Card] = []
    for field, value in of_type(parse_json(text), dict).items():
        with located(excerpt(field)):
            if field == "tableau piles":
                piles |= _columns(piles_of(opening, "column"), of_type(value, list))
            elif not (cards := _cards(value)):
                # An empty list says nothing, whether or not the game has such piles.
                continue
            elif field in _HOMES and not (field == "hole" and piles_of(opening, "waste")):
                homes += cards
            elif field in _KINDS:
                piles |= spread(opening, _KINDS[field], cards)
            else:
                raise InputError(tr("The game has no such piles."))
    return [Reading(arrange_with_foundations(game, piles, homes), "Solvitaire", sure=True)]


def _columns(names: Sequence[str], columns: Sequence[object]) -> dict[str, Sequence[Card]]:
    check_columns(len(columns), len(names))
    return dict(zip(names, map(_cards, columns), strict=True))


def _cards(value: object) -> list[Card]:
    if isinstance(value, list):
        return [card for item in value for card in _cards(item)]
    word = of_type(value, str)
    if numbered := _NUMBERED.fullmatch(word):
        word = RANKS[int(numbered[1]) - 1] + numbered[2]
    card = read_card(word)
    if word and card is None:
        raise InputError(tr("{word} is not a card.", word=excerpt(word)))
    return [card] if card else []
