"""TriPeaks, as a Card Table plugin."""

from cardtable.api import Game, hookimpl
from cardtable_tripeaks.game import TriPeaks

__all__ = ["TriPeaks"]


@hookimpl
def cardtable_games() -> list[type[Game]]:
    return [TriPeaks]
