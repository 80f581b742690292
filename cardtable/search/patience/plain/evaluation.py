"""The value that steers the plain search: the game's own, or a guess if it has only rules."""

from collections.abc import Callable

from cardtable.api import Game, State
from cardtable.api.traits import rates_positions

Guide = Callable[[State, int], float]


def guide_for(game: Game) -> Guide:
    if rates_positions(type(game)):
        return game.value
    return lambda state, seat: game.score(state) + _tidiness(state)


def _tidiness(state: State) -> float:
    """Reward turning cards up and emptying piles, which is how nearly every patience is won."""
    tidiness = 0.0
    for name, cards in state.piles.items():
        kind = state.role(name).kind
        if not cards or kind == "waste":
            continue
        if kind == "stock":
            tidiness += 0.25 * len(cards)
        elif kind == "foundation":
            tidiness += 0.5 * len(cards)
        else:
            tidiness -= 0.25 * (1 + sum([not card.face_up for card in cards]))
    return tidiness
