"""Reads what a player pastes or drops: a record, a deal code, a deal number or typed cards."""

import re
from collections.abc import Callable

from cardtable.api import Card, Game, tr
from cardtable.engine.game.deals import parse_deal_number
from cardtable.engine.game.options import options_of
from cardtable.formats.boards import cell_moves
from cardtable.formats.deal_code import has_deal_code, parse_deal_code
from cardtable.formats.record import Record, parse_record_text
from cardtable.formats.typed_cards import parse_deal
from cardtable.formats.typed_lines import check_typed_length
from cardtable.support.errors import InputError
from cardtable.support.files import check_size

# This matches 42, #42, Deal 42, and 1,000,042 with commas or spaces between its thousands.
_NUMBER = re.compile(r"(?:[^\W\d]{3,}\s*+)?#?\s*+(-?[0-9]+|[0-9]{1,3}(?:[,\s][0-9]{3})+)")


def parse_pasted(
    text: str, game: Game, read: Callable[[str, Game], tuple[Card, ...]] = parse_deal
) -> Record:
    """Read a text as a record.

    A number or cards are a deal of `game`; a code or record names its own game.
    """
    check_size(len(text))
    bare = text.strip(" \t\r\n\xa0\ufeff`")
    if not bare:
        raise InputError(tr("Give a deal code, a deal number, the cards or a record."))
    if bare.startswith("{"):
        try:
            return parse_record_text(text.replace("```", "   "))
        except InputError as not_a_record:
            # Other programs write their deals as JSON too.
            if '"game"' in text:
                raise
            try:
                return Record(game.id, options_of(game), None, read(text, game))
            except InputError as error:
                raise (not_a_record if type(error) is InputError else error) from None
    check_typed_length(text)
    if has_deal_code(text):
        return parse_deal_code(text)
    if number := _NUMBER.fullmatch(bare):
        deal = parse_deal_number(re.sub(r"[,\s]", "", number[1]))
        return Record(game.id, options_of(game), deal, None)
    cards = read(text, game)
    moves = tuple(move.text for move in cell_moves(text, game, game.deal(cards)))
    automatic = frozenset(range(len(moves)))
    return Record(game.id, options_of(game), None, cards, moves, automatic=automatic)
