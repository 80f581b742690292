"""Kolmonen, as a Card Table plugin."""

from cardtable.api import Game, hookimpl
from cardtable_kolmonen.game import Kolmonen

__all__ = ["Kolmonen"]


@hookimpl
def cardtable_games() -> list[type[Game]]:
    return [Kolmonen]
