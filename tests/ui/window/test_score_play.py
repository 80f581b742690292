"""A stranger's patience that is played for its score, with figures on the table."""

from pathlib import Path

from tests.search import squares
from tests.ui.window.sitter import stacked

CODE = Path(squares.__file__).read_text() + "\ndef cardtable_games(): return [DeclaredSquares]\n"


def figure_picture(me, name):
    me.settle()
    area = me.view.mapFromScene(me.scene.arrangement.outlines[name]).boundingRect()
    return me.view.grab(area).toImage()


def test_a_row_shows_its_points_and_a_full_grid_is_a_result(install, launch, no_hints):
    install("squares", CODE)
    me = launch()
    moves = [f"waste-s{cell}" for cell in range(1, 26)]
    cards = stacked(me.game("declared-squares"), "2H", "2S", "2D", "9C", "9D")
    me.start("declared-squares", cards=cards, moves=moves[:4])
    before = [figure_picture(me, name) for name in ("row1", "row2")]
    me.drag("waste", "s5")
    after = [figure_picture(me, name) for name in ("row1", "row2")]
    assert before[0] != after[0] and before[1] == after[1]
    me.start("declared-squares", moves=moves[:24])
    me.settle()
    me.drag("waste", "s25")
    assert me.notice()[0] == f"Final score: {me.session.score}"
