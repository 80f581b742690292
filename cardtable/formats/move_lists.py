"""Reads a list of moves, in the game's own notation or in those that other programs use."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from cardtable.api import Game, Move, State, tr
from cardtable.engine.game.notation import INVISIBLE, find_move, read_card
from cardtable.formats import cell_notation, record_fields, solver_output
from cardtable.formats.cell_notation import Played, Transfer, is_standard
from cardtable.formats.json_text import parse_json
from cardtable.formats.solver_output import Position, position_of
from cardtable.support.errors import InputError, excerpt, located

_PATIENCE_MOVE = re.compile(r"[a-z]+\d*-[a-z]+\d*(x\d+)?|redeal", re.IGNORECASE)
_ORDINAL = re.compile(r"(?<!\S)[0-9]{1,6}[.)](?=\s+\S)")
# This matches titles, and the lines that solvers print around their moves.
_NO_MOVES = re.compile(
    r"\W*$|\s*#|\s*(this game is|total number of|this scan|game\b.*\d|deal\b.*\d{2}|solution\b"
    r"|i could not solve|iterations count|(un)?solved!)",
    re.IGNORECASE,
)
_STARTS_AS_A_SENTENCE = re.compile(
    r"\W*(move\b.*\b(from|stack)\b|deal\s+[a-z]+\W*$)", re.IGNORECASE
)
_WIDER_SEARCH = 20_000
"""This many extra moves may be tried to settle what the notation leaves open."""


class _Entry(NamedTuple):
    """An entry is one move of a list.

    With neither transfers nor a position, it is in the game's notation.
    """

    text: str
    """The word or the sentence as it stands in the file."""
    line: int | None = None
    transfers: Sequence[Transfer] = ()
    position: Position | None = None


class _Failure(NamedTuple):
    made: int
    state: State


def looks_like_moves(text: str) -> bool:
    try:
        entries = [] if text.lstrip().startswith("{") else _entries(text)
    except InputError:
        return False
    if any(e.position or (e.transfers and not is_standard(e.text)) for e in entries):
        return True
    words = [entry.text for entry in entries]
    # Hearts such as 5h are moves too, and a number such as 26 is one.
    is_a_deal = all(map(str.isdigit, words)) or all(map(read_card, words))
    return all(map(_is_short_move, words)) and not is_a_deal


def read_moves(text: str, game: Game, start: State) -> list[Move]:
    """Return the moves from a position. An error quotes the first that is not legal."""
    entries = _entries(text)
    if not entries:
        raise InputError(tr("There are no moves in it."))
    record_fields.moves([entry.text for entry in entries])
    # Players' solutions leave out the cards that their programs send home by themselves.
    styles = (False, True) if all(entry.transfers for entry in entries) else (False,)
    readings = []
    for sends_home in styles:
        readings.append(reading := _follow(entries, game, start, sends_home))
        if not isinstance(reading, _Failure) and game.won(reading[1]):
            return reading[0]
    if whole := [reading for reading in readings if not isinstance(reading, _Failure)]:
        return whole[0][0]
    index, state = max((r for r in readings if isinstance(r, _Failure)), key=lambda r: r.made)
    _refuse(entries[index], index + 1, game, state)


def _refuse(entry: _Entry, number: int, game: Game, state: State) -> NoReturn:
    if entry.position:
        raise InputError(
            tr(
                "Line {line}: no legal move leads to the position that starts here.",
                line=entry.line,
            )
        )
    place = tr("Move {number} ({move})", number=number, move=excerpt(entry.text, 80))
    with located(f"{tr('Line {line}', line=entry.line)}: {place}" if entry.line else place):
        own = [cell_notation.in_own_notation(transfer, state) for transfer in entry.transfers]
        find_move(game, state, game.legal_moves(state), next(filter(None, own), entry.text))
        raise InputError(tr("That cannot go there."))


def _entries(text: str) -> list[_Entry]:
    text = text.translate(INVISIBLE)
    if text.lstrip().startswith(("{", '["')):
        value = parse_json(text)
        words = record_fields.moves(value.get("moves") if isinstance(value, dict) else value)
        return [_Entry(word, None, cell_notation.transfers(word)) for word in words]
    lines = text.splitlines()
    return _sentences(lines) or _positions(lines) or _words(lines)


def _sentences(lines: Sequence[str]) -> list[_Entry]:
    """Read a solver's sentences, and any other moves among them, so that none is lost."""
    sentences = [solver_output.read_sentences(line) for line in lines]
    if not any(sentences):
        return []
    entries = []
    for number, (line, transfers) in enumerate(zip(lines, sentences, strict=True), 1):
        words = line.split()
        if transfers:
            entries += [_Entry(line.strip(), number, [transfer]) for transfer in transfers]
        elif _STARTS_AS_A_SENTENCE.match(line):
            entries.append(_Entry(line.strip(), number))
        elif all(map(_is_short_move, words)) and not all(map(read_card, words)):
            entries += [_Entry(word, number, cell_notation.transfers(word)) for word in words]
    return entries


def _is_short_move(word: str) -> bool:
    return bool(_PATIENCE_MOVE.fullmatch(word)) or is_standard(word)


def _positions(lines: Sequence[str]) -> list[_Entry]:
    """Read a row of positions. One position alone is a board, and not a list of moves."""
    entries = [_Entry("", line, (), found) for line, found in solver_output.read_positions(lines)]
    return entries if len(entries) > 1 else []


def _words(lines: Sequence[str]) -> list[_Entry]:
    entries = []
    for number, line in enumerate(lines, 1):
        if _NO_MOVES.match(line):
            continue
        for piece in re.split(r"[,;\t]", _ORDINAL.sub(",", line)):
            parts = [word for part in piece.split() if (word := part.strip('".'))]
            apart = all(map(_is_short_move, parts))
            is_list = apart or "-" in piece or (len(parts) > 5 and parts[0].lower() != "move")
            words = parts if is_list else [piece.strip().strip('".')]
            entries += [_Entry(word, number, cell_notation.transfers(word)) for word in words]
    return entries


def _ways(entry: _Entry, game: Game, state: State, shortest_first: bool) -> Iterator[Played]:
    """Yield each legal meaning of an entry, the likeliest first."""
    transfers = entry.transfers
    if entry.position:
        transfers = [*filter(None, [solver_output.transfer_to(entry.position, state)])]
    for transfer in transfers:
        yield from cell_notation.ways_to_play(transfer, game, state, shortest_first)
    # The first position is the start, and needs no move.
    if entry.position and entry.position.unordered() == position_of(state).unordered():
        yield [], state
    with suppress(InputError):
        move = find_move(game, state, game.legal_moves(state), entry.text)
        yield [move], game.play(state, move)


def _follow(
    entries: Sequence[_Entry], game: Game, start: State, sends_home: bool
) -> Played | _Failure:
    """Search depth first, since a run's length may be left open, and only later moves settle it."""
    # In a list that gives the lengths of runs, a move with none is likely one card.
    counts_runs = any(entry.transfers[0].size for entry in entries if entry.transfers)

    def settled(moves: list[Move], state: State) -> Played:
        while sends_home and (home := cell_notation.goes_home(state, game.legal_moves(state))):
            moves, state = [*moves, home], game.play(state, home)
        return moves, state

    path = [settled([], start)]
    choices: list[Iterator[Played]] = []
    dead_ends: set[tuple[int, State]] = set()
    farthest = _Failure(0, path[0][1])
    for _ in range(len(entries) + _WIDER_SEARCH):
        index, state = len(path) - 1, path[-1][1]
        if index == len(entries):
            return [move for moves, _ in path for move in moves], state
        if index > farthest.made:
            farthest = _Failure(index, state)
        if len(choices) == index:
            choices.append(_ways(entries[index], game, state, counts_runs))
        if step := next(choices[-1], None):
            step = settled(*step)
            if not dead_ends or (index + 1, step[1]) not in dead_ends:
                path.append(step)
        elif index:
            dead_ends.add((index, state))
            del path[-1], choices[-1]
        else:
            break
    return farthest
