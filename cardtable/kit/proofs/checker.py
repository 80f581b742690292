"""The checker compares what a game's short cuts claim about a deal with wins that were played.

A search that runs out of positions claims that all their keys are lost. A key that is claimed
lost and is on a winning line is a false proof, whichever of the two was found first.
"""

import random
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from itertools import accumulate, islice
from typing import Literal

from cardtable.api import Game, Move, State
from cardtable.kit.proofs.endgame import Endgame
from cardtable.kit.proofs.own_solver import SolverCheck
from cardtable.kit.proofs.random_walks import mirror_walk, random_walk, unlike_pair
from cardtable.kit.proofs.searches import Node, Searcher, SearchResult
from cardtable.kit.trial import Breach, how_it_wins

Verdict = Literal["won", "lost", "unknown"]
_PROBE = 500
_CHALLENGE = 700
_ENDGAME = 1_200
_STEPS_BEFORE_THE_EDGE = 4


class ProofChecker:
    def __init__(self, searcher: Searcher, solver: SolverCheck, chance: random.Random) -> None:
        self._searcher, self._game = searcher, searcher.game
        self._solver, self._chance = solver, chance
        self._wins: dict[State, tuple[int, Move | None, State]] = {}
        """Each position on a winning line maps to its distance, next move and next position."""
        self._winnable: list[Node] = []
        self._horizon = 30.0
        self._endgames_pay = True
        searcher.merged.clear()
        self._won_keys: dict[Hashable, tuple[int, Node]] = {}
        self._lost_keys: dict[Hashable, SearchResult] = {}

    def take_in(self, opening: Node, win: Sequence[Move]) -> None:
        self._learn(opening, reduce(self._searcher.play, win, opening))

    def find_win(self, opening: Node, most: int) -> list[Move] | None:
        verdict = self._probe(opening, most)
        if verdict == "lost" and (end := self._searcher.by_base_class(opening, most).found):
            self._learn(opening, end)
        elif verdict != "won":
            self._challenge(opening, verdict)
        return self._line_from(opening.state) if opening.state in self._wins else None

    def test_along(self, opening: Node) -> None:
        """From each position of the line that was found, the search must find a way on."""
        self._solver.must_not_deny(opening, self._line_from(opening.state), patient=True)
        for node in self._winnable.copy():
            if self._searcher.work > 0 and not self._game.won(node.state):
                self._step(node, _PROBE // 4)

    def test_beside(self) -> bool:
        """Walk at random from a winning line, and return whether a move threw the win away.

        Just before that move few lines win, so that is where a search misses the only one.
        """
        chance = self._chance
        distances = {node: self._wins[node.state][0] for node in self._winnable}
        self._horizon = min(self._horizon, max(distances.values()))
        wanted = self._horizon * chance.uniform(0.3, 1)
        start = min(distances, key=lambda node: abs(distances[node] - wanted) + 3 * chance.random())
        walk = random_walk(self._searcher, start, chance)
        last_won, verdict = self._find_edge(walk)
        edge = walk[last_won]
        self._learn(start, edge)
        for node in walk[1 : last_won + 1][-_STEPS_BEFORE_THE_EDGE:]:
            self._step(node, _PROBE // 2)
        if verdict == "lost" and self._endgames_pay:
            self._test_endgame(edge)
        self._solver.must_not_deny(edge, self._line_from(edge.state))
        self._test_safe_move(edge)
        twins = [node for node in walk[1:] if self._game.key(node.state) in self._won_keys]
        for twin in chance.sample(twins, min(1, len(twins))):
            self._probe(twin, _PROBE)
        # Far from the end a search decides nothing, and close to it nothing is at stake.
        self._horizon *= {"won": 1.3, "lost": 1.03, "unknown": 0.7}[verdict]
        return verdict != "won"

    def test_merged(self) -> None:
        """Play two positions with one key alike, to see whether one is lost before the other."""
        if pair := unlike_pair(self._searcher, self._chance):
            walk = random_walk(self._searcher, pair[0], self._chance)
            mirrored = mirror_walk(self._searcher, pair[1], walk)
            last_won, verdict = self._find_edge(walk[: len(mirrored)], known=-1)
            if verdict == "lost":
                for twin in mirrored[max(0, last_won) : last_won + 2]:
                    self._challenge(twin, self._probe(twin, _PROBE))

    def _test_endgame(self, edge: Node) -> None:
        line = list(accumulate(self._line_from(edge.state), self._searcher.play, initial=edge))
        endgame = Endgame(self._searcher, line, _ENDGAME)
        # Where cards can go to and fro, no small endgame has a loss in it.
        self._endgames_pay = endgame.has_losses
        for winnable, other in islice(endgame.suspects(), 3):
            self._learn(winnable, endgame.win_from(winnable))
            self._step(other, _ENDGAME)

    def _find_edge(self, walk: Sequence[Node], known: int = 0) -> tuple[int, Verdict]:
        """Return the last place in a walk that can be won, and the verdict on the next one."""
        low, high, middle = known, len(walk), len(walk) - 1
        verdict: Verdict = "won"
        while high - low > 1 and verdict != "unknown":
            if (found := self._probe(walk[middle], _PROBE)) == "won":
                low = middle
            else:
                high, verdict = middle, found
            middle = (low + high) // 2
        if high < len(walk):
            self._challenge(walk[high], verdict)
        return low, verdict

    def _probe(self, start: Node, most: int) -> Verdict:
        """Search for a win with the game's short cuts, by way of keys that are known to win."""
        node = start
        while node.state not in self._wins and not self._game.won(node.state):
            outcome = self._step(node, most)
            if not outcome.found:
                return "lost" if outcome.exhausted else "unknown"
            node = outcome.found
        self._learn(start, node)
        return "won"

    def _step(self, start: Node, most: int) -> SearchResult:
        """Search for a position that is nearer to a win, by its key."""
        known, won, far = self._won_keys, self._game.won, (float("inf"),)
        distance = known.get(self._game.key(start.state), far)[0]
        outcome = self._searcher.by_short_cuts(
            start,
            most,
            lambda state, key: known.get(key, far)[0] < distance or won(state),
            lost=self._lost_keys,
        )
        if outcome.exhausted:
            self._lost_keys |= dict.fromkeys(outcome.met, outcome)
            self._compare(outcome.met)
        return outcome

    def _challenge(self, node: Node, verdict: Verdict) -> None:
        """Look for a win where the short cuts or the game's solver say that there is none."""
        if self._solver.denies(node) or verdict == "lost":
            wins, won = self._wins, self._game.won
            outcome = self._searcher.by_every_move(node, _CHALLENGE, lambda s: s in wins or won(s))
            if outcome.found:
                self._learn(node, outcome.found)
                self._solver.must_not_deny(node, self._line_from(node.state))

    def _test_safe_move(self, node: Node) -> None:
        move = self._game.safe_move(node.state)
        if move and move in self._searcher.legal_moves(node):
            after = self._searcher.play(node, move)
            if self._probe(after, _PROBE) == "lost":
                self._challenge(after, "lost")
                raise Breach(
                    f"after the safe move {move}, which the window plays by itself, a search finds "
                    f"the game lost. Without it, {self._how_it_wins(node)}.",
                    "search",
                    node.moves(),
                )

    def _learn(self, start: Node, end: Node) -> None:
        """Record a win. It is replayed move by move, since `branches` may be wrong."""
        path = [start]
        for move in end.moves(start):
            if move not in self._searcher.legal_moves(path[-1]):
                raise Breach(
                    f"branches() gives the illegal move {move}.", "search", path[-1].moves()
                )
            path.append(self._searcher.play(path[-1], move))
        if path[-1].state != end.state:
            message = "a line from branches() does not lead where it says."
            raise Breach(message, "search", start.moves())
        keys, after = [], None
        for node in reversed(path):
            if node.state not in self._wins:
                self._wins[node.state] = (
                    (self._wins[after.state][0] + 1, after.line[0], after.state)
                    if after
                    else (0, None, node.state)
                )
                self._winnable.append(node)
                distance, key = self._wins[node.state][0], self._game.key(node.state)
                if distance < self._won_keys.get(key, (distance + 1,))[0]:
                    self._won_keys[key] = (distance, node)
                keys.append(key)
            after = node
        self._compare(keys)

    def _compare(self, keys: Iterable[Hashable]) -> None:
        clashes = [key for key in keys if key in self._won_keys and key in self._lost_keys]
        if clashes:
            key = min(clashes, key=lambda key: self._won_keys[key][0])
            raise self._false_proof(self._won_keys[key][1], self._lost_keys[key])

    def _false_proof(self, winnable: Node, outcome: SearchResult) -> Breach:
        game, how = self._game, self._how_it_wins(winnable)
        twin = outcome.met[game.key(winnable.state)]
        self._searcher.work += 20 * _PROBE
        alone = self._searcher.by_short_cuts(
            winnable, 20 * _PROBE, lambda state, _: game.won(state), key=lambda state: state
        )
        step = self._wins[winnable.state][1]
        if alone.exhausted or type(game).key is Game.key:
            cause = f"branches() leaves out every line that wins, {step} among them."
        elif alone.found or twin.state != winnable.state:
            cause = "positions with one key() are not won or lost alike by it."
            if twin.state != winnable.state:
                cause += f" It has the key of one that differs in {_differences(winnable, twin)}."
        else:
            cause = f"branches() leaves out {step}, or key() joins positions that are not alike."
        return Breach(
            f'a search "proves" this position unwinnable, but {how}: {cause}',
            "search",
            winnable.moves(),
        )

    def _line_from(self, state: State) -> list[Move]:
        line = []
        while move := self._wins[state][1]:
            line.append(move)
            state = self._wins[state][2]
        return line

    def _how_it_wins(self, node: Node) -> str:
        return how_it_wins(self._line_from(node.state))


def _differences(one: Node, other: Node) -> str:
    ours, theirs = ({**node.state.data, **node.state.piles} for node in (one, other))
    return ", ".join(name for name in ours if ours[name] != theirs.get(name)) or "its data"
