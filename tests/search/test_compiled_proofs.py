"""The compiled solver's proofs, against the same search with no short cut.

These games are too large for the Python rules to exhaust, and large enough for cards to get stuck.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from cardtable.api import Build, Columns, Foundations, Reserve, Stock, Waste, make_pack
from cardtable.search.patience.compiled.engine import Settings, engine_for
from cardtable.search.patience.compiled.kernel import best_first
from cardtable.search.patience.compiled.machine.layout import EVERY_MOVE, SAFE_CUTS
from tests.api.declarations import game_of

pytestmark = pytest.mark.xdist_group("compiled")
WORK = 60_000


def builder(dice):
    pick = dice.choice
    suits, ranks = pick([("CDHS", 4), ("CDHS", 5), ("CDS", 6), ("CD", 9)])
    base = pick([1, 1, "dealt"])
    suits, ranks = (suits, ranks) if base == 1 else (pick(["C", "CD"]), 13)
    build = Build("down", pick(["same", "alternate", "any"]), wrap=base != 1)
    reserve = pick([0, 2, 3]) * min(len(suits), 2)
    columns = Columns(
        pick([[1, 1, 1], [1, 2, 3], [4, 4], [3, 3, 3]]),
        build,
        runs=pick([None, build, build, Build("any")]),
        empty=pick(["any", "none", "king"]),
        face_down=pick([False, True]),
        ends_at_base=base != 1 and pick([False, True]),
        refill=pick([(), "reserve"]) if reserve else (),
    )
    talon = pick([[Stock(draw=pick([1, 3]), redeals=pick([0, None])), Waste()], [Stock()]])
    homes = Foundations(len(suits), base=base, take_back=pick([False, True]))
    pack = [card for card in make_pack(suits=suits) if card.rank <= ranks]
    spread = Reserve(reserve) if columns.refill or pick([0, 1]) else Reserve(1, count=reserve or 1)
    return game_of([columns, *[spread] * bool(reserve), *talon, homes], pack)


def sorter(dice):
    build, suits = Build("down", dice.choice(["same", "any"])), dice.choice(["C", "CD"])
    sizes = [dice.choice([3, 4]) * len(suits)] * 3
    columns = Columns(sizes, build, runs=Build("any"), empty="king", goal="suits")
    columns = dice.choice([columns, replace(columns, face_down=True, face_up=2 * len(suits))])
    return game_of([columns, Stock()], make_pack(suits=suits))


def seeper(dice):
    homes = Foundations(3, build=Build("any", "same"), base="dealt", rule="rank-above")
    stock = Stock(draw=dice.choice([2, 3]), redeals=dice.choice([1, None]))
    pack = [card for card in make_pack(suits="CDS") if card.rank <= 5]
    return game_of([Reserve(2, count=dice.choice([2, 3])), homes, stock, Waste()], pack)


def search(engine, position, settings):
    engine.set_up(settings)
    engine.place(position)
    engine.begin(WORK)
    return engine.explore(WORK), engine.m.node_count


@pytest.mark.parametrize(("make", "games"), [(builder, 60), (sorter, 10), (seeper, 6)])
def test_short_cuts_keep_every_win_and_spare_work(make, games):
    dice, ends, spared = Random(1), Counter(), 0
    for _ in range(games):
        game = make(dice)
        engine = engine_for(game)
        engine.weigh({})
        for number in range(1, 11):
            position = engine.pack(game.deal(game.shuffle(number)))
            end, whole = search(engine, position, Settings(fair=False, cuts=EVERY_MOVE))
            if end in (best_first.WON, best_first.EXHAUSTED):
                cut = Settings(fair=False, cuts=SAFE_CUTS, gives_up=True)
                cut_end, nodes = search(engine, position, cut)
                assert {end, cut_end} != {best_first.WON, best_first.EXHAUSTED}, (
                    engine.spec,
                    number,
                )
                ends[end] += 1
                spared += end == best_first.EXHAUSTED and nodes == 1 < whole
    assert min(ends[best_first.WON], ends[best_first.EXHAUSTED], spared) >= 3
