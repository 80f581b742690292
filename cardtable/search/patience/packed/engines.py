"""The compiled search for a game, where its rules allow one."""

from collections.abc import Iterable
from functools import lru_cache

from cardtable.api import Game, Move, Patience, State
from cardtable.api.patience.spec import REDEALS
from cardtable.engine.traits import BlocksAlone, route
from cardtable.search.patience.identity import Rules
from cardtable.search.patience.packed import playouts
from cardtable.search.patience.packed.engine import Engine
from cardtable.search.patience.packed.rule_tables import fits_machine


class GameEngine(Engine):
    """It proves things only where the blocks make all the rules. Elsewhere it finds lines."""

    def __init__(self, game: Patience, opening: State) -> None:
        super().__init__(game, opening)
        self.run(playouts.KEY)  # This fails at once if there is no compiled code.
        self.game, self.blocks_alone = game, BlocksAlone(game)
        self.route = route(game).search

    def checked(self, state: State, moves: Iterable[Move]) -> list[State]:
        """The positions on a line, for as long as the game's own rules allow it."""
        states = [state]
        for move in moves:
            if move not in self.game.legal_moves(state):
                break
            states.append(state := self.game.play(state, move))
        return states


def engine_for(game: Game) -> GameEngine | None:
    return _engine_for(Rules(game))


@lru_cache(maxsize=2)
def _engine_for(rules: Rules) -> GameEngine | None:
    game = rules.game
    if not isinstance(game, Patience) or game.seats() > 1 or game._board.own:
        return None
    opening = game.deal(game.shuffle(1))
    board, data = game._board, opening.data
    is_whole = set(opening.piles) >= set(board.group_of) and (
        isinstance(data.get(REDEALS, 0), int) and (not board.spec.base or "base" in data)
    )
    return GameEngine(game, opening) if is_whole and fits_machine(board, opening) else None
