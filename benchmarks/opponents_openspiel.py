"""The hint at Hearts with no passing, against three of OpenSpiel's ISMCTS players.

python benchmarks/opponents_openspiel.py [--deals N] [--first DEAL] [--player hint]

It needs `pip install open_spiel`. Our player takes each seat in turn. Both programs follow every
game, and must agree on its legal moves and its points.
"""

import argparse
import importlib
import statistics
import time
from typing import Any

from opponents import mean_and_interval, player
from scratch import scratch_home

from cardtable.api import Card
from cardtable.engine.game.session import Session
from cardtable.search.analysis.autoplay import percentiles
from cardtable_table_games.hearts import ALL_POINTS, Hearts

pyspiel: Any = importlib.import_module("pyspiel")

SIMULATIONS = 1000
_NO_PASS = 0


def action_of(card: Card) -> int:
    return 4 * "23456789TJQKA".index(card.code[0]) + "CDHS".index(card.suit)


def play(game: Hearts, deal: int, kind: str, exploration: float, times: list[float]) -> list[int]:
    """The points of our seat, and then those of the others."""
    session, ours = Session(game, deal), deal % 4
    theirs = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    for action in (_NO_PASS, *map(action_of, session.cards)):
        theirs.apply_action(action)
    rollouts, policy = pyspiel.RandomRolloutEvaluator(1, deal), pyspiel.ISMCTSFinalPolicyType
    bot = pyspiel.ISMCTSBot(deal, rollouts, exploration, SIMULATIONS, -1, policy.MAX_VISIT_COUNT)
    while session.legal_moves:
        moves = {action_of(move.cards[0]): move for move in session.legal_moves}
        assert sorted(moves) == sorted(theirs.legal_actions())
        if len(moves) == 1:
            (action,) = moves
        elif theirs.current_player() == ours:
            start = time.process_time()
            move = player(kind)(game, session.view())
            times.append(1000 * (time.process_time() - start))
            assert move
            action = action_of(move.cards[0])
        else:
            action = bot.step(theirs)
        theirs.apply_action(action)
        session.play(moves[action])
    scores = list(session.scores)
    assert scores == [ALL_POINTS - points for points in theirs.returns()]
    return [scores.pop(ours), *scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=160)
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--player", default="hint", help="ours")
    parser.add_argument("--exploration", type=float, default=2, help="their uct_c")
    arguments = parser.parse_args()
    game, start = Hearts({"pass": "none"}), time.process_time()
    times: list[float] = []
    deals = range(arguments.first, arguments.first + arguments.deals)
    results = [play(game, n, arguments.player, arguments.exploration, times) for n in deals]
    own = [points[0] for points in results]
    others = [statistics.fmean(points[1:]) for points in results]
    ratio = sum(own) / sum(others)
    # The delta method, since the two means come from the same deals.
    _, half = mean_and_interval([a - ratio * b for a, b in zip(own, others, strict=True)])
    mean, ms = statistics.fmean(others), percentiles(times)
    print(
        f"{arguments.player}: {statistics.fmean(own):.2f} points a deal against {mean:.2f},"
        f" a ratio of {ratio:.2f} ± {half / mean:.2f} over {len(deals)} deals;"
        f" ms a choice: median {ms['median']:.0f}, 99% {ms['p99']:.0f};"
        f" {time.process_time() - start:.0f} s of CPU"
    )


if __name__ == "__main__":
    with scratch_home():
        main()
