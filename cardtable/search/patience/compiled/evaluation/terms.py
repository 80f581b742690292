"""The terms that a position is charged for, in cards. Their usual costs serve any game.

The arguments of a term's amount are the indexes of its table, which `features` explains.
"""

from collections.abc import Iterator

from cardtable.api.patience.spec import ANY_RANK, Spec
from cardtable.search.patience.compiled.evaluation import features as f
from cardtable.search.patience.compiled.evaluation.features import (
    AT_THE_BASE,
    BROKEN,
    JOINED,
    ON_HIDDEN,
    ONLY_FITS,
)
from cardtable.search.patience.compiled.evaluation.weights import Term as T
from cardtable.search.patience.compiled.evaluation.weights import family_of, hides_cards
from cardtable.search.patience.compiled.machine.layout import ARRANGING, BUILDING, SORTING, Machine
from cardtable.search.patience.compiled.machine.search_tables import piles_at_hand

_SOON = (1, 0.5, 0.25, 0.1, 0, 0, 0, 0)
"""How much a card matters, by how many must go home before it."""
_NEAR = (1, 0.7, 0.4, 0.2, 0.1, 0)
"""How much a card matters, by its depth in the waste."""


def terms_of(spec: Spec, m: Machine) -> list[T]:
    if m.style == ARRANGING:
        return list(_arranging())
    if m.style not in (BUILDING, SORTING):
        return list(_clearing(spec, m))
    if m.heaped_homes:
        return list(_heaps())
    terms = [*(_building(spec, m) if m.style == BUILDING else _sorting(spec))]
    family = family_of(spec, m)
    if m.cycles:
        terms += _going_round()
    elif m.draws:
        terms += _waste(m)
    if family == "few-suits":
        terms += _sorting_one_pack()
    elif family == "dealt-rows":
        terms += _under_dealt_rows()
    if family == "gathered":
        # Such a redeal hides cards again, so it is kept until nothing else helps.
        terms += [T("redeal left", -40, 5, f.REDEALS, lambda n: n)]
    elif m.turns_over or m.gathers:
        terms += [T("redeal left", -3 if m.gathers else -10, 1, f.REDEALS, lambda n: n)]
    return terms


def _sorting(spec: Spec) -> Iterator[T]:
    free = any(group.starts == ANY_RANK for group in spec.of_kind("column"))
    yield T("card home", -0.2, 0.15, f.HOME)
    yield T("empty column", -3 * free, 1, f.SPACES, lambda count: count)
    yield T("first empty column", -1 * free, 1, f.SPACES, lambda count: count > 0)
    yield T("run at a base", 0.8, 0.5, f.RANK, lambda link, _: link == AT_THE_BASE)
    yield T(
        "king at a base", -0.6, 0.6, f.RANK, lambda link, rank: link == AT_THE_BASE and rank == 13
    )
    yield T(
        "rank of a base", 0, 0.08, f.RANK, lambda link, rank: (link == AT_THE_BASE) * (rank - 7)
    )
    yield T("run on hidden cards", 2, 0.7, f.RANK, lambda link, _: link == ON_HIDDEN)
    yield T("run on another suit", 1.2, 0.4, f.RANK, lambda link, _: link == ONLY_FITS)
    yield T(
        "run on another suit, early", 0, 0.4, f.RANK, lambda link, _: link == ONLY_FITS, "early"
    )
    yield T("run out of order", 2.6, 0.7, f.RANK, lambda link, _: link == BROKEN)
    yield T(
        "king in the way", 0, 0.7, f.RANK, lambda link, rank: link != AT_THE_BASE and rank == 13
    )
    yield T("long run", -0.015, 0.012, f.RUN, lambda length, _: length * length)
    yield T("buried run", 0, 0.04, f.RUN, lambda length, above: length * above)
    yield T(
        "run that can move",
        0,
        0.3,
        f.HEAD,
        lambda link, hope, above, _: link != ONLY_FITS and hope == 4 and not above,
    )
    yield T("hidden card", 3, 0.8, f.HIDDEN, lambda hidden, _: hidden)
    yield T("hidden card, early", 0, 0.8, f.HIDDEN, lambda hidden, _: hidden, "early")
    yield T("deep hidden card", -0.08, 0.08, f.HIDDEN, lambda hidden, _: hidden * hidden)
    yield T("column with hidden cards", 0, 0.8, f.HIDDEN, lambda hidden, _: hidden > 0)
    yield T("column out of order", 0.5, 0.4, f.HIDDEN, lambda _, breaks: (0, 1, 1.4, 1.6)[breaks])
    yield T("column of one run", 0, 0.5, f.SHAPE, lambda hidden, runs, _: not hidden and runs == 1)
    yield T(
        "hidden cards under one run", 0, 0.4, f.SHAPE, lambda hidden, runs, _: hidden and runs == 1
    )
    yield T(
        "column of many runs",
        0,
        0.5,
        f.SHAPE,
        lambda _, runs, __: (0, 0, 1, 1.6, 2, 2.2, 2.3, 2.4, 2.5)[runs],
    )
    yield T("card turning up", 1.5, 0.8, f.TURNED, lambda count: count)
    yield T("card to come that fits", 0, 0.04, f.OUTS)
    yield T("ace on top", 0, 0.4, f.TIP, lambda _, rank: rank == 1)


def _sorting_one_pack() -> Iterator[T]:
    """With one pack a run has few places to go, so its rank and its hosts count for more."""
    stuck = (ON_HIDDEN, BROKEN)
    yield T("card home, early", 0, 0.3, f.HOME, when="early")
    yield T("empty column, early", 0, 1.5, f.SPACES, lambda count: count, "early")
    yield T("run out of order, early", 0, 0.7, f.RANK, lambda link, _: link == BROKEN, "early")
    yield T("rank in the way", 0, 0.1, f.RANK, lambda link, rank: (link in stuck) * (rank - 7))
    yield T("rank on a suit", 0, 0.1, f.RANK, lambda link, rank: (link == ONLY_FITS) * (rank - 7))
    yield T("rank on top", 0, 0.08, f.TIP, lambda _, rank: rank - 7)
    yield T("top that nothing to come fits", 0, 0.5, f.TIP, lambda coming, _: not coming)
    yield T("run with no host", 0, 0.8, f.HEAD, lambda link, hope, *_: link in stuck and not hope)
    yield T(
        "run in the way with a free host",
        0,
        0.6,
        f.HEAD,
        lambda link, hope, above, _: (link in stuck and hope == 4) / (1 + above),
    )
    yield T(
        "base with a free host",
        0,
        0.8,
        f.HEAD,
        lambda link, hope, above, _: (link == AT_THE_BASE and hope == 4) / (1 + above),
    )
    yield T(
        "buried run out of order", 0, 0.4, f.HEAD, lambda link, _, over, __: (link in stuck) * over
    )
    yield T("column near its end", 0, 1.5, f.HIDDEN, lambda down, breaks: 1 / (1 + down + breaks))
    yield T("break over hidden cards", 0, 0.5, f.HIDDEN, lambda down, breaks: (down > 0) * breaks)
    yield T("column of one card", 0, 0.5, f.SHAPE, lambda *shape: shape == (0, 1, 0))
    yield T("card turning up, early", 0, 1, f.TURNED, lambda count: count, "early")
    yield T("first card turning up", 0, 1, f.TURNED, lambda count: count > 0)


def _clearing(spec: Spec, m: Machine) -> Iterator[T]:
    chain = m.chain != m.piles
    spare = -1.4 if chain else -0.2
    yield T("card to clear", 2, 0.5, f.TO_CLEAR)
    yield T("card in the stock", spare, 0, f.STOCK)
    yield T("redeal left", spare * m.full_stock, 0, f.REDEALS, lambda left: left)
    yield T("card to clear, early", 0, 0.5, f.TO_CLEAR, when="early")
    yield T("card under another", 0.3, 0.2, f.MATES, lambda depth, *_: depth)
    yield T("card with its like", 0.4, 0.2, f.SUPPLY, lambda like, _: like)
    yield T("card with few mates", 3, 1.2, f.SUPPLY, lambda _, mates: 1 / (1 + mates))
    yield T("more alike than mates", 0, 0.5, f.SUPPLY, lambda like, mates: (1 + like) / (1 + mates))
    yield T("card with few mates to come", 0, 1, f.MATES, lambda _, coming, __: 1 / (1 + coming))
    yield T(
        "buried card with few mates",
        0,
        1,
        f.MATES,
        lambda depth, coming, here: depth / (1 + coming + here),
    )
    yield T("card with no mate to clear", 0, 0.3, f.MATES, lambda _, __, here: not here)
    yield T("free card with a free mate", 0, 0.25, f.FREE, lambda mates, *_: mates > 0)
    yield T("free card with its like free", 0, 0.25, f.FREE, lambda _, like, __: like)
    yield T("free card that frees others", 0, 0.2, f.FREE, lambda _, __, duty: duty)
    yield T(
        "lone free card that frees others",
        0,
        0.2,
        f.FREE,
        lambda mates, _, duty: duty * (not mates),
    )
    yield T("chance to play a card", -0.1, 0.1, f.CHANCE, lambda two, share: share * (not two))
    yield T("chance to play two", -0.1, 0.08, f.CHANCE, lambda two, share: share * two)
    if spec.of_kind("slot"):
        yield T("covered slot", 0.5, 0.4, f.SLOT_LIE, lambda lie, *_: lie > 0)
        yield T("slot covered twice", 0.2, 0.3, f.SLOT_LIE, lambda lie, *_: lie in (2, 4))
        yield T("slot deep down", 0.3, 0.3, f.SLOT_LIE, lambda lie, *_: lie > 2)
        yield T("slot over many", 0, 0.15, f.SLOT_LIE, lambda _, __, load: load)
        yield T("free slot over many", 0, 0.15, f.SLOT_LIE, lambda lie, _, load: load * (not lie))
    if hides_cards(spec):
        yield T("unseen slot", 0.9, 0.5, f.SLOT_LIE, lambda _, seen, __: not seen)
        yield T("card turning up", 0, 0.4, f.TURNED, lambda count: count)
        yield T("chance that the chain goes on", -0.05, 0.04, f.GOES_ON)
    if spec.of_kind("column", "reserve", "cell"):
        yield T("height", 0.15, 0.08, f.HEIGHT, lambda height: height * height)
        yield T("last card of a pile", 0, 0.4, f.HEIGHT, lambda height: height == 1)
        yield T("empty column", -1.5, 1, f.SPACES, lambda count: count)
    if any(group.goal == "aces" for group in spec.groups):
        yield T("ace", 2, 1, f.ACE_UP, lambda beneath: (-1, 1, 1.25, 1.5)[beneath])
    if m.copies[52]:
        yield T("joker", -2, 1.5, f.JOKER)
        yield T("free joker", 0, 1, f.JOKER, lambda depth: not depth)
    if m.draws and not chain:
        yield T("card in the waste", 0.5 * bool(m.goal[m.waste]), 0.4, f.WASTED)


def _heaps() -> Iterator[T]:
    yield T("card in a heap", 0.5, 0.4, f.SLACK)
    yield T("card in a heap, early", 0, 0.4, f.SLACK, when="early")
    yield T("late card", 2, 0.8, f.SLACK, lambda slack, _: slack < 7)
    yield T("turn too late", 0.6, 0.3, f.SLACK, lambda slack, _: max(0, 7 - slack))
    yield T("late on its own foundation", 2, 1, f.SLACK, lambda slack, same: same and slack < 7)
    yield T("card in sequence", -1, 0.5, f.SLACK, lambda slack, same: same and slack == 8)
    yield T("card nearly in sequence", -0.5, 0.4, f.SLACK, lambda slack, same: same and slack > 8)
    yield T("turn skipped", 0.15, 0.12, f.SLACK, lambda slack, _: max(0, slack - 8))
    yield T("turn to wait", 0, 0.08, f.WAIT, lambda turns: turns)
    yield T("heap open to late cards", -0.2, 0.15, f.DUE, lambda turn: turn)
    yield T("heap open to the last cards", -1, 0.8, f.DUE, lambda turn: turn > 11)
    yield T("heap open to many cards", 0, 0.015, f.DUE, lambda turn: turn * turn)
    yield T("card in the waste", 3, 0, f.WASTED)


def _arranging() -> Iterator[T]:
    alone = (8, 1.2, 0.6, 0.35, 0.2, 0.1, 0.05, 0, 0, 0)
    yield T("card in order", -2, 0.5, f.IN_ORDER)
    yield T("neighbours in sequence", -0.4, 0.3, f.IN_SEQUENCE)
    yield T("gap that takes nothing", 1.5, 0.5, f.DEAD_GAP)
    yield T("redeal left", -10, 0, f.REDEALS, lambda left: left)
    yield T("pile", 1, 0, f.LINE_PILE)
    yield T("pile with few mates", 1, 0.5, f.LINE_PILE, lambda mates: alone[mates])
    yield T("mates nearby", -0.4, 0.2, f.LINE_NEAR, lambda distance: (1, 0.5, 1, 0.25)[distance])
    yield T("distance of a rank from the end", 0.15, 0.1, f.SWEEPERS)


def _building(spec: Spec, m: Machine) -> Iterator[T]:
    columns, cells = spec.of_kind("column"), spec.of_kind("cell")
    free = any(group.starts == ANY_RANK and not group.refill for group in columns)
    singly = not any(group.runs and not group.room for group in columns)
    space = (3 if singly and not cells else 1.2) if free else 0
    yield T("card in a column", 1, 0.3, f.LIE)
    yield T("card in a column, early", 0, 0.3, f.LIE, when="early")
    yield T("card out of order", 0.5, 0.4, f.LIE, lambda link, _, __: link == BROKEN)
    yield T("blocker", 0.5, 0.25, f.LIE, lambda link, blocks, _: link != JOINED and blocks > 0)
    yield T(
        "joined blocker", 0.3, 0.2, f.LIE, lambda link, blocks, _: link == JOINED and blocks > 0
    )
    yield T("blocker of its suit", 0.4, 0.3, f.LIE, lambda _, blocks, __: blocks == 2)
    yield T("rank of a card", 0, 0.03, f.RANK, lambda _, rank: rank - 7)
    yield T(
        "rank of a base",
        -0.04 * free * singly,
        0.08,
        f.RANK,
        lambda link, rank: (link == AT_THE_BASE) * (rank - 7),
    )
    yield T("king at a base", 0, 0.6, f.RANK, lambda link, rank: link == AT_THE_BASE and rank == 13)
    yield T("rank out of order", 0, 0.06, f.RANK, lambda link, rank: (link == BROKEN) * (rank - 7))
    yield T("wait for home", 0, 0.04, f.NEED, lambda need, _, __: need - 4)
    yield T("card needed soon", 0, 0.3, f.NEED, lambda need, _, __: _SOON[need])
    yield T("run over a needed card", 0, 0.25, f.NEED, lambda need, above, _: _SOON[need] * above)
    yield T("card over a needed card", 0.25, 0.15, f.COVER, lambda need, above: _SOON[need] * above)
    yield T(
        "run with nowhere to go",
        0.3,
        0.4,
        f.HEAD,
        lambda link, hope, *_: link != AT_THE_BASE and not hope,
    )
    yield T(
        "run that can move",
        0,
        0.3,
        f.HEAD,
        lambda link, hope, above, _: (link != AT_THE_BASE and hope == 4) / (1 + above),
    )
    yield T(
        "base that can move",
        0,
        0.5,
        f.HEAD,
        lambda link, hope, above, _: (link == AT_THE_BASE and hope == 4) / (1 + above),
    )
    yield T(
        "long run over others",
        0,
        0.3,
        f.HEAD,
        lambda link, _, __, length: (link != AT_THE_BASE) * length,
    )
    yield T("column of one run", 0, 0.5, f.SHAPE, lambda hidden, runs, _: not hidden and runs == 1)
    yield T("column of one card", 0, 0.5, f.SHAPE, lambda *shape: shape == (0, 1, 0))
    yield T(
        "column of few cards",
        0,
        0.3,
        f.SHAPE,
        lambda hidden, runs, more: not hidden and runs + more == 2,
    )
    yield T(
        "joined card on a mess",
        0,
        0.15,
        f.SHAPE,
        lambda _, runs, more: (min(runs, 4) - 1) * more / 2,
    )
    yield T("card to come that fits", 0, 0.12, f.OUTS)
    yield T("empty column", -space, 0.8, f.SPACES, lambda count: count)
    yield T("empty column, early", 0, 1, f.SPACES, lambda count: count, "early")
    yield T("first empty column", 0, 1, f.SPACES, lambda count: count > 0)
    yield T("card in the stock", 1.5, 0, f.STOCK)
    if any(m.copies[face] > 1 for face in range(52)):
        yield T("last copy", 0, 0.25, f.LIE, lambda _, __, twin: twin == 2)
        yield T("card whose twin is in play", 0, 0.25, f.LIE, lambda _, __, twin: twin == 1)
        yield T(
            "buried with no twin to come",
            0,
            0.25,
            f.NEED,
            lambda need, above, twin: _SOON[need] * above * (twin > 0),
        )
    if hides_cards(spec):
        yield T("hidden card", 4, 1, f.HIDDEN, lambda hidden, _: hidden)
        yield T("deep hidden card", 0.3, 0.2, f.HIDDEN, lambda hidden, _: hidden * hidden)
        yield T("card turning up", 1, 1, f.TURNED, lambda count: count)
        yield T("fit for a card turning up", 0, 0.15, f.OUTS, lambda turning: turning)
        yield T(
            "run on hidden cards, hopeless",
            0,
            0.7,
            f.HEAD,
            lambda link, hope, *_: link == ON_HIDDEN and not hope,
        )
        yield T(
            "run on hidden cards, host in reach",
            0,
            0.5,
            f.HEAD,
            lambda link, hope, *_: link == ON_HIDDEN and hope == 3,
        )
        yield T(
            "rank on hidden cards",
            0,
            0.1,
            f.RANK,
            lambda link, rank: (link == ON_HIDDEN) * (rank - 7),
        )
        yield T(
            "needed card known to be hidden",
            0.1,
            0,
            f.HIDDEN_NEED,
            lambda need, above: (3 - need) * (1 + above),
        )
    if cells:
        yield T("empty cell", -0.6, 0.4, f.CELLS, lambda count: count)
        yield T("card in a cell", 1, 0.3, f.HELD)
        yield T("wait in a cell", 0, 0.1, f.HELD, lambda need: need - 3)
    if reserves := spec.of_kind("reserve", "slot"):
        # A card that stays in reach and covers no other is better off where it is.
        at_hand = {pile for group in reserves for pile in group.piles} <= piles_at_hand(spec)
        yield T("card in a reserve", 1 if at_hand else 3.5, 1, f.RESERVED)
    if any(group.fit == "rooted" for group in spec.groups):
        yield T("stray", 3, 1, f.STRAY)
        yield T("place freed of a stray", 0.5, 0.7, f.OPEN_HOME)


def _under_dealt_rows() -> Iterator[T]:
    """Rows that are dealt over the columns break their order, which then counts for more."""
    yield T("break", 1.5, 0.7, f.LIE, lambda link, _, __: link == BROKEN)
    yield T("break, early", 0, 0.7, f.LIE, lambda link, _, __: link == BROKEN, "early")
    yield T("blocker, early", 0, 0.3, f.LIE, lambda _, blocks, __: blocks > 0, "early")
    yield T("column out of order", 0, 0.8, f.HIDDEN, lambda _, breaks: (0, 1, 1.4, 1.6)[breaks])
    yield T("hidden card, early", 0, 1.5, f.HIDDEN, lambda hidden, _: hidden, "early")
    yield T("column with hidden cards", 0, 1.5, f.HIDDEN, lambda hidden, _: hidden > 0)
    yield T("king in the way", 1, 1, f.RANK, lambda link, rank: link != AT_THE_BASE and rank == 13)
    yield T("low card in a run", 0, 0.4, f.RANK, lambda link, rank: link == JOINED and rank < 5)
    yield T("ace on top", 0, 0.8, f.TIP, lambda _, rank: rank == 1)
    yield T("rank on top", 0, 0.08, f.TIP, lambda _, rank: rank - 7)


def _waste(m: Machine) -> Iterator[T]:
    yield T("card in the waste", 1, 0.5, f.WASTED, lambda again: 1.7 if again else 2)
    yield T("card in the waste, early", 0, 0.5, f.WASTED, when="early")
    if m.endless:
        return
    yield T("rank in the waste", -0.06, 0.07, f.WASTE_RANK, lambda rank, *_: rank - 7)
    yield T("rank in the waste, early", 0, 0.07, f.WASTE_RANK, lambda rank, *_: rank - 7, "early")
    yield T("waste card over its suit", 0.2, 0.2, f.WASTE_RANK, lambda _, blocks, __: blocks)
    yield T("last copy in the waste", 0, 0.4, f.WASTE_RANK, lambda _, __, twin: twin == 2)
    yield T("waste card whose twin is in play", 0, 0.4, f.WASTE_RANK, lambda _, __, twin: twin == 1)
    yield T("needed card in the waste", 0, 0.5, f.WASTE_NEED, lambda need, *_: _SOON[need])
    yield T(
        "needed card deep in the waste",
        0.15,
        0.1,
        f.WASTE_NEED,
        lambda need, depth, twin: _SOON[need] * depth * twin,
    )
    yield T("wait in the waste", 0, 0.06, f.WASTE_NEED, lambda need, *_: need - 4)
    yield T("waste card near the top", 0, 0.5, f.WASTE_HOST, lambda _, depth, __: _NEAR[depth])
    yield T(
        "waste card with a place",
        0,
        0.3,
        f.WASTE_HOST,
        lambda hope, depth, _: (hope == 4) * _NEAR[depth],
    )
    yield T("waste card with no host to come", 0, 0.3, f.WASTE_HOST, lambda hope, *_: not hope)
    yield T("waste card that fits the next", 0, 0.4, f.WASTE_HOST, lambda _, __, fits: fits)


def _going_round() -> Iterator[T]:
    yield T("card going round", 1, 0.4, f.ROUND)
    yield T("card going round, early", 0, 0.4, f.ROUND, when="early")
    yield T("card out of reach", 0.15, 0.15, f.ROUND, lambda way, *_: way == 2)
    yield T(
        "needed card out of reach", 0.15, 0.25, f.ROUND, lambda way, need, _: way == 2 and need < 2
    )
    yield T(
        "card in reach that can be played",
        0,
        0.3,
        f.ROUND,
        lambda way, need, fits: way < 2 and (fits or not need),
    )
    yield T("rank going round", 0, 0.04, f.ROUND_RANK, lambda _, rank: rank - 7)
    yield T("king out of reach", 0, 0.4, f.ROUND_RANK, lambda way, rank: way == 2 and rank == 13)
