"""Spider."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from cardtable.api import (
    Block,
    Build,
    Card,
    Columns,
    Moment,
    Move,
    Option,
    Patience,
    Place,
    State,
    Stock,
    make_pack,
    tr,
)
from cardtable_classics.texts import HELP, TRANSLATIONS

IN_SUIT = Build("down", "same")
COLUMNS = Columns([6] * 4 + [5] * 6, Build("down"), runs=IN_SUIT, face_down=True, y=1.15)
HOMES = tuple(f"f{number}" for number in range(1, 9))
SUITS_IN_PLAY = {1: "S", 2: "HS", 4: "CDHS"}
WHOLE_SUITS = {make_pack(suits=suit)[::-1] for suit in "CDHS"}
DEAL = Move("stock", "t1")
START_SCORE, SUIT_POINTS = 500, 100


class Spider(Patience):
    id = "spider"
    title = "Spider"
    summary = "Untangle two packs into eight runs from king to ace."
    tip = (
        "Build down in any suit, but only a run in one suit moves together. "
        "A whole suit from king to ace leaves the table. Click the stock to deal a new row."
    )
    help = HELP / "spider.md"
    translations = TRANSLATIONS
    family = "Builders"
    minutes = 15
    options = (Option("suits", (1, 2, 4), "Suits"),)

    def pack(self) -> Sequence[Card]:
        suits = SUITS_IN_PLAY[self.option("suits")]
        return make_pack(len(HOMES) // len(suits), suits=suits)

    def blocks(self) -> Iterable[Block]:
        return [COLUMNS, Stock()]

    def deal(self, cards: Sequence[Card]) -> State:
        return super().deal(cards).with_piles(dict.fromkeys(HOMES, ())).with_data(moves=0)

    def moves(self, state: State) -> Iterable[Move]:
        moves = [m for m in super().moves(state) if m.source != "stock" or _may_deal(state)]
        return sorted(moves, key=lambda move: not _joins_suit(state, move))

    def play(self, state: State, move: Move) -> State:
        state = super().play(state, move).with_data(moves=state.data["moves"] + 1)
        for column in COLUMNS.piles if move.source == "stock" else (move.target,):
            if state[column][-13:] in WHOLE_SUITS:
                home = next(home for home in HOMES if not state[home])
                state = super().play(state, Move(column, home, 13))
        return state

    def moments(self, state: State, move: Move) -> Iterable[Moment]:
        moved = super().play(state, move)
        return [] if moved.piles == self.play(state, move).piles else [Moment(moved)]

    def won(self, state: State) -> bool:
        return bool(state[HOMES[-1]])

    def refusal(self, state: State, move: Move) -> str:
        if move.source == "stock" and state["stock"] and not _may_deal(state):
            return tr("Fill every empty column before you deal.")
        if move.source in HOMES or move.target in HOMES:
            return tr("Only a whole suit from king to ace goes there, and it stays.")
        return super().refusal(state, move)

    def layout(self, viewer: int) -> Iterable[Place]:
        yield from super().layout(viewer)
        yield from (Place(home, 2 + i, 0) for i, home in enumerate(HOMES))

    def score(self, state: State) -> int:
        suits = sum([bool(state[home]) for home in HOMES])
        return START_SCORE + SUIT_POINTS * suits - int(state.data["moves"])

    def value(self, state: State, seat: int) -> float:
        return -sum([_tangle(state[column]) for column in COLUMNS.piles]) / 10

    def key(self, state: State) -> Hashable:
        """The order of the columns matters only while cards are still to be dealt on them."""
        columns = [_spelling(state[column]) for column in COLUMNS.piles]
        return state["stock"], ",".join(columns if state["stock"] else sorted(columns))

    def branches(self, state: State) -> Iterable[tuple[Sequence[Move], State]]:
        """Filling columns looks like a loss, so a search is shown the deal that it allows."""
        branches = list(super().branches(state))
        line: list[Move] = []
        while state["stock"] and not _may_deal(state):
            space = next(column for column in COLUMNS.piles if not state[column])
            fills = {
                move: self.play(state, move)
                for move in self.moves(state)
                if move.target == space and move.count < len(state[move.source])
            }
            line.append(max(fills, key=lambda move: self.value(fills[move], 1)))
            state = fills[line[-1]]
        return [*branches, ([*line, DEAL], self.play(state, DEAL))] if line else branches


def _may_deal(state: State) -> bool:
    """No column may be empty, unless too few cards are left to fill them all."""
    sizes = [len(state[column]) for column in COLUMNS.piles]
    return all(sizes) or sum(sizes) < len(sizes)


def _joins_suit(state: State, move: Move) -> bool:
    onto = state.top(move.target)
    return onto is not None and IN_SUIT.fits(state[move.source][-move.count], onto)


@lru_cache(maxsize=30_000)
def _spelling(cards: tuple[Card, ...]) -> str:
    return "".join(map(str, cards))


@lru_cache(maxsize=30_000)
def _tangle(cards: tuple[Card, ...]) -> int:
    """The work left in a column."""
    work = 40 if cards else 0
    for below, card in pairwise(cards):
        if not below.face_up:
            work += 45
        elif below.rank != card.rank + 1:
            work += 20
        elif below.suit != card.suit:
            work += 10
    return work
