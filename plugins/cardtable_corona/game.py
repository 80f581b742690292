"""Corona: rules, layout and scoring."""

from collections.abc import Callable, Iterable
from pathlib import Path

from cardtable.api import (
    Block,
    Build,
    Columns,
    Foundations,
    Hint,
    Moment,
    Move,
    Option,
    Patience,
    Solution,
    State,
    Stock,
    View,
    Waste,
)

COLUMNS = Columns([3] * 12, Build("down", "same"), y=1.15)


class Corona(Patience):
    id = "corona"
    title = "Corona"
    summary = "Two packs, twelve columns and one pass. Every empty column counts."
    tip = (
        "Build the foundations up in suit from the aces, and the columns down in suit. "
        "Click a card to play it, or drag it where you want it."
    )
    help = Path(__file__).parent / "help" / "corona.md"
    translations = Path(__file__).parent / "translations"
    family = "Forty Thieves"
    minutes = 15
    difficulty = "hard"
    packs = 2
    options = (
        Option(
            "refill",
            ("waste", "stock"),
            "An empty column is filled",
            names={"waste": "From the waste", "stock": "From the waste, or else the stock"},
        ),
    )

    def blocks(self) -> Iterable[Block]:
        return [COLUMNS, Stock(), Waste(x=1.1, shown=6), Foundations(8, x=4)]

    def play(self, state: State, move: Move) -> State:
        return self._refill(super().play(state, move))

    def moments(self, state: State, move: Move) -> Iterable[Moment]:
        moved = super().play(state, move)
        return [] if self._refill(moved) is moved else [Moment(moved)]

    def hint(self, view: View) -> Hint | None:
        from cardtable_corona.search.hints import hint  # Late, since it loads Numba.

        return hint(self, view)

    def solve(self, state: State, stop: Callable[[], bool]) -> Solution | None:
        from cardtable_corona.search.solver import solve

        return solve(self, state, stop)

    def _refill(self, state: State) -> State:
        for column in COLUMNS.piles:
            if not state[column]:
                if state["waste"]:
                    state = state.move("waste", column)
                elif self.option("refill") == "stock" and state["stock"]:
                    state = state.draw("stock", column)
        return state
