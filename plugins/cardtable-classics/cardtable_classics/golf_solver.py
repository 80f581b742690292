"""Golf's solver, which decides every deal by working on all positions at once.

The columns' heights are the digits of a number, and a set of such numbers is the bits of one
large integer. Taking a column's card in all positions of a set is then a shift and a mask.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import mul

from cardtable.api import Build, Card, Game, Solution, State, make_pack

Winners = dict[int, int]
"""For each rank on top of the waste, the set of column heights from which the game is won."""

_ONE_OF_EACH_RANK = make_pack(suits="S")


def solve_golf(
    game: Game, state: State, columns: Sequence[str], build: Build, stop: Callable[[], bool]
) -> Solution:
    *strides, total = accumulate((len(state[pile]) + 1 for pile in columns), mul, initial=1)
    takes = [
        (card, stride, _with_digit(height, stride, len(state[pile]) + 1, total))
        for pile, stride in zip(columns, strides, strict=True)
        for height, card in enumerate(state[pile], 1)
    ]
    by_stock_size = [_spread(1, takes, build)]
    for drawn in state["stock"]:
        if stop():
            return Solution("unknown")
        by_stock_size.append(_spread(by_stock_size[-1][drawn.rank], takes, build))

    def wins(position: State) -> bool:
        heights = sum(map(mul, (len(position[pile]) for pile in columns), strides))
        winners = by_stock_size[len(position["stock"])][position["waste"][-1].rank]
        return bool(winners >> heights & 1)

    if not wins(state):
        return Solution("unwinnable")
    moves = []
    while not game.won(state):
        moves.append(next(move for move in game.moves(state) if wins(game.play(state, move))))
        state = game.play(state, moves[-1])
    return Solution("winnable", tuple(moves))


def _with_digit(digit: int, stride: int, base: int, total: int) -> int:
    """The set of the numbers below `total` that have this digit in the place `stride`."""
    period = "0" * stride * (base - 1 - digit) + "1" * stride + "0" * stride * digit
    return int(period * (total // len(period)), 2)


def _spread(won_by_drawing: int, takes: list[tuple[Card, int, int]], build: Build) -> Winners:
    """Adds the positions from which some chain leads to one that is won already."""
    winners = {top.rank: won_by_drawing for top in _ONE_OF_EACH_RANK}
    goes_on = {
        card: [top.rank for top in _ONE_OF_EACH_RANK if build.fits(card, top)]
        for card, _, _ in takes
    }
    before = None
    while winners != before:
        before = winners.copy()
        for card, stride, card_on_top in takes:
            if by_taking := winners[card.rank] << stride & card_on_top:
                for rank in goes_on[card]:
                    winners[rank] |= by_taking
    return winners
