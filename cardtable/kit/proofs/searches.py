"""The kit has two searches, bounded by work: one trusts a game's short cuts, and one does not."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count

from cardtable.api import Game, Move, Patience, State
from cardtable.api.state import with_roles_of
from cardtable.kit.trial import Breach, explain
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plain.frontier import Frontier, Worth

_FAMILIAR_ONE_IN = 3
_PAIRS_KEPT = 300


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A node is a position with the moves that led to it."""

    state: State
    parent: Node | None = None
    line: Sequence[Move] = ()

    def moves(self, since: Node | None = None) -> list[Move]:
        backwards: list[Move] = []
        node: Node | None = self
        while node and node is not since:
            backwards += reversed(node.line)
            node = node.parent
        return backwards[::-1]


@dataclass
class SearchResult:
    found: Node | None = None
    exhausted: bool = False
    """The search ran out of positions, which the app would call a proof of loss."""
    met: dict[Hashable, Node] = field(default_factory=dict)
    """Each key maps to the first position that was met with it."""


class Searcher:
    def __init__(self, game: Game, work: int) -> None:
        self.game = game
        self.work = work
        """This many more positions may be looked at."""
        self.merged: deque[tuple[Node, Node]] = deque(maxlen=_PAIRS_KEPT)
        """These are the latest pairs of different positions that had one key."""
        self.by_stock = False
        """If true, a search shares its work among the sizes of the stock, not the depths."""
        self._value = guide_for(game)
        self._joins_moves = False
        self._dead: set[State] = set()
        """Every move from these positions has been tried, and none wins."""

    def legal_moves(self, node: Node) -> tuple[Move, ...]:
        try:
            return self.game.legal_moves(node.state)
        except Exception as error:
            raise Breach(explain(error), "play", node.moves()) from None

    def play(self, node: Node, move: Move) -> Node:
        self.work -= 1
        try:
            return Node(with_roles_of(self.game.play(node.state, move), node.state), node, (move,))
        except Exception as error:
            message = f"after this record, the move {move} fails: {explain(error)}"
            raise Breach(message, "play", node.moves()) from None

    def by_short_cuts(
        self,
        start: Node,
        most: int,
        is_goal: Callable[[State, Hashable], bool],
        key: Callable[[State], Hashable] | None = None,
        lost: Container[Hashable] = (),
        maker: type[Game] | None = None,
    ) -> SearchResult:
        """Follow `branches` and skip each position whose key has been met, as the solver does.

        The branches are the game's own, or those of `maker`, one of its bases.
        """
        key, floor = key or self.game.key, max(0, self.work - most)
        outcome = SearchResult(met={key(start.state): start})
        frontier: Frontier[tuple[Node, int, Worth]] = Frontier()
        frontier.add(0, 0, (start, 0, Worth(self._value(start.state, 1))))
        while frontier:
            if self.work <= floor:
                return outcome
            node, depth, before = frontier.pop()
            for child in self.branches(node, maker):
                if first := outcome.met.get(child_key := key(child.state)):
                    if first.state != child.state and not maker:
                        self.merged.append((first, child))
                    continue
                if child_key in lost:
                    continue
                if is_goal(child.state, child_key):
                    outcome.found = child
                    return outcome
                outcome.met[child_key] = child
                worth = before.then(self._value(child.state, 1))
                stage = -_in_stock(child.state) if self.by_stock else depth + 1
                frontier.add(stage, worth.value - worth.idling, (child, depth + 1, worth))
        outcome.exhausted = True
        return outcome

    def by_base_class(self, start: Node, most: int) -> SearchResult:
        """Look for a win as if the game had no short cuts of its own."""
        game, usual = self.game, usual_base(self.game)
        key = partial(usual.key, game)
        return self.by_short_cuts(start, most, lambda state, _: game.won(state), key, maker=usual)

    def by_every_move(
        self, start: Node, most: int, is_goal: Callable[[State], bool]
    ) -> SearchResult:
        """Try every legal move in every position. One whose key has been met is only put off.

        Each new best value earns more work, since it shows that there was a way on after all.
        """
        floor, best = self.work - most, self._value(start.state, 1)
        least = max(0, self.work - 4 * most)
        seen, keys, arrivals = {start.state}, {self.game.key(start.state)}, count()
        fresh: list[tuple[float, int, Node, Worth]] = [(0, 0, start, Worth(best))]
        familiar: list[tuple[float, int, Node, Worth]] = []
        for turn in count(1):
            if not (fresh or familiar) or self.work <= max(floor, least):
                break
            takes_fresh = fresh and (turn % _FAMILIAR_ONE_IN or not familiar)
            *_, node, before = heappop(fresh if takes_fresh else familiar)
            for child in self._every_child(node):
                if child.state in seen or child.state in self._dead:
                    continue
                if is_goal(child.state):
                    return SearchResult(child)
                seen.add(child.state)
                worth = before.then(self._value(child.state, 1))
                if is_best := worth.value > best:
                    floor, best = self.work - most, worth.value
                entry = (worth.idling - worth.value, -next(arrivals) - 1, child, worth)
                if (key := self.game.key(child.state)) in keys and not is_best:
                    heappush(familiar, entry)
                else:
                    keys.add(key)
                    heappush(fresh, entry)
        if not (fresh or familiar):
            self._dead |= seen
        return SearchResult(exhausted=not (fresh or familiar))

    def _every_child(self, node: Node) -> Iterator[Node]:
        self.work -= 1
        yield from (self.play(node, move) for move in self.legal_moves(node))
        if self._joins_moves:
            yield from (child for child in self.branches(node) if len(child.line) > 1)

    def branches(self, node: Node, maker: type[Game] | None = None) -> list[Node]:
        try:
            lines = (maker or type(self.game)).branches(self.game, node.state)
            children = [Node(state, node, line) for line, state in lines]
        except Exception as error:
            for move in self.legal_moves(node):
                self.legal_moves(self.play(node, move))
            raise Breach(explain(error), "search", node.moves()) from None
        self.work -= 2 + len(children)
        self._joins_moves = self._joins_moves or any(len(child.line) > 1 for child in children)
        return children


def usual_base(game: Game) -> type[Game]:
    return Patience if isinstance(game, Patience) else Game


def _in_stock(state: State) -> int:
    return sum(
        len(cards) for pile, cards in state.piles.items() if state.role(pile).kind == "stock"
    )
