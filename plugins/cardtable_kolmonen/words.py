"""These texts say who starts, what the pile asks for, and why a move is refused."""

from collections.abc import Iterable, Sequence

from cardtable.api import Card, Figure, Move, State, card_sign, rank_name, tr
from cardtable_kolmonen.rules import CHANCE, LOW_TO_HIGH, Demand, Rules, playing_from


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(card_sign, cards))


def why_first(rules: Rules, state: State) -> str:
    if state.data["swapping"]:
        return ""
    claim = rules.best_claim(state)
    rank = rank_name(LOW_TO_HIGH[claim.height])
    if claim.in_hand:
        return tr("The lowest card decides: {rank}, in hand.", rank=rank)
    return tr("The lowest card decides: {rank}, face up.", rank=rank)


def figures(rules: Rules, state: State) -> list[Figure]:
    pile = state["pile"]
    demand = rules.demand(pile)
    if demand is None:
        return [Figure(tr("Next card"), tr("Any"))]
    note = ""
    if demand.card is not pile[-1]:
        note = tr("under a joker") if pile[-1].joker else tr("under a clear three")
    if demand.downward:
        label = tr("At most") if demand.allows_equal else tr("Lower than")
    else:
        label = tr("At least") if demand.allows_equal else tr("Higher than")
    return [Figure(label, card_sign(demand.card), note)]


def refusal(rules: Rules, state: State, move: Move) -> str:
    kind = move.source.rstrip("0123456789")
    if kind == "stock" and rules.chance and state["stock"]:
        return tr("You may take a chance only when you could take the pile.")
    if kind == "stock":
        return tr("Your hand is refilled from the stock by itself, after you play.")
    if kind == "burnt":
        return tr("Burnt cards are out of the game.")
    if kind not in ("", "pile") and move.source != f"{kind}{state.turn}":
        return tr("Those are another player's cards.")
    if state.data["swapping"]:
        if kind == "down":
            return tr("Nobody may look at a face-down card.")
        return tr("Swap a card from your hand with one of your face-up cards, or say Ready.")
    if not kind:
        return tr("The swap is over.")
    if kind == "pile":
        return _why_not_take(state, move)
    if move.source != playing_from(state):
        if state[f"hand{state.turn}"]:
            return tr("Play all the cards in your hand first.")
        return tr("Play your face-up cards first.")
    if move.target not in ("", "pile"):
        return tr("Cards are played to the pile in the middle.")
    if kind == "down":
        return tr("Face-down cards are turned one at a time.")
    return _why_not_play(rules, state, move.cards or state[move.source][-move.count :])


def _why_not_take(state: State, move: Move) -> str:
    if not state["pile"]:
        return tr("An empty pile cannot be taken.")
    if move.target not in ("", f"hand{state.turn}"):
        return tr("The pile can only go to your own hand.")
    if 1 < move.count < len(state["pile"]):
        return tr("The pile is taken whole.")
    if playing_from(state).startswith("down"):
        return tr("You must try one of your face-down cards.")
    return tr("You may take the pile only when none of your cards fits.")


def _why_not_play(rules: Rules, state: State, cards: Sequence[Card]) -> str:
    if len({card.rank for card in cards}) > 1:
        return tr("Cards played together must be of one rank.")
    demand = rules.demand(state["pile"])
    if not demand or rules.fits(cards[0], demand):
        return tr("You do not hold those cards.")
    if any(rules.fits(card, demand) for card in state[playing_from(state)]):
        return _why_no_fit(cards[0], demand)
    if CHANCE in rules.moves(state):
        return tr(
            "None of your cards fits on {top}, so take the pile or a chance.",
            top=card_sign(demand.card),
        )
    return tr("None of your cards fits on {top}, so take the pile.", top=card_sign(demand.card))


def _why_no_fit(card: Card, demand: Demand) -> str:
    fields = {"card": card_sign(card), "top": card_sign(demand.card)}
    if card.rank == demand.card.rank:
        return tr("After a joker, a card of the same rank as {top} does not fit.", **fields)
    if demand.downward:
        return tr("{card} is too high: after a seven, play low.", **fields)
    if demand.allows_equal:
        return tr("{card} is too low: you must equal or beat {top}.", **fields)
    return tr("{card} is too low: you must beat {top}.", **fields)
