"""This check tests the verdicts of a game's own solver."""

import time
from collections.abc import Sequence

from cardtable.api import Game, Move, Solution
from cardtable.kit.proofs.searches import Node
from cardtable.kit.trial import Breach, follow, how_it_wins
from cardtable.search.games_own import own_solution

_HASTY, _USUAL, _PATIENT = 2, 1_500, 20_000
"""`stop()` returns false this many times."""
_LEAST_CHARGE = 60
_MOST_SECONDS = 2
"""The clock is a safety net, since a solver may do any amount of work between calls of `stop()`."""


class SolverCheck:
    def __init__(self, game: Game, allowance: int) -> None:
        self._game = game
        self._allowance = allowance
        """`stop()` may return false this many more times."""

    def must_not_deny(self, node: Node, win: Sequence[Move], patient: bool = False) -> None:
        """Fail if the solver calls this winnable position lost, with time or when stopped."""
        for calls in (_PATIENT, _HASTY, 0) if patient else (_USUAL,):
            verdict, was_stopped = self._ask(node, calls)
            if verdict == "unwinnable":
                cure = " Once stop() is true, the verdict is unknown." if was_stopped else ""
                message = f"solve() calls this position unwinnable, but {how_it_wins(win)}.{cure}"
                raise Breach(message, "solver", node.moves())

    def denies(self, node: Node) -> bool:
        return self._ask(node, _HASTY if node.parent is None else _USUAL // 10)[0] == "unwinnable"

    def _ask(self, node: Node, calls: int) -> tuple[str, bool]:
        if self._allowance <= 0 and calls > _HASTY:
            return "unknown", False
        made, deadline = 0, 0.0

        def stop() -> bool:
            nonlocal made, deadline
            made, deadline = made + 1, deadline or time.process_time() + _MOST_SECONDS
            if made > calls + _PATIENT:
                raise Breach("solve() goes on after stop() is true.", "solver", node.moves())
            if time.process_time() > deadline:
                self._allowance = 0
                return True
            return made > calls

        solution = own_solution(self._game, node.state, stop)
        self._allowance -= max(_LEAST_CHARGE, made)
        if solution is None:
            return "unknown", False
        try:
            _check_solution(self._game, node, solution)
        except Breach as breach:
            raise Breach(str(breach), "solver", node.moves()) from None
        return solution.verdict, made > calls


def _check_solution(game: Game, node: Node, solution: object) -> None:
    verdicts = ("winnable", "unwinnable", "unknown")
    if not isinstance(solution, Solution) or solution.verdict not in verdicts:
        raise Breach(f"solve() must give None, or a Solution that is {' or '.join(verdicts)}.")
    if solution.verdict == "winnable" and not game.won(
        follow(game, node.state, solution.moves, "solve()")
    ):
        raise Breach("the moves from solve() do not win from here.")
