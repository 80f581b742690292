"""Find the best line that the seen cards allow, in a fixed amount of work."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from cardtable.api import Game, Move, State
from cardtable.api.traits import keeps_score
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.frontier import Frontier, Trail, Worth, moves_of
from cardtable.search.patience.plan import Aim
from cardtable.search.patience.unseen import Hidden, disturbs, draws_unseen
from cardtable.search.search_choice import shuffling_move

WORK = 100_000
"""The work of one search, counted in piles made and valued: about a tenth of a second."""
THOROUGH = 6
"""How many times the usual work is spent before giving up."""
COST_OF_WAITING = 0.25
"""The cost of each step before a new card shows, since whatever is done blind may prove wrong."""
COST_OF_A_STEP = 0.02


@dataclass(frozen=True)
class LookaheadResult:
    """A line and what it is for. With no line, `complete` says that there is none at all."""

    moves: Sequence[Move] = ()
    aim: Aim | None = None
    complete: bool = False


class _Node(NamedTuple):
    state: State
    trail: Trail
    depth: int
    wait: int
    """The steps up to the first new card, or all of them if there is none yet."""
    closed: frozenset[str]
    """The piles that show a stand-in, which the line may no longer use."""
    worth: Worth


class Lookahead:
    """One search from the last of `positions`, for a win, a new card or a better position.

    The usual search keeps off the earlier positions. A thorough one may go back through them,
    tries moves that the game's `branches` leave out, and works longer if it finds nothing.
    """

    def __init__(
        self, game: Game, positions: Sequence[State], hidden: Hidden, thorough: bool
    ) -> None:
        self._game, self._hidden, self._thorough = game, hidden, thorough
        self._value = guide_for(game)
        self._start = start = positions[-1]
        # A win that is found now is followed to the end, so this is the search to spend on.
        self._is_first_in_the_open = len(positions) == 1 and not (hidden or thorough)
        self._visited = {game.key(state) for state in positions}
        self._seen: set[Hashable] = {game.key(start)} if thorough else self._visited.copy()
        worth = Worth(self._value(start, 1))
        self._value_to_beat = worth.value + 1e-6
        self._score_to_beat = max(map(game.score, positions))
        self._frontier: Frontier[_Node] = Frontier()
        self._frontier.add(0, 0, _Node(start, None, 0, 0, frozenset(), worth))
        self._best: tuple[float, Trail, Aim | None] = (-inf, None, None)
        self._saw_new_card = False
        self._scoring: Trail = None

    def run(self) -> LookaheadResult:
        # A position costs about as much to make and to judge as it has piles.
        allowance = WORK // (10 + len(self._start.piles))
        if self._is_first_in_the_open:
            allowance *= THOROUGH
        work = 0
        while self._frontier and (work < allowance or self._goes_on(work / allowance)):
            node = self._frontier.pop()
            self._note_score(node)
            work += 2
            shuffle = shuffling_move(self._game, node.state)
            for line, child in self._branches(node):
                if shuffle and shuffle in line:
                    continue
                work += 1
                if win := self._consider(node, line, child):
                    return LookaheadResult(moves_of(win), Aim.WIN)
        return self._verdict(complete=not self._frontier)

    def _goes_on(self, allowances: float) -> bool:
        return self._thorough and allowances < THOROUGH and not (self._best[1] or self._scoring)

    def _verdict(self, complete: bool) -> LookaheadResult:
        _, trail, aim = self._best
        if complete and keeps_score(type(self._game)) and not (self._saw_new_card or self._scoring):
            # However much tidier the table could get, nothing would come of it.
            return LookaheadResult(complete=True)
        if trail is None and self._scoring:
            trail, aim = self._scoring, Aim.IMPROVEMENT
        return LookaheadResult(moves_of(trail), aim, complete)

    def _note_score(self, node: _Node) -> None:
        if self._scoring or self._saw_new_card:
            return
        if self._game.score(node.state) > self._score_to_beat:
            self._scoring = node.trail

    def _branches(self, node: _Node) -> Iterable[tuple[Sequence[Move], State]]:
        game, state = self._game, node.state
        branches = list(game.branches(state))
        if node.closed:
            usable = [b for b in branches if self._avoids_stand_ins(node, b[0])]
            if usable or len(branches) != 1:
                return usable
            # The game insisted on a move that only the stand-in allows.
            return [b for b in Game.branches(game, state) if self._avoids_stand_ins(node, b[0])]
        if self._thorough and not (branches and node.trail):
            branches += Game.branches(game, state)
        elif node.trail is None:
            # Which draws the game finds worth making may depend on the stand-ins.
            draws = (move for move in game.moves(state) if draws_unseen(self._hidden, state, move))
            branches += [((move,), game.play(state, move)) for move in draws]
        return branches

    def _avoids_stand_ins(self, node: _Node, line: Sequence[Move]) -> bool:
        closed = node.closed
        return not any(move.source in closed or move.target in closed for move in line)

    def _consider(self, node: _Node, line: Sequence[Move], child: State) -> Trail:
        """Value a position and queue it. Return the way there if it is a win."""
        closed, drew = node.closed, False
        if self._hidden and disturbs(self._hidden, node.state, child):
            line, before, child = self._up_to_new_card(node.state, line, child)
            drew = draws_unseen(self._hidden, before, line[-1])
            if drew and closed:
                return None
            changed = [name for name, cards in child.piles.items() if cards != before[name]]
            closed = closed.union(changed).difference([] if drew else [line[-1].target])
        key = self._game.key(child)
        if not drew:
            if key in self._seen:
                return None
            self._seen.add(key)
        trail, depth = (node.trail, line), node.depth + 1
        if not closed and self._game.won(child):
            return trail
        wait = node.wait if node.closed else depth
        value = self._value(child, 1)
        merit = value - COST_OF_WAITING * wait - COST_OF_A_STEP * depth
        if closed:
            self._saw_new_card = True
            if merit > self._best[0]:
                self._best = (merit, trail, Aim.NEW_CARD)
        elif merit > self._best[0] and value > self._value_to_beat and key not in self._visited:
            self._best = (merit, trail, Aim.IMPROVEMENT)
        if not drew:
            worth = node.worth.then(value)
            stage, promise = depth, merit - worth.idling
            if self._thorough and key in self._visited:
                # Earlier positions come first, so that the search is alike from each of them.
                stage, promise = 0, inf
            self._frontier.add(stage, promise, _Node(child, trail, stage, wait, closed, worth))
        return None

    def _up_to_new_card(
        self, state: State, line: Sequence[Move], end: State
    ) -> tuple[Sequence[Move], State, State]:
        """Return the line up to the move that shows a card, and the positions around that move."""
        for count, move in enumerate(line[:-1], 1):
            after = self._game.play(state, move)
            if disturbs(self._hidden, state, after):
                return line[:count], state, after
            state = after
        return line, state, end
