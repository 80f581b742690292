"""Cards and moves as people type them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cardtable.api import RANKS, SUITS, Card, Game, Move, State, tr
from cardtable.engine.errors import InputError, excerpt

MAX_CARDS = 1000

_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]+")
_PATIENCE_MOVE = re.compile(r"([a-z]+\d*)-([a-z]+\d*?)(?:x(\d{1,3}))?", re.ASCII)


def read_card(word: str) -> Card | None:
    code = word.translate(_SIGNS).upper().replace("10", "T")
    if len(code) == 2 and code[0] in SUITS:
        code = code[::-1]
    is_card = code == "JK" or (len(code) == 2 and code[0] in RANKS and code[1] in SUITS)
    return Card(code) if is_card else None


def parse_cards(text: str) -> tuple[Card, ...]:
    cards = []
    for number, line in enumerate(text.splitlines(), 1):
        for word in filter(None, _SEPARATORS.split(line)):
            card = read_card(word)
            if card is None:
                raise InputError(
                    tr("Line {line}: {word} is not a card.", line=number, word=excerpt(word))
                )
            cards.append(card)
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
        problems.append(tr("Doubled or extra: {cards}.", cards=" ".join(map(str, extra))))
    if missing := wanted - given:
        problems.append(tr("Missing: {cards}.", cards=" ".join(map(str, missing))))
    raise InputError(" ".join(problems))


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
