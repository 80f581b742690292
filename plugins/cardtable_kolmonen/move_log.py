"""This module words a move for the log, and gives the moments that the table shows during it.

Each line has two forms: one to follow a player's name, and a whole sentence about "you".
"""

from typing import NamedTuple

from cardtable.api import Moment, Move, State, card_sign, tr, trn
from cardtable_kolmonen.rules import (
    TEN,
    Landing,
    Rules,
    cards_held,
    cards_to_draw,
    is_gamble,
    reverses,
)
from cardtable_kolmonen.words import faces


class Line(NamedTuple):
    after_name: str
    own: str


def line(rules: Rules, state: State, move: Move) -> Line:
    if move.target == "pile":
        landing = rules.land(state, move)
        told = _gamble(landing, move) if is_gamble(move) else _play(landing)
        return Line(*(". ".join([form, *_effects(rules, landing)]) for form in told))
    if move.source == "pile":
        size = len(state["pile"])
        return Line(
            trn("Took the pile ({n} card)", "Took the pile ({n} cards)", size),
            trn("You took the pile ({n} card)", "You took the pile ({n} cards)", size),
        )
    if move.onto:
        fields = {"held": faces(move.cards), "shown": card_sign(move.onto)}
        return Line(
            tr("Put {held} on the table for {shown}", **fields),
            tr("You put {held} on the table for {shown}", **fields),
        )
    return Line(tr("Ready"), tr("You are ready"))


def _play(landing: Landing) -> Line:
    cards = faces(landing.cards)
    if not landing.burns:
        return Line(tr("Played {cards}", cards=cards), tr("You played {cards}", cards=cards))
    if landing.cards[0].rank == TEN:
        return Line(
            tr("Burnt the pile with {cards}", cards=cards),
            tr("You burnt the pile with {cards}", cards=cards),
        )
    return Line(
        tr("Burnt the pile with four of a rank: {cards}", cards=cards),
        tr("You burnt the pile with four of a rank: {cards}", cards=cards),
    )


def _gamble(landing: Landing, move: Move) -> Line:
    card, size = faces(landing.cards), len(landing.state["pile"])
    from_stock = move.position is None
    turned = tr("{card} from the stock", card=card) if from_stock else tr("{card} blind", card=card)
    if not landing.fits:
        return Line(
            tr("Turned {turned} and took the pile ({size} cards)", turned=turned, size=size),
            tr("You turned {turned} and took the pile ({size} cards)", turned=turned, size=size),
        )
    if landing.burns:
        return Line(
            tr("Turned {turned} and burnt the pile", turned=turned),
            tr("You turned {turned} and burnt the pile", turned=turned),
        )
    return Line(
        tr("Turned {turned}, and it fits", turned=turned),
        tr("You turned {turned}, and it fits", turned=turned),
    )


def _effects(rules: Rules, landing: Landing) -> list[str]:
    if _goes_out(landing):
        return [tr("No cards left!")]
    if reverses(landing.cards) and rules.seats > 2:
        return [tr("The direction changes")]
    return [tr("The next player is skipped")] if rules.skips(landing) else []


def _goes_out(landing: Landing) -> bool:
    state = landing.state
    return landing.fits and not (cards_held(state, state.turn) or state["stock"])


def moments(rules: Rules, state: State, move: Move) -> list[Moment]:
    if move.source == "pile":
        size = len(state["pile"])
        return [
            Moment(
                state, trn("Up goes {n} card", "Up go {n} cards", size), mood="glum", pile="pile"
            )
        ]
    if move.target != "pile":
        return []
    landing = rules.land(state, move)
    if not landing.fits:
        return [Moment(landing.state, tr("It does not fit"), mood="glum")]
    if _goes_out(landing):
        return [Moment(landing.state, tr("Out!"), mood="glad")]
    if landing.burns:
        caption = tr("It fits. Burn!") if is_gamble(move) else tr("Burn!")
        return [Moment(landing.state, caption, mood="glad")]
    if is_gamble(move):
        return [Moment(landing.state, tr("It fits!"), mood="glad")]
    if rules.skips(landing):
        return [Moment(landing.state, tr("Skip!"))]
    if reverses(landing.cards) and rules.seats > 2:
        return [Moment(landing.state, tr("Reverse!"))]
    return [Moment(landing.state)] if cards_to_draw(landing.state) else []
