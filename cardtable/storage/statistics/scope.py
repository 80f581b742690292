"""Which results a question is about."""

import json
from dataclasses import dataclass
from typing import Any

_OF_PEOPLE = """SELECT number, game, options, ended, day, given_up, seconds, aids, level, daily,
    people.won AS won, people.score AS score
    FROM people CROSS JOIN results USING (number)"""


@dataclass(frozen=True)
class Scope:
    """All games, one game, or one game under one set of options."""

    game: str | None = None
    options: str | None = None
    """As stored, and as `Statistics.option_sets` gives them."""
    person: str | None = None
    """Only their deals, and a win only if it was theirs."""

    def query(self, index: str = "") -> tuple[str, tuple[str, ...]]:
        """What follows FROM, up to and with the condition, and the values for it."""
        if self.person is None:
            table = f"results INDEXED BY {index}" if index else "results"
            return f"{table} WHERE {self.condition}", self.values
        return self.query_people()

    def query_people(self) -> tuple[str, tuple[str, ...]]:
        """Like `query`, with a row for each person in a deal, and their own win and score."""
        if self.person is None:
            return f"({_OF_PEOPLE}) AS results WHERE {self.condition}", self.values
        source = f"({_OF_PEOPLE} WHERE person = ?) AS results WHERE {self.condition}"
        return source, (self.person, *self.values)

    @property
    def condition(self) -> str:
        if self.game is None:
            return "1"
        return "game = ?" if self.options is None else "game = ? AND options = ?"

    def holds(self, game: str, options: str) -> bool:
        return self.game in (None, game) and self.options in (None, options)

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(value for value in (self.game, self.options) if value is not None)

    @property
    def chosen(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.options or "{}"))
        except (ValueError, TypeError):
            return {}
