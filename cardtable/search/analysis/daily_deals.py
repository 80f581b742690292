"""Choose a patience's deal of the day: the first of the date's candidates that can be won.

A proof either way holds for ever, so a better solver can change a choice only where a candidate
was passed over undecided. The choices in `cardtable_seeds` never change, and come first.
"""

import json
from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from cardtable.api import Game
from cardtable.engine.game.deals import candidates
from cardtable.engine.game.options import options_of
from cardtable.engine.game.score_play import score_play
from cardtable.search.analysis.winnable_deals import SEEDS
from cardtable.search.games_own import host_search
from cardtable.search.solver import solve

Proof = Literal["settled", "winnable", "none"]

WORK = (10_000_000, 3_000_000)
"""The solver gets this work for the first candidate, and for each later one.

The limit is never a time, so that all machines choose the same deal.
"""
MOST_UNDECIDED = 24


class Daily(NamedTuple):
    number: int
    proof: Proof
    """`settled` means that the deal can be won and every earlier candidate cannot. `winnable` means
    that an earlier one is undecided. `none` promises no win."""


def known_daily(game: Game, day: date) -> Daily | None:
    """Return the day's deal if it needs no search.

    A seated game has the first candidate, and so has a patience that is played for its score.
    """
    if game.seats() > 1 or score_play(game):
        return Daily(candidates(day)[0], "none")
    try:
        shipped = json.loads((SEEDS / "daily" / f"{game.id}.json").read_text(encoding="utf-8"))
    except FileNotFoundError:
        return None
    index = (day - date.fromisoformat(shipped["from"])).days
    # An option that the game has gained since leaves the deals as they were, at its default.
    options = {option.key: option.default for option in game.options} | shipped["options"]
    fits = (shipped["rules_version"], options) == (game.rules_version, options_of(game))
    if not (fits and 0 <= index < len(shipped["passed_over"])):
        return None
    return Daily(candidates(day)[shipped["passed_over"][index]], "settled")


def find_daily(
    game: Game,
    day: date,
    stop: Callable[[], bool] = lambda: False,
    progress: Callable[[int], None] = lambda tried: None,
) -> Daily | None:
    """Search for the day's deal, or return None if stopped. `progress` gets the number tried."""
    undecided: list[int] = []
    for tried, number in enumerate(candidates(day), 1):
        verdict = _verdict(game, number, stop, WORK[tried > 1])
        if verdict == "winnable":
            return Daily(number, "winnable" if undecided else "settled")
        if stop():
            return None
        if verdict == "unknown":
            undecided.append(number)
        if len(undecided) == MOST_UNDECIDED:
            break
        progress(tried)
    return Daily((undecided or candidates(day))[0], "none")


def _verdict(game: Game, number: int, stop: Callable[[], bool], work: int) -> str:
    opening = game.deal(game.shuffle(number))
    if type(game).solve is not Game.solve:
        # The work of a game's own solver is only estimated, from how often it calls `stop`.
        verdict = solve(game, opening, stop, work // 10).verdict
        if verdict != "unknown":
            return verdict
    with host_search():
        return solve(game, opening, stop, work).verdict
