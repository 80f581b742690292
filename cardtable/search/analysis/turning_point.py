"""Find the move at which a played patience was lost, with every card known."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from cardtable.api import Game, Move, Solution, State
from cardtable.search.games_own import host_search
from cardtable.search.solver import solve

Stop = Callable[[], bool]

ROUNDS = ((150_000, 10), (1_500_000, 5), (10_000_000, 3))
"""Each round has this work for a position, and ends once it has left this many undecided."""


@dataclass(frozen=True)
class TurningPoint:
    """Two positions, counted from 0 at the deal. Each is None if the solver proved none."""

    last_winnable: int | None
    first_lost: int | None
    win: tuple[Move, ...] = ()
    """These moves win from the last winnable position."""

    @property
    def lost_at(self) -> int | None:
        """Return how many moves were made before the one that is proved to have lost the game."""
        is_exact = self.last_winnable is not None and self.first_lost == self.last_winnable + 1
        return self.last_winnable if is_exact else None


def checked_solution(game: Game, state: State, stop: Stop, work: int) -> Solution:
    """Solve within a limit of work. A win counts only if it replays by the game's rules."""
    if type(game).solve is not Game.solve:
        # The work of a game's own solver is only estimated, from how often it calls `stop`.
        found = solve(game, state, stop, work // 4)
        if (found := _replayed(game, state, found)).verdict != "unknown":
            return found
    with host_search():
        return _replayed(game, state, solve(game, state, stop, work))


def _replayed(game: Game, state: State, found: Solution) -> Solution:
    """Return a win as the game's own moves, or no verdict if it does not replay."""
    if found.verdict != "winnable":
        return found
    moves = []
    for move in found.moves:
        legal = {each: each for each in game.legal_moves(state)}
        if move not in legal:
            return Solution("unknown")
        moves.append(legal[move])
        state = game.play(state, legal[move])
    return Solution("winnable", tuple(moves)) if game.won(state) else Solution("unknown")


def turning_point(
    game: Game, states: Sequence[State], stop: Stop, progress: Callable[[int], None]
) -> TurningPoint:
    """Bisect the game, since every position before a winnable one is winnable too.

    Each round goes over the positions that are still undecided, with more work for each.
    `progress` gets the number of searches made.
    """
    winnable, lost, searches = -1, len(states), 0
    win: tuple[Move, ...] = ()
    for work, most_undecided in ROUNDS:
        if work == ROUNDS[-1][0] and (winnable < 0 or lost == len(states)):
            break  # The last round is spent only on a game that some move is known to have lost.
        undecided: dict[int, Hashable] = {}
        while len(set(undecided.values())) < most_undecided and not stop():
            index = _next_to_try(winnable, lost, sorted(undecided), len(states))
            if index is None:
                break
            key = game.key(states[index])
            found = Solution("unknown")
            if key not in undecided.values():
                found = checked_solution(game, states[index], stop, work)
                progress(searches := searches + 1)
            if found.verdict == "winnable":
                winnable, win = index, found.moves
            elif found.verdict == "unwinnable":
                lost = index
            else:
                undecided[index] = key
    return TurningPoint(
        winnable if winnable >= 0 else None, lost if lost < len(states) else None, win
    )


def _next_to_try(winnable: int, lost: int, undecided: Sequence[int], count: int) -> int | None:
    """Return the last position, and then the middle of the wider gap beside a proved one."""
    if lost == count and winnable < count - 1 and count - 1 not in undecided:
        return count - 1
    bounds = [winnable, *(index for index in undecided if winnable < index < lost), lost]
    low, high = max(bounds[:2], bounds[-2:], key=lambda gap: gap[1] - gap[0])
    return (low + high) // 2 if high - low > 1 else None
