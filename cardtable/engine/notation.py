"""Cards and moves as people type them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cardtable.api import RANKS, SUITS, Card, Game, Move, State, tr
from cardtable.engine.errors import InputError, excerpt

MAX_CARDS = 1000
MAX_TYPED_LENGTH = 100_000

# Marks that cannot be seen, which web pages, chat programs and editors leave in text.
INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"))
_SIGNS = {**str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS"), **INVISIBLE}
# Quotes, brackets and bars come with cards copied from a spreadsheet, a program or a table.
_WORD = re.compile(r"""[^\s,;|"'“”‘’`\[\]\x1a]+""")
_PATIENCE_MOVE = re.compile(r"([a-z]+\d*)-([a-z]+\d*?)(?:x(\d{1,3}))?", re.ASCII)
_LONGEST_CARD = len("10H")

_Line = tuple[int, list[str]]


def read_card(word: str) -> Card | None:
    code = word.translate(_SIGNS).upper().replace("10", "T").replace("JOKER", "JK")
    if len(code) == 2 and code[0] in SUITS:
        code = code[::-1]
    is_card = code == "JK" or (len(code) == 2 and code[0] in RANKS and code[1] in SUITS)
    return Card(code) if is_card else None


def parse_cards(text: str) -> tuple[Card, ...]:
    """Typed cards, below a title if there is one."""
    heading, body = _split_heading(text)
    return _cards_on([line for line in heading if _looks_like_cards(line)] + body)


def parse_deal(text: str, game: Game) -> tuple[Card, ...]:
    """Typed cards that are the game's whole pack."""
    heading, body = _split_heading(text)
    try:
        cards = _cards_on(body)
        check_pack(game, cards)
    except InputError as error:
        # What was passed over as a title may be cards with a slip in them.
        _cards_on([line for line in heading if _looks_like_cards(line)])
        if heading:
            number, words = heading[-1]
            note = tr(
                "Line {line} was taken as a title, since {word} is not a card.",
                line=number,
                word=excerpt(next(word for word in words if not read_card(word))),
            )
            raise InputError(f"{error} {note}") from None
        raise
    return cards


def check_typed_length(text: str) -> None:
    if len(text) > MAX_TYPED_LENGTH:
        most = f"{MAX_TYPED_LENGTH:,}"
        raise InputError(tr("The text is longer than the limit of {most} characters.", most=most))


def _split_heading(text: str) -> tuple[list[_Line], list[_Line]]:
    """The lines before the first that is mostly cards, and the rest. Blank ones are left out."""
    check_typed_length(text)
    numbered = enumerate(map(_WORD.findall, text.translate(INVISIBLE).splitlines()), 1)
    lines = [(number, words) for number, words in numbered if words]
    mostly_cards = (
        index
        for index, (_, words) in enumerate(lines)
        if 2 * sum(read_card(word) is not None for word in words) > len(words)
    )
    first = next(mostly_cards, 0)
    return lines[:first], lines[first:]


def _looks_like_cards(line: _Line) -> bool:
    return all(len(word) <= _LONGEST_CARD for word in line[1])


def _cards_on(lines: Sequence[_Line]) -> tuple[Card, ...]:
    cards = []
    for number, words in lines:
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


def check_pack(game: Game, cards: Sequence[Card]) -> None:
    given, wanted = Counter(cards), Counter(game.pack())
    if given == wanted:
        return
    problems = [
        tr(
            "Wrong pack: {given} cards given, {wanted} needed.",
            given=len(cards),
            wanted=wanted.total(),
        )
    ]
    if extra := given - wanted:
        problems.append(tr("Doubled or extra: {cards}.", cards=_listed(extra)))
    if cards and (missing := wanted - given):
        problems.append(tr("Missing: {cards}.", cards=_listed(missing)))
    raise InputError(" ".join(problems))


def _listed(cards: Counter[Card]) -> str:
    return " ".join(
        f"{card} (×{count})" if count > 1 else str(card) for card, count in cards.items()
    )


def find_move(game: Game, state: State, legal: Sequence[Move], text: str) -> Move:
    """The legal move that a text names. A move's chosen cards may come in any order."""
    for move in legal:
        if move.text == text:
            return move
    words = [card.code if (card := read_card(word)) else word.lower() for word in text.split()]
    for move in legal:
        own = move.text.split()
        if own == words:
            return move
        split = len(own) - len(move.cards)
        codes = [card.code for card in move.cards]
        if own[split:] == codes and (own[:split], sorted(codes)) == (
            words[:split],
            sorted(words[split:]),
        ):
            return replace(move, cards=tuple(map(Card, words[split:])), text=" ".join(words))
    raise InputError(_why_illegal(game, state, legal, words))


def _why_illegal(game: Game, state: State, legal: Sequence[Move], words: list[str]) -> str:
    if not legal:
        return tr("The game is already over.")
    match = _PATIENCE_MOVE.fullmatch(" ".join(words))
    if match:
        source, target, count = match[1], match[2], int(match[3] or 1)
        for pile in (source, target):
            if pile not in state.piles:
                return tr("There is no pile {pile}.", pile=excerpt(pile))
        if not state[source]:
            return tr("The pile {pile} is empty.", pile=source)
        if 0 < count <= len(state[source]):
            return game.refusal(state, Move(source, target, count))
    shown = ", ".join(move.text for move in legal[:8]) + (", …" if len(legal) > 8 else "")
    return tr("The legal moves are: {moves}.", moves=shown)
