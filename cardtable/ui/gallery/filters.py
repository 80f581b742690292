"""The gallery's search field, and its choices of family, length and difficulty."""

from collections.abc import Callable, Mapping, Sequence
from math import inf

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QWidget

from cardtable.api import tr
from cardtable.ui.gallery.tiles import Tile, difficulty_names

Test = Callable[[Tile], bool]

_SHORT, _LONG = 5, 15  # minutes


class _Filter(QComboBox):
    """A drop-down filter whose first choice lets every tile through."""

    def __init__(self, name: str, everything: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(24)
        self.setMaximumWidth(220)
        self._everything = everything
        self._tests: Mapping[str, Test] = {}

    def offer(self, tests: Mapping[str, Test]) -> None:
        chosen, self._tests = self.currentText(), tests
        self.clear()
        self.addItems([self._everything, *tests])
        self.setCurrentIndex(max(0, self.findText(chosen)))

    def passes(self, tile: Tile) -> bool:
        return self.currentIndex() == 0 or self._tests[self.currentText()](tile)


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.search.setMaxLength(100)
        self.family = _Filter(tr("Family"), tr("All games"))
        self.length = _Filter(tr("Length"), tr("Any length"))
        self.length.offer(
            {
                tr("Up to {minutes} min", minutes=_SHORT): _lasts(1, _SHORT),
                tr("{least} to {most} min", least=_SHORT + 1, most=_LONG - 1): (
                    _lasts(_SHORT + 1, _LONG - 1)
                ),
                tr("{minutes} min or more", minutes=_LONG): _lasts(_LONG, inf),
            }
        )
        self.difficulty = _Filter(tr("Difficulty"), tr("Any difficulty"))
        self.difficulty.offer({name: _is_graded(key) for key, name in difficulty_names().items()})
        self._filters = (self.family, self.length, self.difficulty)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.search, 1)
        self.search.textChanged.connect(self.changed)
        for box in self._filters:
            row.addWidget(box)
            box.activated.connect(self.changed)

    @property
    def are_set(self) -> bool:
        return bool(self.search.text()) or any(box.currentIndex() for box in self._filters)

    def clear(self) -> None:
        """Reset every filter without emitting `changed`."""
        self.blockSignals(True)
        self.search.clear()
        self.blockSignals(False)
        for box in self._filters:
            box.setCurrentIndex(0)

    def offer_families(self, tiles: Sequence[Tile]) -> None:
        groups: dict[str, Test] = {
            tr("Recent games"): lambda tile: tile.is_recent,
            tr("Favourites"): lambda tile: tile.is_favourite,
            tr("Patiences"): lambda tile: bool(tile.game and not tile.players),
            tr("Several players"): lambda tile: bool(tile.players),
        }
        families = sorted({tile.family for tile in tiles if tile.family} - groups.keys())
        self.family.offer(groups | {family: _is_of(family) for family in families})
        self.family.insertSeparator(1 + len(groups))

    def apply(self, tiles: Sequence[Tile]) -> list[Tile]:
        """Return the tiles that pass the filters, the best matches first."""
        passed = [tile for tile in tiles if all(box.passes(tile) for box in self._filters)]
        found = filter(None, (tile.found_by(self.search.text()) for tile in passed))
        return [tile for _, tile in sorted(found, key=lambda match: match[0])]


def _is_of(family: str) -> Test:
    return lambda tile: tile.family == family


def _lasts(least: float, most: float) -> Test:
    return lambda tile: bool(tile.game and least <= tile.game.minutes <= most)


def _is_graded(difficulty: str) -> Test:
    return lambda tile: bool(tile.game and tile.game.difficulty == difficulty)
