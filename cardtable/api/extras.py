"""What a plugin may bring besides games."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import final

from cardtable.api.cards import Card


@final
@dataclass(frozen=True)
class DeckFile:
    """A deck in one SVG file, with an element for each card, and perhaps `back` and `joker_red`."""

    id: str
    title: str
    file: Path
    _: KW_ONLY
    naming: str = "{suit}_{rank}"
    """A card's element, from `1`…`10`, `jack`, `queen` or `king`, and a suit such as `club`."""


@final
@dataclass(frozen=True)
class Reading:
    """One way to read a text as a deal."""

    cards: Sequence[Card]
    """The game's whole pack, in dealing order."""
    how: str
    """Such as "one column a line", for a player who has to choose between readings."""
    _: KW_ONLY
    sure: bool = False
    """The text is plainly in this format, so the host drops readings that are not sure."""
