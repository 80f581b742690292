"""Reads a deal that a person has typed in dealing order."""

from collections.abc import Sequence

from cardtable.api import Card, Game, Reading, hookimpl, tr
from cardtable.engine.game.notation import check_pack, read_card
from cardtable.formats.typed_lines import TypedLine, typed_lines
from cardtable.support.errors import InputError, excerpt

MAX_CARDS = 1000
_LONGEST_CARD = len("10H")


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read typed cards, and skip a title above them."""
    heading, body = _split_heading(text)
    return cards_on([line for line in heading if _looks_like_cards(line)] + body)


def parse_deal(text: str, game: Game) -> tuple[Card, ...]:
    """Read typed cards, and check that they are the game's whole pack."""
    heading, body = _split_heading(text)
    try:
        cards = cards_on(body)
        check_pack(game, cards)
    except InputError as error:
        # What was passed over as a title may be cards with a slip in them.
        cards_on([line for line in heading if _looks_like_cards(line)])
        if heading:
            number, _, words, _ = heading[-1]
            note = tr(
                "Line {line} was taken as a title, since {word} is not a card.",
                line=number,
                word=excerpt(next(word for word in words if not read_card(word))),
            )
            raise InputError(f"{error} {note}") from None
        raise
    return cards


@hookimpl
def cardtable_read_deal(text: str, game: Game) -> list[Reading]:
    if any(line.marks_a_board for line in typed_lines(text)):
        return []
    return [Reading(parse_deal(text, game), tr("in dealing order"))]


def _split_heading(text: str) -> tuple[list[TypedLine], list[TypedLine]]:
    """Split a text at the first line that is mostly cards.

    The waste's and the stock's lines are put last.
    """
    lines = typed_lines(text)
    first = next((index for index, line in enumerate(lines) if line.is_mostly_cards), 0)
    stages, stage = {}, 0
    for line in lines:
        # A label also applies to the lines under it.
        if line.label:
            stage = 2 if line.is_stock else int(line.label == "waste")
        stages[line.number] = stage
    heading = [line for line in lines[:first] if line.words]
    return heading, sorted(lines[first:], key=lambda line: stages[line.number])


def _looks_like_cards(line: TypedLine) -> bool:
    return all(len(word) <= _LONGEST_CARD for word in line.words)


def cards_on(lines: Sequence[TypedLine]) -> tuple[Card, ...]:
    cards = []
    for number, _, words, _ in lines:
        for word in words:
            card = read_card(word)
            if card is None:
                raise InputError(
                    tr("Line {line}: {word} is not a card.", line=number, word=excerpt(word))
                )
            cards.append(card)
    if len(cards) > MAX_CARDS:
        raise InputError(tr("There are more cards than the limit of {most}.", most=MAX_CARDS))
    return tuple(cards)
