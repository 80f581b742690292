"""Kolmonen, as the host sees it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from cardtable.api import (
    Card,
    Figure,
    Game,
    Hint,
    Moment,
    Move,
    Option,
    Place,
    State,
    View,
    make_pack,
)
from cardtable_kolmonen import words
from cardtable_kolmonen.layout import places
from cardtable_kolmonen.players.hard import hard
from cardtable_kolmonen.players.hints import hint
from cardtable_kolmonen.players.simple import easy, normal
from cardtable_kolmonen.rules import MOST_SEATS, Rules, cards_to_draw, is_out

_PLAYERS = {"easy": easy, "normal": normal, "hard": hard}


class Kolmonen(Game):
    id = "kolmonen"
    title = "Kolmonen"
    summary = "Beat the pile or pick it up, and be first to shed every card."
    tip = (
        "Swap your best cards onto the table, then say Ready. "
        "Play cards that equal or beat the pile, or take it. Twos and tens always fit."
    )
    help = Path(__file__).parent / "help" / "kolmonen.md"
    translations = Path(__file__).parent / "translations"
    family = "Shedding"
    minutes = 10
    difficulty = "medium"
    options = (
        Option("players", (4, 2, 3, 5, 6), "Players"),
        Option("jokers", (False, True), "Two jokers, which reverse the direction"),
        Option(
            "threes",
            ("plain", "clear"),
            "Threes",
            names={"plain": "The lowest cards", "clear": "Clear: they always fit"},
        ),
        Option(
            "pickup",
            ("forced", "free"),
            "Taking the pile",
            names={"forced": "Only when nothing fits", "free": "At any turn"},
        ),
    )

    @cached_property
    def rules(self) -> Rules:
        return Rules(
            self.seats(),
            clear_threes=self.option("threes") == "clear",
            free_pickup=self.option("pickup") == "free",
        )

    def seats(self) -> int:
        return int(self.option("players"))

    def pack(self) -> Sequence[Card]:
        return make_pack(jokers=2 if self.option("jokers") or self.seats() == MOST_SEATS else 0)

    def deal(self, cards: Sequence[Card]) -> State:
        return self.rules.deal(cards)

    def moves(self, state: State) -> Iterable[Move]:
        return self.rules.moves(state)

    def play(self, state: State, move: Move) -> State:
        return self.rules.play(state, move)

    def won(self, state: State) -> bool:
        return is_out(state)

    def refusal(self, state: State, move: Move) -> str:
        return words.refusal(self.rules, state, move)

    def layout(self, viewer: int) -> Iterable[Place]:
        return places(self.seats(), viewer)

    def moments(self, state: State, move: Move) -> Iterable[Moment]:
        if move.target != "pile":
            return ()
        landing = self.rules.land(state, move)
        caption = words.caption(landing, blind=move.position is not None)
        return [Moment(landing.state, caption)] if caption or cards_to_draw(landing.state) else ()

    def describe(self, state: State, move: Move) -> str:
        return words.log_line(self.rules, state, move)

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        return words.figures(self.rules, state)

    def hint(self, view: View) -> Hint:
        return hint(self.rules, view)

    def choose(self, view: View, level: str) -> Move:
        return _PLAYERS[level](self.rules, view)
