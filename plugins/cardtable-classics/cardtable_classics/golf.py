"""Golf."""

from collections.abc import Iterable

from cardtable.api import Block, Build, Columns, Option, Patience, State, Stock, Waste
from cardtable_classics.texts import HELP, TRANSLATIONS

STOCK_ROW = 2.3


class Golf(Patience):
    id = "golf"
    title = "Golf"
    summary = "Clear seven open columns, one rank up or down, before the stock runs out."
    tip = (
        "Click a column's top card that is one rank above or below the waste's top card. "
        "When none fits, click the stock."
    )
    help = HELP / "golf.md"
    translations = TRANSLATIONS
    family = "Up or down"
    minutes = 3
    options = (Option("wrap", (False, True), "King and ace are neighbours"),)

    def blocks(self) -> Iterable[Block]:
        build = Build("either", wrap=self.option("wrap"))
        return [
            Columns([5] * 7, empty="none"),
            Waste(build=build, dealt=1, x=3.1, y=STOCK_ROW),
            Stock(x=1.9, y=STOCK_ROW),
        ]

    def score(self, state: State) -> int:
        return super().score(state) + (len(state["stock"]) if self.won(state) else 0)
