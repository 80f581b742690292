"""Compare the points that two moves lead to, in a patience that has a score of its own."""

from collections.abc import Callable, Iterator, Sequence

from cardtable.api import Game, Move, Patience, State, View
from cardtable.api.traits import own_methods
from cardtable.engine.game.score_play import score_play
from cardtable.engine.layout.gestures import stock_move
from cardtable.search.analysis.review.findings import Odds, Stake
from cardtable.search.analysis.review.trials import (
    FEWEST_SAMPLES,
    SCREEN,
    Budget,
    Trial,
    compare,
    layout_of,
)
from cardtable.search.analysis.turning_point import Stop
from cardtable.search.patience.game_key import GameKey
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.work import Work
from cardtable.search.patience.scoring.habits import habit_of, play_out

_MOST_MOVES, _MOST_IDLE_MOVES = 200, 3
_TRIAL_WORK = 4 * SCREEN.work // FEWEST_SAMPLES
"""A game whose pair of trials takes more than this is too long to judge by its points."""
_BEAM = 40
_TRIAL_DEALS = 3


def has_points(game: Game) -> bool:
    """Return whether a game scores in its own way, and not by the usual count of cards."""
    base = Patience if isinstance(game, Patience) else Game
    return bool(own_methods(type(game), base, "score"))


def is_played_for_points(game: Game) -> bool:
    """Return whether simple trial games can tell what a move does to the score.

    They cannot where points can wait: where the stock goes round for ever, or where simple play
    stalls with moves left. A game for money counts even if it stalls, since stalling is its end.
    """
    if score_play(game):
        return True
    draw = game._board.spec.draw if isinstance(game, Patience) else None
    if not has_points(game) or (draw and draw.redeals is None):
        return False
    openings = (game.deal(game.shuffle(number)) for number in range(1, _TRIAL_DEALS + 1))
    ends = (_greedy_end(game, each, Work(game, each, _TRIAL_WORK)) for each in openings)
    return bool(game.bankroll_text(0)) or not any(map(game.legal_moves, ends))


def odds_in_points(
    game: Game, view: View, moves: tuple[Move, Move], budget: Budget, stop: Stop, stake: Stake
) -> Odds | None:
    """Compare the mean scores of trial games."""

    def trials() -> Iterator[Trial]:
        play_on = _by_habit if score_play(game) else _greedily
        for number in budget.samples:
            world = layout_of(view, number)
            work = Work(game, world, _TRIAL_WORK)
            scores = [play_on(game, game.play(world, move), work) for move in moves]
            if work.left < 0:
                return
            yield Trial(scores, _TRIAL_WORK - work.left)

    return compare("points", trials(), budget, stop, stake)


def best_points(
    game: Game, state: State, moves: tuple[Move, Move], budget: Budget, stake: Stake, reached: int
) -> Odds | None:
    """Compare the best scores found where every card is known. The player `reached` a score."""
    work = Work(game, state, 2 * budget.work)
    width = _BEAM if budget.work > SCREEN.work else _BEAM // 8
    better, played = (_best_score(game, game.play(state, move), width, work) for move in moves)
    if work.left < 0:
        return None
    return Odds("best_points", better, max(played, reached), 0, stake.given(better))


def _by_habit(game: Game, state: State, work: Work) -> int:
    return play_out(game, state, habit_of(GameKey(game)), work)[0]


def _greedily(game: Game, state: State, work: Work) -> int:
    return game.score(_greedy_end(game, state, work))


def _greedy_end(game: Game, state: State, work: Work) -> State:
    """Make the move that gains most, or else draw, and return the position where that ends."""
    worth, seen, idle = _worth_in(game), {state}, 0
    for _ in range(_MOST_MOVES):
        moves = game.legal_moves(state)
        work.spend(positions=len(moves), lists=1)
        draw = stock_move(state, moves)
        children = [game.play(state, move) for move in moves if move != draw]
        best = max((child for child in children if child not in seen), key=worth, default=None)
        if best is None or worth(best) <= worth(state):
            idle += draw is None
            best = game.play(state, draw) if draw else best
        if best is None or best in seen or idle > _MOST_IDLE_MOVES or work.left < 0:
            break
        seen.add(state := best)
    return state


def _best_score(game: Game, start: State, width: int, work: Work) -> int:
    """Return the highest score that a beam search ends a game with, or else reaches at all."""
    worth, seen = _worth_in(game), {start}
    beam: Sequence[State] = [start]
    final, highest = [], game.score(start)
    while beam and work.left >= 0:
        children = []
        for state in beam:
            moves = game.legal_moves(state)
            work.spend(positions=len(moves), lists=1)
            if not moves:
                final.append(game.score(state))
            for move in moves:
                if (child := game.play(state, move)) not in seen:
                    seen.add(child)
                    children.append(child)
        beam = sorted(children, key=worth, reverse=True)[:width]
        highest = max([highest, *map(game.score, beam[:1])])
    return max(final, default=highest)


def _worth_in(game: Game) -> Callable[[State], tuple[int, float]]:
    value = guide_for(game)
    return lambda state: (game.score(state), value(state, 1))
