"""Find the best line that the seen cards allow, in a fixed amount of work."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf, isclose
from typing import NamedTuple

from cardtable.api import Game, Move, Patience, State
from cardtable.api.traits import keeps_score, own_methods
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.frontier import Frontier, Trail, Worth, moves_of
from cardtable.search.patience.plain.work import Work
from cardtable.search.patience.plan import Aim
from cardtable.search.patience.unseen import Hidden, disturbs, draws_unseen, shuffles
from cardtable.search.search_choice import shuffling_move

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


class _Choice(NamedTuple):
    merit: float
    end: State
    trail: Trail
    aim: Aim | None


class Lookahead:
    """One search from the last of `positions`, for a win, a new card or a better position.

    The usual search keeps off the earlier positions. A thorough one may go back through them, and
    tries moves that the game's `branches` leave out. Of two lines that are as good, each takes the
    one that scores more.
    """

    def __init__(
        self, game: Game, positions: Sequence[State], hidden: Hidden, thorough: bool
    ) -> None:
        self._game, self._hidden, self._thorough = game, hidden, thorough
        self._value = guide_for(game)
        self._start = start = positions[-1]
        self._positions = len(positions)
        # The blocks' own score follows from the piles, so all wins score alike by it.
        base = Patience if isinstance(game, Patience) else Game
        self._wins_differ = bool(own_methods(type(game), base, "score"))
        self._visited = {game.key(state) for state in positions}
        earlier = {game.key(start)} if thorough else self._visited
        self._seen: dict[Hashable, tuple[int, State]] = dict.fromkeys(earlier, (0, start))
        worth = Worth(self._value(start, 1))
        self._value_to_beat = worth.value + 1e-6
        self._score_to_beat = max(map(game.score, positions))
        self._frontier: Frontier[_Node] = Frontier()
        self._frontier.add(0, 0, _Node(start, None, 0, 0, frozenset(), worth))
        self._best = _Choice(-inf, start, None, None)
        self._saw_new_card = False
        self._scoring: Trail = None

    def run(self, work: Work, reserve: float = 0) -> LookaheadResult:
        """Search until the work is spent. If it finds no line, it leaves `reserve` of the work."""
        work.spend(positions=self._positions / 2)
        while self._frontier and work.left > (0 if self._best.trail else reserve):
            node = self._frontier.pop()
            self._note_score(node)
            shuffle = shuffling_move(self._game, node.state)
            work.spend(lists=1 + bool(shuffle))
            for line, child in self._branches(node, work):
                if not (shuffle and shuffle in line) and not shuffles(node.state, child):
                    self._consider(node, line, child)
            if self._best.aim is Aim.WIN and not self._wins_differ:
                break
        return self._verdict(complete=not self._frontier)

    def _verdict(self, complete: bool) -> LookaheadResult:
        *_, trail, aim = self._best
        if aim is Aim.WIN:
            return LookaheadResult(moves_of(trail), aim)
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

    def _branches(self, node: _Node, work: Work) -> Iterable[tuple[Sequence[Move], State]]:
        game, state = self._game, node.state

        def paid(
            made: Iterable[tuple[Sequence[Move], State]],
        ) -> list[tuple[Sequence[Move], State]]:
            branches = list(made)
            work.spend(positions=sum(1 + (len(line) - 1) / 4 for line, _ in branches))
            return branches

        branches = paid(game.branches(state))
        if node.closed:
            usable = [b for b in branches if self._avoids_stand_ins(node, b[0])]
            if usable or len(branches) != 1:
                return usable
            # The game insisted on a move that only the stand-in allows.
            work.spend(lists=1)
            return [
                b for b in paid(Game.branches(game, state)) if self._avoids_stand_ins(node, b[0])
            ]
        if self._thorough and not (branches and node.trail):
            work.spend(lists=1)
            branches += paid(Game.branches(game, state))
        elif node.trail is None:
            # Which draws the game finds worth making may depend on the stand-ins.
            draws = (move for move in game.moves(state) if draws_unseen(self._hidden, state, move))
            branches += [((move,), game.play(state, move)) for move in draws]
        return branches

    def _avoids_stand_ins(self, node: _Node, line: Sequence[Move]) -> bool:
        closed = node.closed
        return not any(move.source in closed or move.target in closed for move in line)

    def _consider(self, node: _Node, line: Sequence[Move], child: State) -> None:
        """Value a position, keep the way there if it is the best so far, and queue it."""
        closed, drew = node.closed, False
        if self._hidden and disturbs(self._hidden, node.state, child):
            line, before, child = self._up_to_new_card(node.state, line, child)
            drew = draws_unseen(self._hidden, before, line[-1])
            if drew and closed:
                return
            changed = [name for name, cards in child.piles.items() if cards != before[name]]
            closed = closed.union(changed).difference([] if drew else [line[-1].target])
        key, trail, depth = self._game.key(child), (node.trail, line), node.depth + 1
        if not closed and self._game.won(child):
            self._offer(_Choice(inf, child, trail, Aim.WIN))
            return
        if not drew:
            if (rival := self._seen.get(key)) and not (
                depth <= rival[0]
                and child.data != rival[1].data
                and self._outscores(child, rival[1])
            ):
                return
            self._seen[key] = depth, child
        wait = node.wait if node.closed else depth
        value = self._value(child, 1)
        merit = value - COST_OF_WAITING * wait - COST_OF_A_STEP * depth
        if closed:
            self._saw_new_card = True
            self._offer(_Choice(merit, child, trail, Aim.NEW_CARD))
        elif value > self._value_to_beat and key not in self._visited:
            self._offer(_Choice(merit, child, trail, Aim.IMPROVEMENT))
        if not drew:
            worth = node.worth.then(value)
            stage, promise = depth, merit - worth.idling
            if self._thorough and key in self._visited:
                # Earlier positions come first, so that the search is alike from each of them.
                stage, promise = 0, inf
            self._frontier.add(stage, promise, _Node(child, trail, stage, wait, closed, worth))

    def _offer(self, choice: _Choice) -> None:
        best = self._best
        if best.aim is Aim.WIN and choice.aim is not Aim.WIN:
            return
        if choice.aim is Aim.WIN and best.aim is not Aim.WIN:
            self._best = choice
        elif isclose(choice.merit, best.merit, abs_tol=1e-9):
            self._best = choice if self._outscores(choice.end, best.end) else best
        elif choice.merit > best.merit:
            self._best = choice

    def _outscores(self, state: State, other: State) -> bool:
        return self._game.score(state) > self._game.score(other)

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
