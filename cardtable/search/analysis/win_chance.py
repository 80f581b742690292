"""How a patience stands, judged fairly: from a view alone, and the same on every machine.

Among hidden cards a chance is the share of samples that a quick form of the hint goes on to win,
so it is a little below the hint's own. With every card in sight it is the solver's 1 or 0.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardtable.api import Game, Hint, Move, View, tr
from cardtable.search.hints import hint
from cardtable.search.patience.compiled.entry import with_engine
from cardtable.search.patience.plain.evaluation import guide_for
from cardtable.search.patience.plan import Aim, Plan
from cardtable.search.patience.reasons.explain import explain
from cardtable.search.patience.unseen import disturbs, hidden_in, with_stand_ins

if TYPE_CHECKING:
    from cardtable.search.patience.compiled.engine import GameEngine

WORK = 200_000
"""Positions made, at about a million a second."""


@dataclass(frozen=True)
class RankedMove:
    move: Move
    reason: str
    chance: float | None
    """Of winning after it, where that could be judged."""


def chance_of_winning(game: Game, view: View, work: int = WORK) -> float | None:
    """None where it cannot be judged, as in a game whose rules are not its blocks'."""
    if not view.moves:
        return float(game.won(view.sample(0)))

    def ask(engine: "GameEngine") -> float | None:
        from cardtable.search.patience.compiled.win_chance import prospects

        position = engine.pack(view.state, view.unseen)
        if position is None or engine.route == "plain":
            return None
        return prospects(engine, position, [()], work)[0].chance

    return with_engine(game, ask)


def ranked_moves(game: Game, view: View, work: int = 2 * WORK) -> list[RankedMove]:
    """The hint's move and then the others, best first. Of mirror images, only one is there."""
    if not view.moves:
        return []
    ranked = with_engine(game, lambda engine: _by_prospects(engine, view, work))
    return _hint_first(hint(game, view), ranked or _by_value(game, view))


def _hint_first(best: Hint, ranked: list[RankedMove]) -> list[RankedMove]:
    if best.move is None:
        return ranked
    chance = next((each.chance for each in ranked if each.move == best.move), None)
    others = [each for each in ranked if each.move != best.move]
    return [RankedMove(best.move, best.reason, chance), *others]


def _by_prospects(engine: "GameEngine", view: View, work: int) -> list[RankedMove] | None:
    from cardtable.search.patience.compiled.win_chance import every_move, prospects

    position = engine.pack(view.state, view.unseen)
    if position is None or engine.route == "plain":
        return None
    lines = [[move] for move in every_move(engine, position)]
    found = prospects(engine, position, lines, work) if lines else []
    found.sort(key=lambda each: (0.01 if each.chance is None else each.chance, each.value))
    start = with_stand_ins(view.state, view.unseen)
    hidden, ranked = hidden_in(view.state, start), {}
    for chance, _, line, _ in reversed(found):
        moves = tuple(move for move, _ in engine.moves_of(start, line))
        if moves[0] in view.moves and moves[0] not in ranked:
            states = tuple(engine.checked(start, moves))
            shows = [n for n in range(1, len(states)) if disturbs(hidden, states[n - 1], states[n])]
            aim = Aim.WIN if not shows and engine.game.won(states[-1]) else Aim.ALTERNATIVE
            plan = Plan(moves[: len(states) - 1], states, aim, min([len(states) - 1, *shows]))
            ranked[moves[0]] = RankedMove(moves[0], explain(engine.game, plan, hidden), chance)
    return list(ranked.values())


def _by_value(game: Game, view: View) -> list[RankedMove]:
    state, value = view.sample(0), guide_for(game)

    def worth(move: Move) -> tuple[float, float]:
        return game.rate_move(state, move), value(game.play(state, move), view.seat)

    moves = sorted(view.moves, key=worth, reverse=True)
    return [RankedMove(move, tr("This move is possible too."), None) for move in moves]
