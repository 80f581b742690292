"""Turn the terms' usual costs, and what tuning has added to them, into the features' weights.

A game may have a tuning of its own. Otherwise it gets the host's for its family.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from cardtable.api.patience.spec import Spec
from cardtable.compiled import Ints
from cardtable.search.patience.compiled.evaluation import features as f
from cardtable.search.patience.compiled.evaluation.features import FEATURES, TABLES
from cardtable.search.patience.compiled.machine.layout import (
    BUILDING,
    CARD,
    CLEARING,
    SORTING,
    Machine,
)

FAMILIES = Path(__file__).parent / "tuned"
STEP = 100
Tuning = Mapping[str, int]
"""How far each term's cost has moved, in hundredths of its `doubt`."""


class Term(NamedTuple):
    """Something about a position that has a cost, counted in cards."""

    name: str
    cost: float
    doubt: float
    """How far the cost may well be wrong. Tuning moves it in steps of this size."""
    table: int
    amount: Callable[..., float] = lambda *_: 1
    """Gives how much of the term each entry of the table has."""
    when: Literal["always", "early"] = "always"
    """An early term fades as the cards to come run out."""


class Terms:
    """A game's terms. Its sums are whole numbers, so that every computer gets the same weights."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.names = [term.name for term in terms if term.doubt]
        shapes = dict(TABLES.values())
        self._usual = np.zeros((2, FEATURES), np.int64)
        slopes = np.zeros((len(self.names), 2, FEATURES), np.int64)
        for term in terms:
            amounts = np.array([term.amount(*at) for at in np.ndindex(shapes[term.table])], float)
            part = np.s_[: 1 if term.when == "early" else 2, term.table : term.table + len(amounts)]
            self._usual[part] -= np.rint(amounts * (term.cost * CARD * STEP**2)).astype(np.int64)
            if term.doubt:
                slope = slopes[self.names.index(term.name)]
                slope[part] = -np.rint(amounts * (term.doubt * CARD * STEP))
        self._slopes = slopes.reshape(-1, 2 * FEATURES).astype(float)  # Exact, and quicker.

    def weights(self, tuning: Tuning) -> Ints:
        """Return the weights for a tuning, in the form that `Machine.weights` holds."""
        steps = np.array([tuning.get(name, 0) for name in self.names], float)
        moved = (steps @ self._slopes).astype(np.int64).reshape(2, FEATURES)
        early, late = (self._usual + moved + STEP**2 // 2) // STEP**2
        return np.asarray((early << 32) + late)


@cache
def progress_weights() -> Ints:
    costs = ((f.HOME, -1), (f.IN_ORDER, -1), (f.TO_CLEAR, 1), (f.LINE_PILE, 1))
    return Terms([Term("", cost, 0, table) for table, cost in costs]).weights({})


def hides_cards(spec: Spec) -> bool:
    return not all(drop.face_up for drop in spec.drops)


def family_of(spec: Spec, m: Machine) -> str:
    """Return the name of the family of games that are played like this one, or ""."""
    columns = spec.of_kind("column")
    build = columns[0].build if columns else None
    if m.style == SORTING:
        if not (m.deals_rows and build):
            return ""
        if build.suit != "any":
            return "loose-suits"
        return "suits" if max(m.array(m.copies)) > 1 else "few-suits"
    if m.style == CLEARING:
        if not m.draws:
            return "beaten" if any(group.fit == "beaten" for group in spec.groups) else ""
        return "pairs" if m.pairs else "chains" if spec.of_kind("slot") else "open-chains"
    if m.style != BUILDING or not build:
        return ""
    if not m.draws:
        return ("gathered" if m.gathers else "dealt-rows" * m.deals_rows) * hides_cards(spec)
    if m.cycles:
        return "round-reserve" if spec.of_kind("reserve") else "round-stock" * (m.full_span > 1)
    if m.heaped_homes:
        return "heaps"
    if build.suit != "same" or m.turns_over or spec.base:
        return ""
    return "refilled" if any(group.refill for group in columns) else "one-pass"
