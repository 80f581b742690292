"""The kit wins a patience that random play never would, and tests short cuts near those wins."""

import random
from collections.abc import Callable, Sequence
from itertools import count

from cardtable.api import SUITS, Card, Game, Move, Patience
from cardtable.api.traits import own_methods
from cardtable.engine.game.session import Session
from cardtable.kit.proofs.checker import ProofChecker
from cardtable.kit.proofs.own_solver import SolverCheck
from cardtable.kit.proofs.searches import Node, Searcher, usual_base
from cardtable.kit.traits import promisers

_ATTEMPT = 3_000
_MOST_WALKS, _IDLE_WALKS = 60, 8
_ORDERS: tuple[Callable[[Card], int], ...] = (
    lambda card: -card.rank,
    lambda card: card.rank,
    lambda card: -card.rank - 13 * SUITS.find(card.suit),
    lambda card: card.rank + 13 * SUITS.find(card.suit),
)
"""One of these orders of the pack makes nearly any patience easy."""
_SHUFFLED = 8
"""At this level a deal is a real one. The lower the level, the better sorted the pack."""


def has_own_short_cuts(game: Game) -> bool:
    own = own_methods(type(game), usual_base(game), "key", "branches", "solve", "safe_move")
    return bool(own or promisers(game))


class WinFinder:
    """Finds wins under one choice of options. After a fault, `session` is the deal that has it."""

    def __init__(self, played: Session, work: int) -> None:
        self.session = played
        self.wins: list[Session] = []
        self._game, self._work = played.game, work
        self._chance = random.Random(played.deal)
        self._searcher = Searcher(played.game, work)
        self._solver = SolverCheck(played.game, work // 2)

    def run(self, known_win: Sequence[Move] | None) -> None:
        """Deals get harder after each win and easier after each miss, to stay just winnable."""
        searcher, first = self._searcher, self.session.deal or 1
        tests_proofs = isinstance(self._game, Patience) or has_own_short_cuts(self._game)
        level, order, most = _SHUFFLED, 0, min(_ATTEMPT, self._work // 3)
        effort = 1
        for attempt in count():
            if searcher.work <= 0 or (self.wins and not tests_proofs):
                return
            self.session = self._deal(first + 1000 * attempt, level, order)
            searcher.work -= 20
            opening = Node(self.session.opening)
            checker = ProofChecker(searcher, self._solver, self._chance)
            if known_win and not attempt:
                checker.take_in(opening, known_win)
            win = checker.find_win(opening, most * (effort if level == _SHUFFLED else 1))
            if win is not None:
                self._keep(win)
                was_tight = tests_proofs and self._test(checker, opening)
                level = min(_SHUFFLED, level + (1 if was_tight else 2))
            elif self.wins and effort > 1:
                continue
            elif level:
                level = level - 1 if self.wins else 0
            elif (order := (order + 1) % len(_ORDERS)) == 0:
                # Sorting does not help, so real deals get a longer search of another kind.
                level, effort = _SHUFFLED, effort + 5
                searcher.by_stock = not searcher.by_stock

    def _test(self, checker: ProofChecker, opening: Node) -> bool:
        """Test around a win, and return whether any move threw it away. If none does, stop soon."""
        checker.test_along(opening)
        floor, losses = max(0, self._searcher.work - max(_ATTEMPT, self._work // 5)), 0
        for walk in range(_MOST_WALKS):
            if self._searcher.work <= floor or walk >= _IDLE_WALKS * (1 + losses):
                break
            self._searcher.work -= 5
            losses += checker.test_beside()
            if has_own_short_cuts(self._game):
                checker.test_merged()
        return losses > 0

    def _deal(self, number: int, level: int, order: int) -> Session:
        if level == _SHUFFLED:
            return Session(self._game, number)
        place, spread, chance = _ORDERS[order], 1 + level**2 / 1.5, self._chance
        cards = sorted(self._game.pack(), key=lambda card: place(card) + spread * chance.random())
        return Session(self._game, cards=cards)

    def _keep(self, win: Sequence[Move]) -> None:
        if not self.wins:
            won = Session(self._game, self.session.deal, self.session.cards)
            for move in win:
                won.play(move)
            self.wins.append(won)
