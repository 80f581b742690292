"""How the host's computer players do against each other, and how long they take.

python benchmarks/opponents.py [GAME ...] [--only PAIR] [--deals N] [--first DEAL]

Each deal is played twice, with the two players in alternate seats and then exchanged. The interval
is the 95% one of the mean over those pairs of games.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scratch import scratch_home

from cardtable.api import Game, Move, View
from cardtable.engine.game.match import Match, Result
from cardtable.engine.game.session import Session
from cardtable.search.analysis.autoplay import MAX_MOVES, percentiles
from cardtable.search.games_own import host_search
from cardtable.search.players import choose
from cardtable_kolmonen import Kolmonen
from cardtable_table_games import cardtable_games

Chooser = Callable[[Game, View], Move | None]

DEALS = {
    "hearts": (24, 50),
    "spades": (10, 50),
    "oh-hell": (36, 50),
    "gin-rummy": (160, 300),
    "pesten": (100, 300),
    "ristiseiska": (40, 300),
}
"""For `hard` against `normal`, and for `normal` against `easy`."""


class Contest(NamedTuple):
    game: Game
    stronger: str
    weaker: str
    deals: int


def player(name: str) -> Chooser:
    """A level of the host's, or with `own` before it the game's."""

    def move(game: Game, view: View) -> Move | None:
        with host_search(not name.startswith("own ")):
            return choose(game, view, name.removeprefix("own "))

    return move


def play(session: Session, seated: Sequence[Chooser], times: Sequence[list[float]]) -> Session:
    """A forced move is neither asked for nor timed."""
    while session.legal_moves and session.cursor < MAX_MOVES:
        seat, move = session.state.turn - 1, session.legal_moves[0]
        if len(session.legal_moves) > 1:
            view, start = session.view(), time.process_time()
            move = seated[seat](session.game, view) or move
            times[seat].append(1000 * (time.process_time() - start))
        session.play(move)
    return session


def mean_and_interval(values: Sequence[float]) -> tuple[float, float]:
    return statistics.fmean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5


def edge(session: Session, seats: Sequence[int]) -> float:
    """These seats' lead in points, or else their share of the win in percent."""
    goal, scores = session.game.match_goal(), session.scores
    if goal is None:
        return 100 * statistics.fmean([seat in seats for seat in session.winners] or [0.5])
    own = statistics.fmean(scores[seat - 1] for seat in seats)
    others = statistics.fmean(n for seat, n in enumerate(scores, 1) if seat not in seats)
    return others - own if goal.low_wins else own - others


def contract(session: Session, pair: Sequence[int]) -> tuple[int, int]:
    bid, taken = (sum(session.state.data[k][seat - 1] for seat in pair) for k in ("bids", "tricks"))
    return bid, taken


def run(contest: Contest, deals: range) -> None:
    game, stronger, weaker, _ = contest
    edges, contracts = [], []
    times: dict[str, list[float]] = {stronger: [], weaker: []}
    for deal in deals:
        # Each place in a match in turn, for its pass or its size of hand.
        match = Match(results=(Result((0,)),) * (deal % 12))
        pair = []
        for first in (0, 1):
            seats = range(1 + first, game.seats() + 1, 2)
            names = [stronger if n in seats else weaker for n in range(1, game.seats() + 1)]
            if not first or stronger != weaker:
                session = Session(game, deal, match=match)
                play(session, list(map(player, names)), [times[name] for name in names])
            pair.append(edge(session, seats))
            if len(game.seat_teams()) < game.seats():
                contracts.append(contract(session, seats))
        edges.append(statistics.fmean(pair))
    mean, half = mean_and_interval(edges)
    ms, unit = percentiles(times[stronger]), "points" if game.match_goal() else "% of wins"
    print(
        f"{game.id}, {stronger} against {weaker}: {mean:.1f} ± {half:.1f} {unit}"
        f" over {len(deals)} deals; ms a choice: median {ms['median']:.0f}, 99% {ms['p99']:.0f}"
    )
    if contracts:
        made, half = mean_and_interval([100.0 * (taken >= bid) for bid, taken in contracts])
        bid, taken = map(statistics.fmean, zip(*contracts, strict=True))
        print(f"  made {made:.1f} ± {half:.1f}% of contracts; bid {bid:.1f}, took {taken:.1f}")


def contests() -> list[Contest]:
    found = []
    for game in [game_class() for game_class in cardtable_games()]:
        found.append(Contest(game, "hard", "normal", DEALS[game.id][0]))
        found.append(Contest(game, "normal", "easy", DEALS[game.id][1]))
        if game.id == "spades":
            found.append(Contest(game, "hard", "hard", 15))
    return [*found, Contest(Kolmonen({"players": 2}), "hard", "own normal", 50)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--only", metavar="PAIR", help="such as hard,normal")
    parser.add_argument("--deals", type=int, help="how many, instead of each contest's own number")
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    arguments = parser.parse_args()
    for contest in contests():
        is_wanted = arguments.only in (None, f"{contest.stronger},{contest.weaker}")
        if is_wanted and contest.game.id in (arguments.games or [contest.game.id]):
            start, count = time.process_time(), arguments.deals or contest.deals
            run(contest, range(arguments.first, arguments.first + count))
            print(f"  {time.process_time() - start:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    with scratch_home():
        main()
