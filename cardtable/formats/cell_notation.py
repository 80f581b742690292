"""Reads the standard notation of games with cells.

For example, `5a` moves from column 5 to cell 1, and `3h` from column 3 to a foundation.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardtable.api import RANKS, SUITS, Game, Move, State
from cardtable.formats.arranging import piles_of

HOME, STOCK = "h", "stock"
CELLS = "abcdefgklm"
"""The eighth cell is k, since h is taken."""

_TEN = {"0": "10"}
_STANDARD = re.compile(r"[0-9a-gk-m][0-9a-hk-m]{1,3}(v[0-9a-f]{1,2})?", re.IGNORECASE)

Played = tuple[list[Move], State]
"""Some moves, and the position after them."""


class Transfer(NamedTuple):
    """A transfer is a move between piles that are named in the standard notation."""

    source: str
    target: str
    size: int | None
    """The number of cards, or None if the notation leaves it open."""


def is_standard(word: str) -> bool:
    is_short = len(word.partition("v")[0]) == 2
    return bool(_STANDARD.fullmatch(word)) and (is_short or bool(re.search("1[0-9]", word)))


def transfers(word: str) -> list[Transfer]:
    """Return each way to read a word: `112` is 1 to 12, or 11 to 2. Column 10 is also written 0."""
    if not is_standard(word):
        return []
    piles, _, count = word.lower().partition("v")
    size = int(count, 16) if count else None
    halves = [(piles[:cut], piles[cut:]) for cut in range(1, len(piles))]
    found = [Transfer(_TEN.get(one, one), _TEN.get(other, other), size) for one, other in halves]
    if piles[:-1].isdigit() and piles[-1] == HOME and size is None:
        # Where fc-solve takes a whole suit away, as in Simple Simon, it counts columns from 0.
        found.append(Transfer(str(int(piles[:-1]) + 1), HOME, len(RANKS)))
    return found


def ways_to_play(
    transfer: Transfer, game: Game, state: State, shortest_first: bool = False
) -> Iterator[Played]:
    """Yield the legal ways to make a transfer: single moves first, and the longest run first."""
    names = pile_names(state)
    by_count = {
        move.count: move
        for move in reversed(game.legal_moves(state))
        if names.get(move.source) == transfer.source
        and (transfer.source == STOCK or names.get(move.target) == transfer.target)
        and transfer.size in (None, move.count)
    }
    for count in sorted(by_count, reverse=not shortest_first):
        yield [by_count[count]], game.play(state, by_count[count])
    columns = {names[pile]: pile for pile in piles_of(state, "column")}
    if transfer.source in columns and transfer.target in columns:
        source, target = columns[transfer.source], columns[transfer.target]
        for count in sorted(_run_lengths(state, source, target), reverse=not shortest_first):
            is_meant = transfer.size in (None, count) and count not in by_count
            if is_meant and (played := _in_steps(game, state, Move(source, target, count))):
                yield played


def _run_lengths(state: State, source: str, target: str) -> Iterator[int]:
    """Yield the lengths of the runs whose ranks would fit the target, whatever their suits."""
    cards, top = state[source], state.top(target)
    for count in range(2, len(cards) + 1):
        if not cards[-count].face_up or cards[-count].rank != cards[1 - count].rank + 1:
            return
        if source != target and (top is None or top.rank == cards[-count].rank + 1):
            yield count


def _in_steps(game: Game, start: State, whole: Move) -> Played | None:
    """Move a run in parts by way of the empty cells and columns, as solvers take for granted."""
    failed = set()

    def shift(state: State, move: Move, spares: Sequence[str]) -> Played | None:
        source, target, count = move.source, move.target, move.count
        kinds = {state.role(spare).kind: spare for spare in reversed(spares)}
        task = (state[source][-count:], state.top(target), *(state.role(p).kind for p in spares))
        if task in failed:
            return None
        if move in game.legal_moves(state):
            return [move], game.play(state, move)
        for kind, spare in kinds.items():
            others = [pile for pile in spares if pile != spare]
            for part in range(1, min(count, 2) if kind == "cell" else count):
                legs = (source, spare, part), (source, target, count - part), (spare, target, part)
                moves, now = list[Move](), state
                for leg in legs:
                    if not (played := shift(now, Move(*leg), others)):
                        break
                    moves, now = moves + played[0], played[1]
                else:
                    return moves, now
        failed.add(task)
        return None

    holders = piles_of(start, "cell") + piles_of(start, "column")
    return shift(start, whole, [p for p in holders if not start[p] and p != whole.target])


def in_own_notation(transfer: Transfer, state: State) -> str:
    """Name the move, for the game to say why it is not legal. Return "" if it has no such piles."""
    piles = {name: pile for pile, name in reversed(pile_names(state).items())}
    if transfer.source not in piles or transfer.target not in piles or transfer.source == HOME:
        return ""
    source = piles[transfer.source]
    return Move(source, _home_of(state, source, piles[transfer.target]), transfer.size or 1).text


def goes_home(state: State, legal: Sequence[Move]) -> Move | None:
    """Return a move that most programs make by themselves, if there is one.

    It sends home a card that no card of the other colour could need.
    """
    homes = piles_of(state, "foundation")
    heights = {state[pile][-1].suit: len(state[pile]) for pile in homes if state[pile]}
    for move in legal:
        if move.target in homes and move.source not in homes and (card := state.top(move.source)):
            others = [heights.get(suit, 0) for suit in SUITS if (suit in "DH") != card.red]
            if card.rank <= max(2, min(others) + 1):
                return move
    return None


def pile_names(state: State) -> dict[str, str]:
    """Map the game's piles to their standard names. With no foundations, the waste is home."""
    names = {pile: str(number) for number, pile in enumerate(piles_of(state, "column"), 1)}
    names |= dict(zip(piles_of(state, "cell"), CELLS, strict=False))
    names |= dict.fromkeys(piles_of(state, "stock"), STOCK)
    return names | dict.fromkeys(piles_of(state, "foundation") or piles_of(state, "waste"), HOME)


def _home_of(state: State, source: str, target: str) -> str:
    """If the target is a foundation, return the one that suits the card.

    Otherwise return the target.
    """
    card, homes = state.top(source), piles_of(state, "foundation")
    if not card or target not in homes:
        return target
    own = [pile for pile in homes if state[pile] and state[pile][0].suit == card.suit]
    return [*own, *(pile for pile in homes if not state[pile]), target][0]
