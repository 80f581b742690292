"""A random walk plays carelessly, to get from a position that can be won to one that cannot."""

import random
from collections.abc import Sequence

from cardtable.kit.proofs.searches import Node, Searcher

_LENGTHS = (3, 8, 20, 60)
_MOVES_WEIGHED = 4
_PAIRS_TRIED = 6


def random_walk(searcher: Searcher, node: Node, chance: random.Random) -> list[Node]:
    walk, visited = [node], {node.state}
    style = chance.choice(("random", "habit", "cornered", "cornered"))
    for _ in range(chance.choice(_LENGTHS)):
        moves = list(searcher.legal_moves(walk[-1]))
        chance.shuffle(moves)
        if style == "habit" and len(walk) > 1 and chance.random() < 0.9:
            # To keep to the same piles uses up what is scarce, such as redeals.
            last = {walk[-1].line[0].source, walk[-1].line[0].target}
            moves.sort(key=lambda move: -len({move.source, move.target} & last))
        steps: list[Node] = []
        for move in moves:
            step = searcher.play(walk[-1], move)
            if step.state not in visited and not searcher.game.won(step.state):
                steps.append(step)
                if style != "cornered" or len(steps) == _MOVES_WEIGHED:
                    break
        if not steps:
            break
        walk.append(min(steps, key=lambda step: len(searcher.legal_moves(step))))
        visited.add(walk[-1].state)
    return walk


def unlike_pair(searcher: Searcher, chance: random.Random) -> tuple[Node, Node] | None:
    """Find two positions with one key whose moves lead to different keys. No symmetry does that."""
    key, pairs = searcher.game.key, searcher.merged
    for pair in chance.sample(pairs, min(len(pairs), _PAIRS_TRIED)):
        ours, theirs = (
            {key(searcher.play(node, move).state) for move in searcher.legal_moves(node)}
            for node in pair
        )
        if ours != theirs:
            return pair
    return None


def mirror_walk(searcher: Searcher, twin: Node, walk: Sequence[Node]) -> list[Node]:
    """Replay a walk from another position with the same key, as far as the keys stay equal."""
    key, mirrored = searcher.game.key, [twin]
    for node in walk[1:]:
        if node.line[0] not in searcher.legal_moves(mirrored[-1]):
            break
        step = searcher.play(mirrored[-1], node.line[0])
        if key(step.state) != key(node.state):
            break
        mirrored.append(step)
    return mirrored
