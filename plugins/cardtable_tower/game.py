"""Tower Solitaire: rules, layout and scoring."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cardtable.api import (
    Block,
    Build,
    Card,
    Figure,
    Gauge,
    Move,
    Option,
    Patience,
    Slots,
    State,
    Stock,
    Traits,
    Waste,
    make_pack,
    tr,
)

ROWS = 6
CARD_POINTS = 50
FULL_BONUS = 1000
LONG_CHAIN = 10


class Tower(Patience):
    id = "tower"
    title = "Tower Solitaire"
    summary = "Take the tower down against the clock, and keep the multiplier climbing."
    tip = (
        "Click a free card that is one rank above or below the waste's top card. "
        "Each card in a row scores more than the last, and jokers always fit."
    )
    help = Path(__file__).parent / "help" / "tower.md"
    translations = Path(__file__).parent / "translations"
    family = "Up or down"
    minutes = 2
    difficulty = "easy"
    rounds = 5
    traits = Traits(same_rules=True, same_deal=True)
    options = (
        Option("top", (1, 2, 3), "Cards in the top row"),
        Option("jokers", (2, 0, 1, 3, 4), "Jokers"),
        Option(
            "bonus",
            ("always", "cleared"),
            "Time bonus",
            names={"always": "For every round", "cleared": "Only for a cleared tower"},
        ),
    )

    def pack(self) -> Sequence[Card]:
        return make_pack(jokers=self.option("jokers"))

    def blocks(self) -> Iterable[Block]:
        top = self.option("top")
        rows = [[(ROWS - 1 - row) / 2 + i for i in range(top + row)] for row in range(ROWS)]
        middle = (top + ROWS - 1) / 2
        return [
            Slots(rows),
            Waste(x=middle - 0.1, y=3.55, build=Build("either", wrap=True), dealt=1),
            Stock(x=middle - 1.4, y=3.55),
        ]

    def deal(self, cards: Sequence[Card]) -> State:
        return super().deal(cards).with_data(score=0, multiplier=1)

    def play(self, state: State, move: Move) -> State:
        after = super().play(state, move)
        if move.source == "stock":
            return after.with_data(multiplier=1)
        multiplier = state.data["multiplier"]
        score = self.score(state) + CARD_POINTS * multiplier
        return after.with_data(score=score, multiplier=multiplier + 1)

    def score(self, state: State) -> int:
        return int(state.data["score"])

    def time_bonus(self, state: State, seconds: float) -> int:
        forfeited = (
            self.option("bonus") == "cleared"
            and not self.won(state)
            and not self.legal_moves(state)
        )
        return 0 if forfeited else max(0, FULL_BONUS - int(seconds))

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        return [
            Figure(tr("Time bonus"), str(self.time_bonus(state, seconds))),
            Figure(tr("Score"), str(score), f"{state.data['multiplier']}×"),
        ]

    def table_gauge(self, state: State) -> Gauge:
        multiplier = state.data["multiplier"]
        return Gauge(tr("Multiplier"), f"{multiplier}×", min(1, (multiplier - 1) / LONG_CHAIN))

    def awards(self, before: State, after: State) -> Iterable[str]:
        points = self.score(after) - self.score(before)
        return [f"+{points}"] if points else []
