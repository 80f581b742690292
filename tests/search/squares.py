"""Poker Squares and its relatives, written from the public API as a stranger would write them."""

from collections import Counter
from itertools import combinations

from cardtable.api import Figure, Game, Move, Place, State

HANDS = {
    (1, 1, 1, 2): ("Pair", 2),
    (1, 2, 2): ("Two pairs", 5),
    (1, 1, 3): ("Three of a kind", 10),
    (2, 3): ("Full house", 25),
    (1, 4): ("Four of a kind", 50),
}


def poker_hand(cards):
    """Return the name of a full line and its points, by American scoring."""
    if len(cards) < 5:
        return "", 0
    ranks = sorted(card.rank for card in cards)
    shape = tuple(sorted(Counter(ranks).values()))
    is_flush, is_royal = len({card.suit for card in cards}) == 1, ranks == [1, 10, 11, 12, 13]
    is_straight = is_royal or (len(shape) == 5 and ranks[4] - ranks[0] == 4)
    if is_flush and is_straight:
        return ("Royal flush", 100) if is_royal else ("Straight flush", 75)
    if is_flush or is_straight:
        return ("Flush", 20) if is_flush else ("Straight", 15)
    return HANDS.get(shape, ("", 0))


class PokerSquares(Game):
    """It declares nothing, and is never won."""

    id, title = "poker-squares", "Poker Squares"
    help = "Place 25 cards so that the rows and columns make good poker hands."
    size = 5

    def cells(self):
        return [f"s{number}" for number in range(1, self.size**2 + 1)]

    def lines(self, state):
        cells, size = self.cells(), self.size
        rows = [cells[start : start + size] for start in range(0, len(cells), size)]
        columns = [cells[start::size] for start in range(size)]
        return [[card for cell in line for card in state[cell]] for line in rows + columns]

    def deal(self, cards):
        stock = [card.down for card in reversed(cards[1:])]
        return State({"stock": stock, "waste": cards[:1]} | dict.fromkeys(self.cells(), ()))

    def moves(self, state):
        return [Move("waste", cell) for cell in self.cells() if not state[cell]]

    def play(self, state, move):
        state = state.move("waste", move.target)
        return state.draw("stock", "waste") if not all(map(state.top, self.cells())) else state

    def won(self, state):
        return False

    def score(self, state):
        return sum(poker_hand(line)[1] for line in self.lines(state))

    def layout(self, viewer):
        spots = [divmod(index, self.size) for index in range(self.size**2)]
        grid = [Place(cell, 1.5 + x, y) for cell, (y, x) in zip(self.cells(), spots, strict=True)]
        return [Place("stock", 0, 0), Place("waste", 0, 1), *grid]


class FullSquares(PokerSquares):
    """It declares nothing, and is won whenever the grid is full."""

    id = "full-squares"

    def won(self, state):
        return all(map(state.top, self.cells()))


class DeclaredSquares(PokerSquares):
    """It is won with 100 points, and shows each line's points beside the line."""

    id = "declared-squares"
    played_for_score = True

    def won(self, state):
        return not state["waste"] and self.score(state) >= 100

    def layout_at(self, state, viewer):
        places = self.layout(viewer)
        for index, line in enumerate(self.lines(state)):
            name, points = poker_hand(line)
            kind, x, y = ("row", 6.5, index) if index < 5 else ("column", index - 3.5, 5)
            figure = Figure(name, str(points))
            places.append(Place(f"{kind}{index % 5 + 1}", x, y, figure=figure))
        return places


class Fifteens(PokerSquares):
    """A line of four scores 2 for each pair, and for each set of cards that adds up to 15."""

    id, size = "fifteens", 4

    def score(self, state):
        ranks = [[card.rank for card in line] for line in self.lines(state)]
        sets = [each for line in ranks for n in (2, 3, 4) for each in combinations(line, n)]
        pairs = sum(len(each) == 2 and each[0] == each[1] for each in sets)
        return 2 * pairs + 2 * sum(sum(min(rank, 10) for rank in each) == 15 for each in sets)
