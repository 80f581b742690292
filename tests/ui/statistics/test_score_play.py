"""The statistics of a patience that is played for its score speak of no wins or losses."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from cardtable.storage.saves.store import Store
from cardtable.storage.statistics.scope import Scope
from cardtable.ui.statistics.dialog import StatisticsDialog
from tests.search.squares import FullSquares, PokerSquares
from tests.storage.games import begin


@pytest.mark.parametrize("game", [PokerSquares, FullSquares])
def test_a_full_grid_is_finished_with_its_score(qtbot, game):
    info = SimpleNamespace(id=game.id, title=game.title, tr=str)
    catalog = SimpleNamespace(load=lambda name: game, games=lambda: [info])
    with closing(Store(pytest.fail)) as store:
        session = begin(store, " ".join(f"waste-s{cell}" for cell in range(1, 26)), game=game)
        dialog = StatisticsDialog(store, catalog, game.id)
        qtbot.addWidget(dialog)
        assert dialog.overview.tiles.accessibleName() == f"Played: 1; Best score: {session.score}"
        model = dialog.history.model
        model.show_scope(Scope(game.id))
        assert model.index(0, 2).data() == "Finished"
