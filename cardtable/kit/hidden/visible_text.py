"""This module collects all that a game's code tells a seat, under the names that a report uses."""

import random
from collections.abc import Sequence
from dataclasses import replace

from cardtable.api import UNKNOWN, Game, Move, State
from cardtable.api.moves import in_public
from cardtable.engine.visibility.memory import in_sight
from cardtable.kit.hidden.lookalike_deals import SeenTurn

VisibleText = dict[str, list[object]]
DATA = "the state's data, which all can see,"
_ATTEMPTS = 8


def visible_text(game: Game, turn: SeenTurn, seat: int, attempts: Sequence[Move]) -> VisibleText:
    state, score = turn.after, game.score(turn.after)
    words: VisibleText = {
        DATA: [item for item in turn.data().items() if not isinstance(item[1], int)]
    }
    if turn.before and turn.move:
        # The log shows a move's label to all, unless the game describes the move.
        own = game.describe(turn.before, in_public(turn.move))
        words["a description"] = [own]
        logged: list[object] = [] if own or turn.move.secret else [turn.move.label]
        words["a move's label, which the log shows to all,"] = logged
        if turn.before.turn == seat:
            yours = game.describe_own(turn.before, in_public(turn.move))
            words["the mover's own description"] = [yours]
        words["a caption"] = [*turn.captions]
        words["an award"] = [*game.awards(turn.before, state)]
    words["the score"] = [score, *game.seat_scores(state)]
    words["a figure"] = [*game.figures(state, score, 0), game.table_gauge(state)]
    if state.turn == seat:
        legal = game.legal_moves(state)
        words["the list of legal moves"] = [(m.text, m.source, m.target, m.count) for m in legal]
        words["a move's label"] = [move.label for move in legal]
        words["the prompt"] = [game.turn_prompt(state)]
        words["the safe move"] = [str(game.safe_move(state))] if legal else []
        words["a refusal"] = [_refusal(game, state, attempt) for attempt in attempts]
    return words


def _refusal(game: Game, state: State, attempt: Move) -> str:
    try:
        return game.refusal(state, attempt)
    except (LookupError, AttributeError):
        # Some attempts can only be typed. The check of the display finds faults in the others.
        return ""


def wrong_moves(state: State, legal: Sequence[Move], chance: random.Random) -> list[Move]:
    """Return some clicks, drags and typed moves of the seat to move that the rules refuse."""
    piles = in_sight(state, state.turn).piles
    filled = [pile for pile, cards in piles.items() if cards]
    sources = [move.source for move in legal if move.source in filled] or filled
    targets = [move.target for move in legal]
    attempts = []
    for _ in range(_ATTEMPTS if filled and legal else 0):
        source = chance.choice(chance.choice((filled, filled, sources)))
        target = chance.choice(chance.choice(([""], [*piles], targets)))
        place = chance.randrange(len(piles[source]))
        move = Move(source, target, chance.choice((1, 1, len(piles[source]) - place)))
        if chance.random() < 0.4 and _is_picked_from(state, source, legal):
            card = piles[source][place]
            move = replace(move, count=1, text="")
            move = (
                replace(move, position=place) if card is UNKNOWN else replace(move, cards=(card,))
            )
        if source != target and not any(_covers(other, move) for other in legal):
            attempts.append(move)
    return attempts


def _is_picked_from(state: State, pile: str, legal: Sequence[Move]) -> bool:
    picks = (move.source == pile and (move.cards or move.position is not None) for move in legal)
    return state.role(pile).kind == "hand" or any(picks)


def _covers(legal: Move, attempt: Move) -> bool:
    """Return whether the attempt would make the legal move, and so never be refused."""
    same_cards = (legal.cards, legal.position) == (attempt.cards, attempt.position)
    return (
        legal.source == attempt.source
        and attempt.target in ("", legal.target)
        and same_cards
        and attempt.count in (1, legal.count)
        and (attempt.count == legal.count or not attempt.target)
    )


def contrast(ours: Sequence[object], theirs: Sequence[object]) -> str:
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=False) if a != b] or [(ours, theirs)]
    return "{!r:.150} became {!r:.150} when they lay otherwise".format(*pairs[0])
