"""TriPeaks: rules, layout and scoring."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cardtable.api import (
    Block,
    Build,
    Card,
    Figure,
    Move,
    Option,
    Patience,
    Reserve,
    Slots,
    State,
    Stock,
    Traits,
    Waste,
    tr,
)

ROWS = (
    (1.5, 4.5, 7.5),
    (1, 2, 4, 5, 7, 8),
    tuple(x + 0.5 for x in range(9)),
    tuple(range(10)),
)
PEAKS = ("t1", "t2", "t3")
PEAK_BONUSES = (15, 15, 30)
DRAW_COST = 5
STOCK_ROW = 2.75
WILD = Reserve(1, name="wild", label="wild joker", jokers=True, clear=False, x=7, y=STOCK_ROW)


class TriPeaks(Patience):
    id = "tripeaks"
    title = "TriPeaks"
    summary = "Clear three peaks in long chains, one rank up or down."
    tip = (
        "Click a free card that is one rank above or below the waste's top card. "
        "When none fits, click the stock."
    )
    help = Path(__file__).parent / "help" / "tripeaks.md"
    translations = Path(__file__).parent / "translations"
    family = "Up or down"
    minutes = 3
    difficulty = "easy"
    traits = Traits(same_rules=True, same_deal=True)
    options = (
        Option(
            "scoring",
            ("classic", "dollars"),
            "Scoring",
            names={"classic": "Points", "dollars": "Dollars, $5 a draw"},
        ),
        Option("wrap", (True, False), "King and ace are neighbours"),
        Option("redeal", (False, True), "Turn the waste over once"),
        Option("open", (False, True), "Deal every card face up"),
        Option("free-start", (False, True), "Start with any free card"),
        Option("wild", (False, True), "Keep a wild joker"),
    )

    def blocks(self) -> Iterable[Block]:
        build = Build("either", wrap=self.option("wrap"))
        return [
            Slots(ROWS, face_down=not self.option("open")),
            Waste(x=4.6, y=STOCK_ROW, build=build, dealt=0 if self.option("free-start") else 1),
            Stock(x=3.3, y=STOCK_ROW, redeals=int(self.option("redeal"))),
        ]

    def amend_blocks(self, blocks: Sequence[Block]) -> Iterable[Block]:
        yield from (replace(b, redeal_draws=True) if isinstance(b, Stock) else b for b in blocks)
        if self.option("wild"):
            yield WILD

    def deal(self, cards: Sequence[Card]) -> State:
        return super().deal(cards).with_data(score=0, chain=0)

    def moves(self, state: State) -> Iterable[Move]:
        return sorted(super().moves(state), key=lambda move: move.source == "wild")

    def play(self, state: State, move: Move) -> State:
        after = super().play(state, move)
        score = state.data["score"]
        if move.source == "wild":
            return after
        if move.source == "waste":
            return after.with_data(chain=0)
        if move.source == "stock":
            cost = DRAW_COST if self.option("scoring") == "dollars" else 0
            return after.with_data(chain=0, score=score - cost)
        chain = state.data["chain"] + 1
        return after.with_data(chain=chain, score=score + chain + _peak_bonus(state, after))

    def score(self, state: State) -> int:
        return int(state.data["score"])

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        *reminders, _ = super().figures(state, score, seconds)
        return [
            *reminders,
            Figure(tr("Chain"), str(state.data["chain"])),
            Figure(tr("Score"), self._amount(score)),
        ]

    def bankroll_text(self, total: int) -> str:
        return self._amount(total) if self.option("scoring") == "dollars" else ""

    def awards(self, before: State, after: State) -> Iterable[str]:
        bonus = _peak_bonus(before, after)
        points = self.score(after) - self.score(before) - bonus
        if points:
            yield ("+" if points > 0 else "") + self._amount(points)
        if bonus:
            yield tr("Peak +{points}", points=self._amount(bonus))

    def _amount(self, points: int) -> str:
        if self.option("scoring") == "dollars":
            return f"${points}" if points >= 0 else f"−${-points}"
        return str(points)


def _peak_bonus(before: State, after: State) -> int:
    cleared = [sum(not state[peak] for peak in PEAKS) for state in (before, after)]
    return sum(PEAK_BONUSES[cleared[0] : cleared[1]])
