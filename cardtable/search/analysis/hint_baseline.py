"""Find how the hint does on a deal, so that a player can compare a win with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardtable.api import Card, Game
from cardtable.engine.game.match import Match
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.search.analysis.autoplay import play_out
from cardtable.search.players import choose


class HintBaseline(NamedTuple):
    won: bool
    score: int
    """The score includes no time bonus."""


def baseline_of(
    game: Game, cards: Sequence[Card], stop: Callable[[], bool], match: Match | None = None
) -> HintBaseline | None:
    """Follow the hint from the deal to the end, as `autoplay` does. Return None if stopped."""
    session = Session(game, cards=cards, players=[Player("hint")], match=match)
    play_out(session, lambda game, view, kind: None if stop() else choose(game, view, kind))
    return None if stop() else HintBaseline(session.status == "won", game.score(session.state))
