import pytest

from cardtable.search.patience.compiled import best_line
from cardtable.search.patience.compiled import hints as compiled_hints


@pytest.fixture
def in_a_hurry(monkeypatch):
    """Less work makes a weaker coach, which must be just as honest."""
    usual = best_line.effort_for
    monkeypatch.setattr(best_line, "effort_for", lambda e: usual(e)._replace(work=200, samples=0))
    for name in ("OPEN_WORK", "HARD_WORK", "SCORING_WORK"):
        monkeypatch.setattr(best_line, name, 8000)
    compiled_hints._plan.cache_clear()
    yield
    compiled_hints._plan.cache_clear()
