"""Find the mistakes in a played patience. A move is judged by what had been seen before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from cardtable.api import Game, Move, State, View
from cardtable.engine.layout.gestures import stock_move
from cardtable.search.analysis.win_chance import chance_of_winning
from cardtable.search.hints import hint
from cardtable.search.patience.compiled.entry import with_engine
from cardtable.search.patience.unseen import with_stand_ins
from cardtable.search.solver import solve

if TYPE_CHECKING:
    from cardtable.search.patience.compiled.engine import GameEngine

QUICK_WORK, THOROUGH_WORK = 80_000, 1_000_000
"""Every move gets the quick work, and one that seems to have cost something gets the thorough."""
SOLVED_SAMPLES = {QUICK_WORK: 8, THOROUGH_WORK: 32}
LEAST_COST = 0.02

Stop = Callable[[], bool]


class Chance(NamedTuple):
    share: float
    is_ceiling: bool = False
    """If true, the share is that of samples won with every card known, which is an upper bound."""


class Odds(NamedTuple):
    """The chances of winning after the hint's move and the played one, on the same samples."""

    better: float
    played: float
    samples: int
    """There are no samples where every card is in sight."""

    @property
    def cost(self) -> float:
        return self.better - self.played

    @property
    def is_clear(self) -> bool:
        """Return whether the cost is at least two standard errors, so that it is not luck."""
        spread = self.better * (1 - self.better) + self.played * (1 - self.played)
        return self.cost >= max(LEAST_COST, 2 * sqrt(spread / (self.samples or 1)))


@dataclass(frozen=True)
class Mistake:
    """A played move that differs from the hint's, with the hint's move and reason."""

    better: Move
    reason: str
    odds: Odds | None
    is_needless_draw: bool
    """The player drew, where the hint plays a card and does not clearly do worse."""

    @property
    def is_mistake(self) -> bool:
        return bool(self.odds and self.odds.is_clear)


def chance(game: Game, view: View, stop: Stop) -> Chance | None:
    share = chance_of_winning(game, view, QUICK_WORK)
    if share is not None:
        return Chance(share)
    solved = _solved(game, view, [None], QUICK_WORK, stop)
    return Chance(solved[0][0], bool(view.unseen)) if solved else None


def judge_move(game: Game, view: View, played: Move, stop: Stop) -> Mistake | None:
    """Compare a played move with the hint's. Return None if the hint has no other move."""
    advice = hint(game, view) if view.moves[1:] else None
    if advice is None or advice.move in (None, played):
        return None
    assert advice.move
    odds = _odds(game, view, (advice.move, played), QUICK_WORK, stop)
    if (odds is None or odds.cost > 0) and not stop():
        odds = _odds(game, view, (advice.move, played), THOROUGH_WORK, stop)
    drew, draws = (stock_move(view.state, [move]) for move in (played, advice.move))
    did_no_harm = odds and (
        odds.played == 1 or Odds(odds.played, odds.better, odds.samples).is_clear
    )
    return Mistake(advice.move, advice.reason, odds, bool(drew and not draws and not did_no_harm))


def _odds(game: Game, view: View, moves: Sequence[Move], work: int, stop: Stop) -> Odds | None:
    def ask(engine: "GameEngine") -> list[Odds | None] | None:
        from cardtable.search.patience.compiled.win_chance import prospects  # It loads Numba.

        position = engine.pack(view.state, view.unseen)
        if position is None or engine.route == "plain":
            return None
        start = with_stand_ins(view.state, view.unseen)
        lines = [_line_for(engine, position, start, move) for move in moves]
        if lines[0] is None or lines[1] is None:
            return [None]
        better, played = prospects(engine, position, [lines[0], lines[1]], work)
        if better.chance is None or played.chance is None:
            return [None]
        return [Odds(better.chance, played.chance, better.samples)]

    if answer := with_engine(game, ask):
        return answer[0]
    solved = _solved(game, view, moves, work, stop)
    return Odds(solved[0][0], solved[0][1], solved[1] if view.unseen else 0) if solved else None


def _line_for(engine: "GameEngine", position: bytes, start: State, move: Move) -> list[int] | None:
    """Return the compiled search's code for a move, or for an equivalent one, as a line."""
    from cardtable.search.patience.compiled.win_chance import every_move  # It loads Numba.

    key = engine.blocks_alone.key
    lines = {code: [*engine.moves_of(start, [code])] for code in every_move(engine, position)}
    same = [[code] for code, line in lines.items() if [step[0] for step in line] == [move]]
    if same or move not in engine.blocks_alone.legal_moves(start):
        return next(iter(same), None)
    end = key(engine.board.play(start, move))
    alike = ([code] for code, line in lines.items() if key(line[-1][1]) == end)
    return [] if end == key(start) else next(alike, None)


def _solved(
    game: Game, view: View, moves: Sequence[Move | None], work: int, stop: Stop
) -> tuple[list[float], int] | None:
    """Return the share of samples that can be won after each move, and how many were decided."""
    count = SOLVED_SAMPLES[work] if view.unseen else 1
    settled = []
    for number in range(count):
        world = view.sample(number)
        starts = [game.play(world, move) if move else world for move in moves]
        verdicts = [solve(game, start, stop, 2 * work // count).verdict for start in starts]
        if "unknown" not in verdicts:
            settled.append([verdict == "winnable" for verdict in verdicts])
    if 2 * len(settled) < count:
        return None
    return [sum(wins) / len(settled) for wins in zip(*settled, strict=True)], len(settled)
