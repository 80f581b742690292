"""Find the first gain of a plan that needs its first move, and put that gain into words."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardtable.api import Move, State, card_name, tr
from cardtable.search.patience.reasons.step import Step

FARTHEST = 30
"""A reason looks this many moves ahead."""
MOST_MOVES_LISTED = 4000
"""It stops sooner in a game with so many legal moves that listing them is slow."""


class Reason(NamedTuple):
    text: str = ""
    length: int = 1
    """The text speaks of this many of the plan's moves."""
    draws: int = 0
    """The text advises this many moves of the stock as one step."""

    def __bool__(self) -> bool:
        return bool(self.text)

    def then(self, more: "Reason | str", after: int = 0) -> "Reason":
        """Add sentences about the moves that follow the first `after` of the plan."""
        more = Reason(more) if isinstance(more, str) else more
        text = f"{self.text} {more.text}".strip()
        return Reason(text, max(self.length, after + more.length), self.draws) if more else self


class Gain(Enum):
    DEAL = auto()
    TURN_UP = auto()
    CARD_HOME = auto()
    CARDS_HOME = auto()
    SPACE = auto()
    SUIT = auto()
    PLACE = auto()
    PLAY = auto()
    MOVE = auto()


class Outcome(NamedTuple):
    gain: Gain
    step: Step
    number: int
    """The number of that step, where the first move is 1."""


def outcome_of(steps: Sequence[Step]) -> Outcome | None:
    """Return the first gain that needs the first step, or else the first move that needs it."""
    first, enabled = steps[0], None
    for number, step in _dependent_steps(steps):
        gain = _gain(first, step)
        if gain and not (gain is not Gain.DEAL and _could_be_made_now(first, step)):
            return Outcome(gain, step, number)
        if step.card and not enabled and not _could_be_made_now(first, step):
            enabled = Outcome(Gain.MOVE, step, number)
    return enabled


def _dependent_steps(steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
    """Play the plan without its first move, and yield the steps that can then not be made."""
    game, without, listed = steps[0].game, steps[0].before, 0
    for number, step in enumerate(steps[1:FARTHEST], 2):
        legal = game.legal_moves(without)
        if (listed := listed + len(legal)) > MOST_MOVES_LISTED:
            return
        alike = [move for move in legal if _is_alike(step, without, move)]
        if alike:
            without = game.play(without, step.move if step.move in alike else alike[0])
        else:
            yield number, step


def _is_alike(step: Step, state: State, move: Move) -> bool:
    """Return whether a move takes the step's cards to the same pile, or to one that is as good."""
    if not step.card:
        return move == step.move
    if not _lifts_the_same(step, state, move):
        return False
    target = step.before.piles.get(step.move.target, ())
    return move == step.move or state.piles.get(move.target, ())[-1:] == target[-1:]


def _lifts_the_same(step: Step, state: State, move: Move) -> bool:
    count = step.move.count
    return (
        move.count == count
        and state.piles.get(move.source, ())[-count:] == step.before[step.move.source][-count:]
        and state.role(move.target).kind == step.target_kind
    )


def _could_be_made_now(first: Step, step: Step) -> bool:
    """Return whether the step's cards can already go to a pile of that kind."""
    if not step.card:
        return False
    moves = first.game.legal_moves(first.before)
    if step.joins_suit or step.finds_its_place or step.partner:
        return any(_is_alike(step, first.before, move) for move in moves)
    return any(_lifts_the_same(step, first.before, move) for move in moves)


def _gain(first: Step, step: Step) -> Gain | None:
    if step.turns_stock:
        fills = first.lands and first.target_kind == step.target_kind == "column"
        return Gain.DEAL if fills and not first.before[first.move.target] else None
    if not step.card:
        return None
    if step.turned_up:
        return Gain.TURN_UP
    if step.goes_home:
        return Gain.CARD_HOME
    if step.sent_home > 0 and not step.shows:
        return Gain.CARDS_HOME
    spaces = step.spaces(step.after)
    if step.refills_column or spaces > max(
        map(step.spaces, (first.after, first.before, step.before))
    ):
        return Gain.SPACE
    if step.joins_suit:
        return Gain.SUIT
    if step.finds_its_place:
        return Gain.PLACE
    plays = step.source_kind == "waste" or step.partner or step.is_discard
    return Gain.PLAY if plays else None


def as_purpose(first: Step, outcome: Outcome) -> Reason:
    """Word an outcome as the whole reason for the first move."""
    gain, step, n = outcome
    card = card_name(step.card) if step.card else ""
    match gain:
        case Gain.DEAL:
            text = tr("Fills an empty column, so that you can deal.")
        case Gain.TURN_UP:
            text = tr("Clears the way to turn up a hidden card in {n} moves.", n=n)
        case Gain.CARD_HOME if (step.card, step.move.source) == (
            first.uncovered,
            first.move.source,
        ):
            text = tr("Frees the {card}, which goes to a foundation in {n} moves.", card=card, n=n)
        case Gain.CARD_HOME:
            text = tr(
                "Clears the way for the {card} to go to a foundation in {n} moves.", card=card, n=n
            )
        case Gain.CARDS_HOME:
            text = tr("Clears the way to send cards to the foundations in {n} moves.", n=n)
        case Gain.SPACE:
            text = tr("Clears the way to empty a column in {n} moves.", n=n)
        case Gain.SUIT:
            text = tr(
                "Clears the way to join the {card} to its own suit in {n} moves.", card=card, n=n
            )
        case Gain.PLACE:
            text = tr(
                "Clears the way to put the {card} in its right place in {n} moves.", card=card, n=n
            )
        case Gain.PLAY:
            text = tr("Clears the way to play the {card} in {n} moves.", card=card, n=n)
        case Gain.MOVE:
            text = tr("Clears the way to move the {card} in {n} moves.", card=card, n=n)
    return Reason(text, n)


def as_sequel(outcome: Outcome) -> Reason:
    """Word an outcome as a sentence that follows one about the first move."""
    gain, step, number = outcome
    card = card_name(step.card) if step.card else ""
    match gain:
        case Gain.DEAL:
            return Reason()
        case Gain.TURN_UP:
            text = tr("That clears the way to turn up a hidden card.")
        case Gain.CARD_HOME:
            text = tr("That clears the way for the {card} to go to a foundation.", card=card)
        case Gain.CARDS_HOME:
            text = tr("That clears the way to send cards to the foundations.")
        case Gain.SPACE:
            text = tr("That clears the way to empty a column.")
        case Gain.SUIT:
            text = tr("That clears the way to join the {card} to its own suit.", card=card)
        case Gain.PLAY:
            text = tr("That clears the way to play the {card}.", card=card)
        case Gain.PLACE | Gain.MOVE:
            text = tr("That clears the way to move the {card}.", card=card)
    return Reason(text, number)
