"""Exports statistics for scripts and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from cardtable.engine.game.options import spell
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import HistoryEntry, Summary

SUMMARY_COLUMNS = (
    *("game", "title", "options", "played", "won", "rate", "won_unaided"),
    *("won_with_undo", "won_with_hint", "won_with_solver", "streak", "best_streak"),
    *("best_score", "best_seconds", "tournaments", "best_tournament", "levels", "people"),
    *("won_helped", "won_shown"),
)
HISTORY_COLUMNS = (
    *("ended", "game", "title", "options", "deal", "result", "score", "seconds", "moves"),
    *("aids", "level", "players", "kind", "daily"),
)

_ESCAPE_CODES = re.compile(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)")
# This matches control characters other than the tab, and whatever ends a line, turns the text
# around or cannot be encoded.
_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def summary_json(scope: Scope, summary: Summary, titles: Mapping[str, str]) -> dict[str, Any]:
    return {
        "game": scope.game,
        "title": titles.get(scope.game or "", scope.game),
        "options": scope.chosen,
        "played": summary.played,
        "won": summary.won,
        "rate": round(summary.rate, 6),
        **{f"won_{kind}": wins.won for kind, wins in summary.wins.items()},
        "wins": {kind: asdict(wins) for kind, wins in summary.wins.items()},
        **{f"won_with_{aid}": count for aid, count in summary.won_with.items()},
        "streak": summary.streak,
        "best_streak": summary.best_streak,
        "best_score": summary.best_score,
        "best_seconds": summary.best_seconds,
        "tournaments": summary.tournaments,
        "best_tournament": next(iter(summary.best_totals), None),
        "levels": {level: asdict(tally) for level, tally in summary.levels.items()},
        "shared": summary.shared,
        "people": [asdict(person) for person in summary.people],
    }


def summaries_csv(summaries: Iterable[tuple[Scope, Summary]], titles: Mapping[str, str]) -> str:
    rows = (
        summary_json(scope, summary, titles)
        | {
            "options": spell_options(scope),
            "tournaments": len(summary.tournaments),
            "levels": ", ".join(
                f"{level}: {tally.won} of {tally.played}" for level, tally in summary.levels.items()
            ),
            "people": ", ".join(
                f"{person.name or 'you'}: {person.won} of {person.played}"
                for person in summary.people
            ),
        }
        for scope, summary in summaries
    )
    return _csv(SUMMARY_COLUMNS, rows)


def history_csv(entries: Iterable[HistoryEntry], titles: Mapping[str, str]) -> str:
    return _csv(HISTORY_COLUMNS, (_history_row(entry, titles) for entry in entries))


def spell_options(scope: Scope) -> str:
    return " ".join(f"{key}={spell(value)}" for key, value in scope.chosen.items())


def _history_row(entry: HistoryEntry, titles: Mapping[str, str]) -> dict[str, Any]:
    row = {
        "ended": datetime.fromtimestamp(entry.time).isoformat(" ", "seconds"),
        "game": entry.scope.game,
        "title": titles.get(entry.scope.game or "", entry.scope.game),
        "options": spell_options(entry.scope),
        "result": entry.outcome,
        "score": entry.score,
        "seconds": int(entry.seconds),
        "aids": " ".join(entry.aids),
        "level": entry.level,
        "kind": entry.kind,
        "daily": entry.daily,
    }
    # `entry.record()` would check every card, and make a long export many times slower.
    try:
        record = json.loads(entry.record_text)
        players = ", ".join(player["name"] or player["kind"] for player in record["players"])
        moves = len(record["moves"]) - len(record.get("automatic", ()))
        return row | {"deal": record.get("deal"), "moves": moves, "players": players}
    except (ValueError, LookupError, TypeError):
        return row


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> str:
    output = io.StringIO()
    # Text is quoted, so that a spreadsheet that parts cells at semicolons finds none in a name.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    csv.writer(output, lineterminator="\n").writerow(columns)
    writer.writerows([_cell(column, row.get(column)) for column in columns] for row in rows)
    return output.getvalue()


def _cell(column: str, value: object) -> object:
    """Make a value safe for a spreadsheet.

    An apostrophe keeps it from taking text for a formula, a number or a date.
    """
    if isinstance(value, str):
        value = _CONTROLS.sub(" ", _ESCAPE_CODES.sub("", value))
    if isinstance(value, str) and value and column != "ended" and not value[0].isalpha():
        return f"'{value}"
    # A spreadsheet would round a longer number, and so name another deal.
    return f"'{value}" if isinstance(value, int) and value >= 10**15 else value
