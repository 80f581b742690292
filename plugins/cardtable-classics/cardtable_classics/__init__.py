"""Twelve classic patiences, as a Card Table plugin."""

from cardtable.api import Game, hookimpl
from cardtable_classics.black_hole import BlackHole
from cardtable_classics.freecell import FreeCell
from cardtable_classics.golf import Golf
from cardtable_classics.klondike import Klondike
from cardtable_classics.pyramid import Pyramid
from cardtable_classics.spider import Spider
from cardtable_classics.thieves import (
    FortyThieves,
    Josephine,
    Limited,
    SixtyThieves,
    Squadron,
    ThievesOfEgypt,
)


@hookimpl
def cardtable_games() -> list[type[Game]]:
    return [
        Klondike,
        FreeCell,
        Spider,
        Golf,
        Pyramid,
        BlackHole,
        FortyThieves,
        Limited,
        Josephine,
        Squadron,
        SixtyThieves,
        ThievesOfEgypt,
    ]
