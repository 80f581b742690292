"""Tune the costs of the terms by self-play, with simultaneous perturbation (SPSA).

Each trial plays one random deal twice, with all costs nudged at random one way and then the other,
and moves them a little towards the better.
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from cardtable.search.patience.compiled.evaluation.weights import STEP, Tuning
from cardtable.search.patience.compiled.training.network_trainer import refine
from cardtable.search.patience.compiled.training.self_play import SelfPlay
from cardtable.search.patience.compiled.tuning_file import Tuned

FIRST_RATE, LAST_RATE = 0.03, 0.008
PULL_TO_THE_USUAL = 0.004


def improve(player: SelfPlay, progress: Callable[[], float]) -> Tuned:
    """Train the game's network if it has one, and else tune its costs."""
    engine = player.engine
    if engine.network is None:
        return Tuned(tune([player], engine.tuning, progress))
    return Tuned(engine.tuning, refine(player, engine.network, progress))


def tune(
    players: Sequence[SelfPlay], start: Tuning, progress: Callable[[], float], seed: int = 1
) -> Tuning:
    """Return one tuning for all the players' games. It runs until `progress()` goes from 0 to 1."""
    dice, nudges = Random(seed), np.random.default_rng(seed)
    names = list(dict.fromkeys(name for player in players for name in player.engine.terms.names))
    steps = np.array([start.get(name, 0) for name in names], float)
    mean, counted, trials, spread = steps.copy(), 0, 0, 0.1

    def tuning(moved: np.ndarray) -> Tuning:
        return dict(zip(names, np.rint(moved).astype(int).tolist(), strict=True))

    while (done := progress()) < 1:
        player, trials = players[trials % len(players)], trials + 1
        player.deal(dice)
        nudge = STEP * nudges.choice((-1.0, 1.0), len(names))
        gain = player.play(tuning(steps + nudge)) - player.play(tuning(steps - nudge))
        spread += (gain * gain - spread) / min(trials + 10, 500)
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done
        steps += rate * (nudge * gain / np.sqrt(spread + 1e-6) - PULL_TO_THE_USUAL * steps)
        if done > 0.6:
            counted += 1
            mean += (steps - mean) / counted
    return tuning(mean)
