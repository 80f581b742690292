"""Players share deal numbers, so nothing here may ever change."""

import zlib

import pytest

from cardtable_corona import Corona
from cardtable_kolmonen import Kolmonen
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.games.positions import text_of

DEALS = [
    (TriPeaks(), 1, "7D 9C 4D 8H 8D 5S", 0x19919A1F),
    (TriPeaks(), 42, "7C 3H KC AS 2S AC", 0x53D18FEF),
    (TriPeaks(), 9007199254740991, "4H 5H 3C 2S 9C 6D", 0x26E2F399),
    (Tower(), 1, "JK 3S TH AC 5S 9S", 0x4C73CD78),
    (Tower({"jokers": 4}), 4294967296, "QH 2D 7H KH 9C JC", 0x081D6244),
    (Corona(), 1, "6H 7H JC 8C KS 7D", 0xCF6ED7B0),
    (Kolmonen(), 7, "4D 5C JH 3S 4H TH", 0x5E159655),
    (Kolmonen({"players": 6}), 7, "9C 7H 6D KH 2D 6H", 0xC227F8F4),
]


@pytest.mark.parametrize(("game", "number", "start", "checksum"), DEALS)
def test_a_number_gives_its_cards(game, number, start, checksum):
    pack = game.shuffle(number)
    assert (text_of(pack[:6]), zlib.crc32(text_of(pack).encode())) == (start, checksum)
