"""Teach a family's network by self-play, on its shipped games and on random relatives.

python networks.py one-pass 600
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np

sys.path.append(str(Path(__file__).parents[1]))

from scratch import scratch_home
from strength import game_of

from cardtable.api import (
    Block,
    Build,
    Card,
    Columns,
    Foundations,
    Patience,
    Slots,
    Stock,
    Waste,
    make_pack,
)
from cardtable.plugins.catalog import Catalog
from cardtable.search.patience.packed.engines import engine_for
from cardtable.search.patience.packed.learning import Learner, untaught
from cardtable.search.patience.packed.learnt.families import NETWORKS, network_family
from cardtable.search.patience.packed.learnt.judging import CONSOLATION
from cardtable.search.patience.packed.self_play import SelfPlay

SHIPPED = {
    "one-pass": {"forty-thieves": 36, "limited": 3, "josephine": 4, "sixty-thieves": 2},
    "refilled": {"corona": 60, "corona,refill=stock": 8},
    "chains": {
        "tower": 24,
        "tower,top=2": 2,
        "tower,top=3,jokers=4": 2,
        "tower,jokers=0": 2,
        "tripeaks": 24,
        "tripeaks,wrap=false": 2,
        "tripeaks,open=true": 2,
        "tripeaks,redeal=true": 1,
        "tripeaks,wild=true,free-start=true": 2,
        "golf": 4,
        "golf,wrap=true": 4,
    },
}
"""How often each is played, beside once for each relative."""
RELATIVES = 24
REPORTS = 20


def relative(family: str, dice: Random) -> Patience:
    if family == "chains":
        return chain_game(dice)
    count = dice.choice([1, 2, 2, 2, 2, 3])
    build = Build("down", dice.choice(["alternate", "colour", "other", "any", *["same"] * 5]))
    width = dice.randint(*((6, 9), (9, 13), (12, 14))[count - 1]) - (build.suit != "same")
    steps = dice.random() < 0.1
    columns = Columns(
        range(1, min(width, 7 + count) + 1) if steps else [dice.randint(3, 4)] * width,
        build,
        runs=build if dice.random() < 0.3 else None,
        face_down=dice.random() < (0.8 if steps else 0.2),
        refill=dice.choice(["waste", "waste stock"]) if family == "refilled" else (),
    )

    class Relative(Patience):
        id = title = "relative"
        packs = count

        def blocks(self) -> Iterable[Block]:
            return [columns, Stock(), Waste(), Foundations(4 * count)]

    return Relative()


def chain_game(dice: Random) -> Patience:
    widths = [dice.randint(1, 6)]
    while sum(widths) < dice.randint(16, 28):
        widths.append(max(1, widths[-1] + dice.choice([1, 1, 1, -1])))
    rows = [[x - width / 2 + 5 for x in range(width)] for width in widths]
    hidden, jokers = dice.random() < 0.5, dice.choice([0, 0, 1, 2])
    sizes = [dice.randint(3, 5)] * dice.randint(5, 7)
    table = dice.choice(
        [Columns(sizes, empty="none", face_down=hidden), *[Slots(rows, face_down=hidden)] * 2]
    )
    waste = Waste(build=Build("either", wrap=dice.random() < 0.8), dealt=1)

    class Relative(Patience):
        id = title = "relative"

        def pack(self) -> Sequence[Card]:
            return make_pack(jokers=jokers)

        def blocks(self) -> Iterable[Block]:
            return [table, Stock(), waste]

    return Relative()


def player_of(game: Patience, family: str) -> SelfPlay:
    engine = engine_for(game)
    assert engine and network_family(engine.spec, engine.m) == family
    return SelfPlay(game, engine)


def teach(asked: argparse.Namespace) -> None:
    family, dice, players = asked.family, Random(asked.seed), []
    path = NETWORKS / f"{family}.npy"
    if not (known := path.exists()):
        np.save(path, untaught(asked.seed).astype(np.float16))
    for row, times in SHIPPED[family].items():
        game = game_of(row, Catalog())
        assert isinstance(game, Patience)
        players += [player_of(game, family)] * times
    players += [player_of(relative(family, dice), family) for _ in range(RELATIVES)]
    learner = Learner(players, np.load(path), asked.seed)
    learner.play_round(0)  # Compiles.
    start = time.process_time()
    for report in range(1, REPORTS + 1):
        shares = []
        while (done := (time.process_time() - start) / asked.seconds) < report / REPORTS:
            # A network that never wins must learn from how far it got.
            consolation = CONSOLATION if known else max(CONSOLATION, 1 - 3 * done)
            shares.append(learner.play_round(asked.rate * (1.02 - done), consolation))
        print(f"round {learner.rounds}: won {statistics.fmean(shares or [0]):.1%}", flush=True)
        np.save(path, learner.weights.astype(np.float16))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=SHIPPED, help="it goes on from the file that is there")
    parser.add_argument("seconds", type=float, help="of CPU time")
    parser.add_argument("--rate", type=float, default=0.001, help="the first learning rate")
    parser.add_argument("--seed", type=int, default=1)
    with scratch_home():
        teach(parser.parse_args())
