"""How the fair hint does on a deal, for a player to measure a win against."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardtable.api import Card, Game
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session


class HintBaseline(NamedTuple):
    won: bool
    score: int
    """With no time bonus."""


def baseline_of(game: Game, cards: Sequence[Card], stop: Callable[[], bool]) -> HintBaseline | None:
    """Followed from the deal to the end with no undo, as `autoplay` does. None if stopped."""
    from cardtable.search.analysis.autoplay import play_out
    from cardtable.search.players import choose

    session = Session(game, cards=cards, players=[Player("hint")])
    play_out(session, lambda game, view, kind: None if stop() else choose(game, view, kind))
    return None if stop() else HintBaseline(session.status == "won", game.score(session.state))
