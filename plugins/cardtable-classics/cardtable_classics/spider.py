"""Spider."""

from collections.abc import Iterable, Sequence

from cardtable.api import (
    Block,
    Build,
    Card,
    Columns,
    Foundations,
    Move,
    Option,
    Patience,
    State,
    Stock,
    Traits,
    make_pack,
)
from cardtable_classics.texts import HELP, TRANSLATIONS

IN_SUIT = Build("down", "same")
COLUMNS = Columns([6] * 4 + [5] * 6, Build("down"), runs=IN_SUIT, face_down=True, y=1.15)
HOMES = Foundations(8, whole_suits="leave", x=2)
SUITS_IN_PLAY = {1: "S", 2: "HS", 4: "CDHS"}
START_SCORE, SUIT_POINTS = 500, 100


class Spider(Patience):
    id = "spider"
    title = "Spider"
    other_names = ("Spider Solitaire", "Spindelharpan", "Spindeln")
    summary = "Untangle two packs into eight runs from king to ace."
    tip = (
        "Build down in any suit, but only a run in one suit moves together. "
        "A whole suit from king to ace leaves the table. Click the stock to deal a new row."
    )
    help = HELP / "spider.md"
    translations = TRANSLATIONS
    family = "Spiders"
    minutes = 15
    traits = Traits(same_rules=True, same_deal=True)
    options = (Option("suits", (1, 2, 4), "Suits"),)

    def pack(self) -> Sequence[Card]:
        suits = SUITS_IN_PLAY[self.option("suits")]
        return make_pack(HOMES.count // len(suits), suits=suits)

    def blocks(self) -> Iterable[Block]:
        return [COLUMNS, Stock(spaces="wait"), HOMES]

    def deal(self, cards: Sequence[Card]) -> State:
        return super().deal(cards).with_data(moves=0)

    def play(self, state: State, move: Move) -> State:
        return super().play(state, move).with_data(moves=state.data["moves"] + 1)

    def score(self, state: State) -> int:
        suits = sum([bool(state[home]) for home in HOMES.piles])
        return START_SCORE + SUIT_POINTS * suits - int(state.data["moves"])
