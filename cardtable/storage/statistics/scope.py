"""Selects the results that a query is about."""

import json
from dataclasses import dataclass
from typing import Any

_OF_PEOPLE = """SELECT number, game, options, ended, day, given_up, seconds, aids, level, daily,
    people.won AS won, people.score AS score
    FROM people CROSS JOIN results USING (number)"""


@dataclass(frozen=True)
class Scope:
    """A scope is all games, one game, or one game under one set of options."""

    game: str | None = None
    options: str | None = None
    """The options as stored JSON, as `Statistics.option_sets` gives them."""
    person: str | None = None
    """If a person is given, only their deals count, and a win only if it was theirs."""

    def query(self, index: str = "") -> tuple[str, tuple[str, ...]]:
        """Return the SQL after FROM, up to the end of the WHERE condition, and its values."""
        if self.person is None:
            table = f"results INDEXED BY {index}" if index else "results"
            return f"{table} WHERE {self.condition}", self.values
        return self.query_people()

    def query_people(self) -> tuple[str, tuple[str, ...]]:
        """Do as `query` does, with a row for each person in a deal and their own win and score."""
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
