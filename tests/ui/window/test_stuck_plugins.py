"""A stranger's game that hangs or ends its process in the middle of play."""

from dataclasses import replace

import pytest

from cardtable.isolation.guard import watchdog
from tests.plugins.making import game_code
from tests.ui.window.test_plugin_faults import SECOND_DRAW, alert

HANGS, QUITS = "lambda: __import__('time').sleep(999)", "lambda: __import__('os')._exit(0)"


@pytest.mark.parametrize(
    ("method", "fault", "made"), [("moves", HANGS, 0), ("play", QUITS, 1), ("score", HANGS, 2)]
)
def test_the_player_gets_the_name_the_cause_and_a_way_on_with_the_game_saved(
    launch, install, monkeypatch, method, fault, made
):
    install("tiny", game_code(after=f"{SECOND_DRAW}\non_second_draw({method!r}, {fault})"))
    monkeypatch.setattr(watchdog, "LIMITS", replace(watchdog.LIMITS, rule=0.5))
    me = launch()
    me.start("tiny")
    me.press("D", "D")
    said = alert(me)
    assert all(word in said for word in ("tiny", method, "is saved"))
    me.push("Games")
    assert not me.parts.at_table
    me.leave()
    again = launch()
    again.parts.open_last()
    assert again.played == ["stock-waste"] * made
