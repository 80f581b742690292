"""The network's backward pass and the Adam optimiser. Only training compiles this kernel."""

from cardtable.compiled import Ints, inlined, inner, kernel
from cardtable.search.patience.compiled.machine.memory import (
    Halves,
    Row,
    Shorts,
    Structure,
    Words,
    opener,
)
from cardtable.search.patience.compiled.network import rows as r
from cardtable.search.patience.compiled.network.model import (
    CARD_LEAKS,
    FIRST_PILE,
    LAST_LAYER,
    LEAK,
    PILE_TOTAL,
    POOLING,
    SUIT_TOTAL,
    bent,
    chance,
    log_odds,
    sum_of,
)
from cardtable.search.patience.compiled.network.rows import WIDTH
from cardtable.search.patience.compiled.network.vectors import (
    Vector,
    by_sign,
    every,
    float_at,
    load,
    put_float,
    root,
    store,
    total,
)

BATCH = 256


class Fitter(Structure):
    """The memory of the `fit` kernel. Its rows of `Halves` hold floats."""

    weights: Halves
    gradient: Halves
    mean: Halves
    square: Halves
    """`mean` and `square` are Adam's running moments of the gradient."""
    sums: Halves
    slopes: Halves
    items: Shorts
    stride: int
    targets: Halves
    picks: Words


open_fitter = opener(Fitter)


@inlined
def _add(rows: Row, index: int, vector: Vector) -> None:
    store(rows, index, load(rows, index) + vector)


@inlined
def _add_to_item(rows: Row, item: Row, vector: Vector) -> None:
    for index in range(1, r.ITEM):
        _add(rows, item[index], vector)


@inlined
def _unbent(slope: Vector, before: Vector) -> Vector:
    return by_sign(before, slope, slope * every(LEAK))


@inner
def add_gradient(fitter: Fitter, items: Row, target: float) -> None:
    weights, gradient, sums, slopes = fitter.weights, fitter.gradient, fitter.sums, fitter.slopes
    error = every(chance(log_odds(weights, items, sums)) - target)
    _add(gradient, r.OUTPUT, error * bent(load(sums, LAST_LAYER)))
    last = _unbent(error * load(weights, r.OUTPUT), load(sums, LAST_LAYER))
    for lane in range(2 * WIDTH):
        at = SUIT_TOTAL * WIDTH + lane
        _add(gradient, r.FROM_SUITS + lane, last * every(float_at(sums, at)))
        put_float(slopes, at, POOLING * total(last * load(weights, r.FROM_SUITS + lane)))
    context, leaks, place = every(0), load(sums, CARD_LEAKS), FIRST_PILE
    for suit in range(r.SUITS):
        store(slopes, suit, _unbent(load(slopes, SUIT_TOTAL), load(sums, suit)))
        context += load(slopes, suit)
    count = 0
    while items[count * r.ITEM] != r.END:
        place += items[count * r.ITEM] == r.PILE
        count += 1
    pile = every(0)
    for index in range(count - 1, -1, -1):
        item = items + index * r.ITEM
        if item[0] < r.SUITS:
            slope = pile + load(slopes, item[0])
            slope = by_sign(sum_of(weights, item), slope, slope * leaks)
        elif item[0] == r.PILE:
            place -= 1
            slope = pile = _unbent(load(slopes, PILE_TOTAL), load(sums, place))
            context += pile
        else:
            slope = context if item[0] == r.CONTEXT else last
        _add_to_item(gradient, item, slope)


@kernel
def fit(words: Ints, count: int, rate: float) -> None:
    """Take one step of Adam for each whole batch among the first `count` picks."""
    fitter = open_fitter(words)
    for done in range(count):
        pick = fitter.picks[done]
        add_gradient(fitter, fitter.items + pick * fitter.stride, float_at(fitter.targets, pick))
        for row in range(r.ROWS if done % BATCH == BATCH - 1 else 0):
            slope, mean = load(fitter.gradient, row), load(fitter.mean, row)
            square = load(fitter.square, row)
            # The small constants keep unused rows clear of slow denormal numbers.
            mean = mean + every(0.1) * (slope - mean) + every(1e-20)
            square = square + every(0.002) * (slope * slope - square) + every(1e-8)
            store(
                fitter.weights, row, load(fitter.weights, row) - every(rate) * mean / root(square)
            )
            store(fitter.mean, row, mean)
            store(fitter.square, row, square)
            store(fitter.gradient, row, every(0))
