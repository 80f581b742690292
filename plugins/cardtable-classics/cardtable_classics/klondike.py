"""Klondike."""

from collections.abc import Iterable

from cardtable.api import (
    Block,
    Build,
    Columns,
    Figure,
    Foundations,
    Option,
    Patience,
    State,
    Stock,
    Waste,
    tr,
)
from cardtable_classics.texts import HELP, TRANSLATIONS

ALTERNATE = Build("down", "alternate")
COLUMNS = Columns(range(1, 8), ALTERNATE, runs=ALTERNATE, empty="king", face_down=True, y=1.15)
FOUNDATIONS = Foundations(4, take_back=True, x=3)
DEALT_FACE_DOWN, DEALT_TO_STOCK = 21, 24
STAKE = 52


class Klondike(Patience):
    id = "klondike"
    title = "Klondike"
    summary = "The game that most people mean by solitaire."
    tip = (
        "Build the columns down in alternate colours to turn up the hidden cards, "
        "and the foundations up in suit from the aces."
    )
    help = HELP / "klondike.md"
    translations = TRANSLATIONS
    family = "Builders"
    minutes = 8
    options = (
        Option("draw", (1, 3), "Cards drawn at a time"),
        Option(
            "redeals",
            ("unlimited", 2, 0),
            "Passes through the stock",
            names={"unlimited": "Any number", 2: "Three", 0: "One"},
        ),
        Option(
            "scoring",
            ("standard", "vegas"),
            "Scoring",
            names={"standard": "Points", "vegas": "Vegas, $52 a game"},
        ),
    )

    def blocks(self) -> Iterable[Block]:
        draw, redeals = self.option("draw"), self.option("redeals")
        stock = Stock(draw=draw, redeals=None if redeals == "unlimited" else redeals)
        return [COLUMNS, stock, Waste(x=1.05, shown=draw), FOUNDATIONS]

    def score(self, state: State) -> int:
        """It follows from where the cards lie, so moving one to and fro earns nothing."""
        home = super().score(state)
        if self.option("scoring") == "vegas":
            return 5 * home - STAKE
        face_down = sum([not card.face_up for pile in COLUMNS.piles for card in state[pile]])
        played = DEALT_TO_STOCK - len(state["stock"]) - len(state["waste"])
        return 10 * home + 5 * (DEALT_FACE_DOWN - face_down) + 5 * played

    def figures(self, state: State, score: int, seconds: float) -> Iterable[Figure]:
        if self.option("scoring") == "vegas":
            return [Figure(tr("Score"), f"${score}" if score >= 0 else f"−${-score}")]
        return super().figures(state, score, seconds)
