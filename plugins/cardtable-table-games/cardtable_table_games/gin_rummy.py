"""Gin Rummy: draw and discard until the cards outside your melds are few enough to knock."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from cardtable.api import (
    UNKNOWN,
    Card,
    Figure,
    Game,
    Goal,
    Moment,
    Move,
    Option,
    Place,
    Role,
    State,
    View,
    card_sign,
    player_name,
    round_table,
    tr,
    trn,
)
from cardtable_table_games import gin_strategy, stalemate
from cardtable_table_games.dealing import deal_hands, hand_of
from cardtable_table_games.melds import deadwood, deadwood_without, lay_offs, loose_cards, melds
from cardtable_table_games.texts import HELP, TRANSLATIONS

KNOCK_AT = 10
BONUS = 25
DEAD_STOCK = 2
STALEMATE_TURNS = 50
"""The deal is a draw after this many turns in a row that take the discard."""
_SHOWN = {f"hand{seat}": Role("hand", seat, seen_by=(0, 1, 2)) for seat in (1, 2)}


class GinRummy(Game):
    """The phase is `offer` of the upcard, `stock` if both pass, `draw`, `discard` or `over`."""

    id = "gin-rummy"
    title = "Gin Rummy"
    summary = "Collect sets and runs, and knock before your opponent does."
    tip = (
        "Draw a card and discard one. Your hand sorts itself into sets and runs. "
        "You may knock when the other cards count 10 or less."
    )
    help = HELP / "gin-rummy.md"
    translations = TRANSLATIONS
    family = "Rummy"
    minutes = 20
    options = (Option("target", (100, 50, 250), "Points that end the match"),)

    def seats(self) -> int:
        return 2

    def match_goal(self) -> Goal:
        return Goal(points=self.option("target"))

    def deal(self, cards: Sequence[Card]) -> State:
        piles = deal_hands(cards, 2, 10, "waste", "knock", "layoff")
        return State(piles, phase="offer", taken=None, scores=(0, 0)).draw("stock", "waste")

    def moves(self, state: State) -> Iterable[Move]:
        hand = hand_of(state)
        draw, take = _ways_to_draw(hand)
        match state.data["phase"]:
            case "offer":
                return [take, Move(label="Pass")]
            case "stock":
                return [draw]
            case "draw":
                return [draw, take]
        left = _discards(state)
        best = next(iter(left))
        # One button is enough. Any other knock is made by putting its card on the knock's place.
        labels = {best: "Knock" if left[best] else "Gin!"}
        return [_discard(hand, card) for card in left] + [
            Move(hand, "knock", cards=(card,), label=labels.get(card, ""), text=f"knock {card}")
            for card in left
            if left[card] <= KNOCK_AT
        ]

    def play(self, state: State, move: Move) -> State:
        state, other = stalemate.lifted(state), 3 - state.turn
        if not move.source:
            return state.with_data(phase="offer" if other == 2 else "stock").with_turn(other)
        if not move.cards:
            taken = state.top("waste") if move.source == "waste" else None
            return state.draw(move.source, move.target).with_data(phase="discard", taken=taken)
        if move.target == "knock":
            return _settle(_knock(state, move))
        is_idle = state.data["taken"] is not None
        state = state.pick(move.source, "waste", move.cards).with_data(taken=None)
        if len(state["stock"]) <= DEAD_STOCK:
            return state.with_data(phase="over").with_roles(_SHOWN)
        state = state.with_data(phase="draw").with_turn(other)
        return stalemate.counted(state, is_idle, STALEMATE_TURNS)

    def _is_stalemate_after(self, state: State, move: Move) -> bool:
        return move.target == "waste" and stalemate.follows(self, state, move, STALEMATE_TURNS)

    def won(self, state: State) -> bool:
        return state.data["phase"] == "over" or stalemate.reached(state)

    def seat_scores(self, state: State) -> Sequence[int]:
        return list(state.data["scores"])

    def value(self, state: State, seat: int) -> float:
        if self.won(state):
            return float(state.data["scores"][seat - 1] - state.data["scores"][2 - seat])
        own, other = (_least_deadwood(state[f"hand{each}"]) for each in (seat, 3 - seat))
        return (other - own) / 2

    def rate_move(self, state: State, move: Move) -> float:
        return gin_strategy.rate(state, move)

    def move_reason(self, view: View, move: Move) -> str:
        return gin_strategy.reason(view.state, move)

    def layout(self, viewer: int) -> Iterable[Place]:
        # The other hand is large, since it is shown at the end.
        seats = [
            replace(place, x=1.2, span=8, scale=0.8) if place.pile == f"hand{3 - viewer}" else place
            for place in round_table(2, viewer)
        ]
        return [
            *seats,
            Place("stock", 3.6, 1.9, counted=True),
            Place("waste", 4.8, 1.9, label=tr("discard pile")),
            Place("knock", 6.2, 2, scale=0.8, mark="✓", label=tr("the knock")),
            Place(
                "layoff",
                7.4,
                2,
                fan="right",
                span=3,
                scale=0.8,
                outline=False,
                label=tr("cards laid off"),
            ),
        ]

    def hand_groups(self, state: State, pile: str) -> Iterable[Sequence[Card]]:
        loose = sorted(loose_cards(state[pile]), key=lambda card: (card.rank, card.suit))
        return [*melds(state[pile]), loose]

    def seat_figures(self, state: State, seat: int, viewer: int) -> Iterable[Figure]:
        hand = state[f"hand{seat}"]
        if UNKNOWN in hand:
            return []
        points = min(_discards(state).values()) if len(hand) > 10 else deadwood(hand)
        return [Figure(tr("Deadwood"), str(points))]

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        if stalemate.reached(state):
            return [Figure(tr("Stalemate"), tr("A draw"))]
        return super().figures(state, score, seconds)

    def moments(self, state: State, move: Move) -> Iterable[Moment]:
        if self._is_stalemate_after(state, move):
            return [stalemate.moment(self.play(state, move))]
        if move.target != "knock":
            return ()
        knocked = _knock(state, move)
        call = tr("Knock") if deadwood(knocked[move.source]) else tr("Gin!")
        return [Moment(knocked, call, mood="glad")]

    def describe(self, state: State, move: Move) -> str:
        if not move.source:
            return tr("Left the upcard")
        if move.source == "stock":
            return tr("Drew from the stock")
        if move.source == "waste":
            return tr("Took {card}", card=card_sign(state["waste"][-1]))
        if move.target == "knock":
            return _knock_line(self.play(state, move))
        if len(state["stock"]) <= DEAD_STOCK:
            return tr("Discarded {card}. The stock is spent: a draw", card=card_sign(move.cards[0]))
        line = tr("Discarded {card}", card=card_sign(move.cards[0]))
        if self._is_stalemate_after(state, move):
            return f"{line} · " + tr("Stalemate: {n} turns without the stock", n=STALEMATE_TURNS)
        return line

    def turn_prompt(self, state: State) -> str:
        match state.data["phase"]:
            case "offer":
                return tr("Take the upcard, or pass.")
            case "stock":
                return tr("Both have left the upcard, so draw from the stock.")
            case "draw":
                return tr("Draw from the stock, or take the top discard.")
        if min(_discards(state).values()) <= KNOCK_AT:
            return tr("Discard a card, or knock.")
        return tr("Discard a card.")

    def refusal(self, state: State, move: Move) -> str:
        if state.data["phase"] == "discard" and move.source == hand_of(state) and move.cards:
            card = move.cards[0]
            if card is state.data["taken"]:
                return tr("You cannot discard the card that you have just taken.")
            if move.target == "knock":
                left = _discards(state)[card]
                return tr("That leaves {n} in deadwood, and a knock needs 10 or less.", n=left)
        return self.turn_prompt(state)


@cache
def _ways_to_draw(hand: str) -> tuple[Move, Move]:
    return Move("stock", hand, text="draw"), Move("waste", hand, text="take")


@cache
def _discard(hand: str, card: Card) -> Move:
    return Move(hand, "waste", cards=(card,), text=f"discard {card}")


def _discards(state: State) -> dict[Card, int]:
    """Map each card that may be discarded to the deadwood that it leaves, the least first."""
    left = deadwood_without(state[hand_of(state)])
    left.pop(state.data["taken"], None)
    return dict(sorted(left.items(), key=lambda item: (item[1], item[0].code)))


def _least_deadwood(hand: Sequence[Card]) -> int:
    return min(deadwood_without(hand).values()) if len(hand) > 10 else deadwood(hand)


def _knock(state: State, move: Move) -> State:
    return state.pick(move.source, "knock", move.cards).with_data(taken=None).with_roles(_SHOWN)


def _settle(knocked: State) -> State:
    seat, other = knocked.turn, 3 - knocked.turn
    own, theirs = knocked[f"hand{seat}"], f"hand{other}"
    left = deadwood(own)
    state = knocked.pick(theirs, "layoff", lay_offs(knocked[theirs], own) if left else ())
    lead = deadwood(state[theirs]) - left
    is_undercut = left > 0 and lead <= 0
    scores = (0, BONUS - lead) if is_undercut else (lead if left else BONUS + lead, 0)
    return state.with_data(phase="over", scores=scores if seat == 1 else scores[::-1])


def _knock_line(end: State) -> str:
    seat, other = end.turn, 3 - end.turn
    own, theirs = (deadwood(end[f"hand{each}"]) for each in (seat, other))
    points = max(end.data["scores"])
    if not own:
        line = tr("Gin against {theirs}", theirs=theirs)
    elif own < theirs:
        line = tr("Knocked with {own} against {theirs}", own=own, theirs=theirs)
    else:
        line = tr("Knocked with {own}, undercut by {theirs}", own=own, theirs=theirs)
    name = player_name(end.data["scores"].index(points) + 1)
    return f"{line} · " + trn("{name}: {n} point", "{name}: {n} points", points, name=name)
