"""Why a move is the hint: what it does at once, or what the plan goes on to do with it."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.api import Card, Move, State, View, card_name, pile_name, tr
from cardtable_corona.search.table import COLUMN_PILES, FOUNDATION_PILES


class Step(NamedTuple):
    before: State
    move: Move
    after: State

    @property
    def card(self) -> Card:
        return self.before[self.move.source][-1]

    @property
    def goes_home(self) -> bool:
        return self.move.target in FOUNDATION_PILES

    @property
    def empties(self) -> bool:
        return self.move.source != "waste" and len(self.before[self.move.source]) == 1


def explain(steps: Sequence[Step], wins: bool) -> str:
    """The reason for the first step of a plan."""
    first = steps[0]
    if first.empties:
        reason = _explain_emptying(first)
    elif first.goes_home:
        reason = _explain_going_home(first)
    else:
        reason = _explain_digging(steps) or _explain_building(steps)
    return f"{reason} {tr('From here the game can be won.')}" if wins else reason


def _explain_emptying(step: Step) -> str:
    column, waste = pile_name(step.move.source), step.before.top("waste")
    if waste:
        return tr(
            "Empties {column}, which takes the {card} off the waste.",
            column=column,
            card=card_name(waste),
        )
    if step.after[step.move.source]:
        return tr("Empties {column}, which takes a new card from the stock.", column=column)
    return tr("Empties {column}, which can then take any card.", column=column)


def _explain_going_home(step: Step) -> str:
    card, beneath = card_name(step.card), step.after.top(step.move.source)
    if not beneath:
        return tr("Plays the {card} to a foundation.", card=card)
    return tr(
        "Plays the {card} to a foundation and uncovers the {other}.",
        card=card,
        other=card_name(beneath),
    )


def _explain_digging(steps: Sequence[Step]) -> str:
    """What the plan gets out of the pile that its first card leaves, if anything."""
    pile = steps[0].move.source
    buried = len(steps[0].after[pile])
    for step in steps[1:]:
        size = len(step.before[pile])
        if step.move.source == pile and step.goes_home and size <= buried:
            card = card_name(step.card)
            if size == len(steps[0].after[pile]):
                return tr("Uncovers the {card}, on its way to a foundation.", card=card)
            return tr("Digs toward the {card}, on its way to a foundation.", card=card)
        if step.move.source == pile and step.empties:
            return tr("Works toward emptying {column}.", column=pile_name(pile))
        if step.move.target == pile and size == buried and step.card != steps[0].card:
            return tr(
                "Clears the way for the {card} to go on the {other}.",
                card=card_name(step.card),
                other=card_name(step.before[pile][-1]),
            )
        buried = min(buried, len(step.after[pile]))
    return ""


def _explain_building(steps: Sequence[Step]) -> str:
    first = steps[0]
    card, target = card_name(first.card), first.move.target
    later = next((s for s in steps[1:] if target in (s.move.source, s.move.target)), None)
    if later and later.move.target == target:
        return tr(
            "Puts the {card} where the {other} can go on it.",
            card=card,
            other=card_name(later.card),
        )
    if first.move.source == "waste":
        return tr("Gets the {card} off the waste and into a column.", card=card)
    return tr(
        "Moves the {card} aside and uncovers the {other}.",
        card=card,
        other=card_name(first.after[first.move.source][-1]),
    )


def explain_draw(view: View) -> str:
    state = view.state
    empty = next((pile for pile in COLUMN_PILES if not state[pile]), None)
    if empty:
        return tr("Draw: the new card goes straight to {column}.", column=pile_name(empty))
    if len(view.moves) == 1:
        return tr("Nothing else can move, so draw.")
    home = next((move for move in view.moves if move.target in FOUNDATION_PILES), None)
    if not home:
        return tr("Draw: no move on the table looks like a gain yet.")
    card = card_name(state[home.source][-1])
    if home.source != "waste" and len(state[home.source]) == 1:
        return tr(
            "Draw first: the {card} holds its column until a better card turns up.", card=card
        )
    return tr("Draw first: the {card} looks more useful where it is for now.", card=card)
