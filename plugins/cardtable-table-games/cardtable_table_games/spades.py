"""Spades: two pairs bid their tricks, and spades are always trumps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardtable.api import (
    Figure,
    Goal,
    Move,
    Option,
    State,
    Tally,
    TrickRules,
    Tricks,
    player_name,
    tr,
    trn,
)
from cardtable_table_games.texts import HELP, TRANSLATIONS

PAIRS = ((1, 3), (2, 4))
NIL = 100
BAG_PENALTY = 100


class Spades(Tricks):
    id = "spades"
    title = "Spades"
    other_names = ("Spader", "Pata", "Schoppen")
    summary = "Bid with a partner, and take just the tricks that you promised."
    tip = (
        "Your partner sits across from you. Bid the tricks that you expect to take: "
        "aces, kings and long spades. Together you must make both bids."
    )
    help = HELP / "spades.md"
    translations = TRANSLATIONS
    minutes = 30
    options = (Option("target", (500, 300, 200), "Points that end the match"),)

    def rules(self) -> TrickRules:
        return TrickRules(trumps="S", held_back="S", bidding=True)

    def seat_teams(self) -> Sequence[Sequence[int]]:
        return PAIRS

    def match_goal(self) -> Goal:
        return Goal(points=self.option("target"))

    def score_tally(self, tally: Tally) -> Sequence[int]:
        return [_pair_score(tally, pair) for pair in PAIRS] * 2

    def moves(self, state: State) -> Iterable[Move]:
        return [replace(m, label="Nil") if m.data == 0 else m for m in super().moves(state)]

    def describe(self, state: State, move: Move) -> str:
        return tr("Bid nil") if move.data == 0 else super().describe(state, move)

    def turn_prompt(self, state: State) -> str:
        bids = state.data["bids"]
        if len(bids) not in (2, 3):
            return super().turn_prompt(state)
        partner = (
            tr("Your partner bid {n}.", n=bids[-2]) if bids[-2] else tr("Your partner bid nil.")
        )
        return f"{partner} {super().turn_prompt(state)}"

    def seat_figures(self, state: State, seat: int, viewer: int) -> Iterable[Figure]:
        bid, tricks = super().seat_figures(state, seat, viewer)
        return [replace(bid, value=tr("Nil")) if bid.value == "0" else bid, tricks]

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        contracts = [_contract(state, pair) for pair in PAIRS if len(state.data["bids"]) == 4]
        return [*super().figures(state, score, seconds), *contracts]


def bags(total: int) -> int:
    """Return a pair's overtricks. All other points come in tens, so they are the last digit."""
    return total % 10


def _contract(state: State, pair: Sequence[int]) -> Figure:
    taken, bid = (sum(state.data[key][seat - 1] for seat in pair) for key in ("tricks", "bids"))
    carried = trn("{n} bag", "{n} bags", bags(state.data["totals"][pair[0] - 1]))
    return Figure(" + ".join(map(player_name, pair)), f"{taken}/{bid}", carried)


def _pair_score(tally: Tally, pair: Sequence[int]) -> int:
    hands = [(tally.bids[seat - 1], tally.tricks[seat - 1]) for seat in pair]
    contract, taken = map(sum, zip(*hands, strict=True))
    nils = sum(-NIL if tricks else NIL for bid, tricks in hands if bid == 0)
    if taken < contract:
        return nils - 10 * contract
    over = taken - contract
    penalties = (bags(tally.totals[pair[0] - 1]) + over) // 10
    return nils + 10 * contract + over - BAG_PENALTY * penalties
