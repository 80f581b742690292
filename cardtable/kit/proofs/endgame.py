"""A small endgame is played out in every way, with no short cut, to see which positions win."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from cardtable.api import Move, State
from cardtable.kit.proofs.searches import Node, Searcher


class Endgame:
    """Holds the positions around the end of a winning line, as far back as the work allows."""

    def __init__(self, searcher: Searcher, line: Sequence[Node], most: int) -> None:
        self._searcher, self._game = searcher, searcher.game
        self._nodes: dict[State, Node] = {}
        self._parents: dict[State, list[tuple[State, Move]]] = defaultdict(list)
        unopened = self._grow(line, max(0, searcher.work - most))
        self._onward = self._leading_to(filter(self._game.won, self._nodes))
        undecided = self._leading_to(unopened)
        self._lost = {s for s in self._nodes if s not in self._onward and s not in undecided}
        self.has_losses = bool(self._lost)

    def suspects(self) -> Iterator[tuple[Node, Node]]:
        """Pair a winnable position with a lost one of its key, or itself if its branches lose."""
        game, lost = self._game, self._lost
        lost_keys = {game.key(state): node for state, node in self._nodes.items() if state in lost}
        on_the_edge = {parent for state in lost for parent, _ in self._parents[state]}
        for state, move in self._onward.items():
            node = self._nodes[state]
            if twin := lost_keys.get(game.key(state)):
                yield node, twin
            elif move and state in on_the_edge:
                ends = [child.state for child in self._searcher.branches(node)]
                if all(end in lost for end in ends):
                    yield node, node

    def win_from(self, node: Node) -> Node:
        while move := self._onward[node.state]:
            node = self._searcher.play(node, move)
        return node

    def _grow(self, line: Sequence[Node], floor: int) -> list[State]:
        """Expand the positions, and return those for which no work was left."""
        searcher, waiting = self._searcher, deque[Node]()
        for start in reversed(line):
            if self._nodes.setdefault(start.state, start) is start:
                waiting.append(start)
            while waiting and searcher.work > floor:
                node = waiting.popleft()
                for move in searcher.legal_moves(node):
                    child = searcher.play(node, move)
                    self._parents[child.state].append((node.state, move))
                    if self._nodes.setdefault(child.state, child) is child:
                        waiting.append(child)
            if waiting:
                break
        return [node.state for node in waiting]

    def _leading_to(self, goals: Iterable[State]) -> dict[State, Move | None]:
        """Map each position from which a goal can be reached to the first move toward it."""
        onward: dict[State, Move | None] = dict.fromkeys(goals)
        waiting = deque(onward)
        while waiting:
            for parent, move in self._parents[waiting.popleft()]:
                if parent not in onward:
                    onward[parent] = move
                    waiting.append(parent)
        return onward
