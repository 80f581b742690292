"""Reads and writes a match as JSON: its id, and each earlier deal's scores and winners."""

from typing import Any

from cardtable.api import tr
from cardtable.engine.game.deals import check_deal_number
from cardtable.engine.game.match import MAX_DEALS, Match, Result, new_id
from cardtable.formats.record_fields import MAX_SEATS, bounded_list, of_type
from cardtable.support.errors import InputError, excerpt, located

_MAX_ID_LENGTH = 64
_MAX_SCORE = 2**53


def match_json(match: Match) -> dict[str, Any]:
    scores = [r.scores[0] if len(r.scores) == 1 else list(r.scores) for r in match.results]
    winners = [list(r.winners) for r in match.results]
    shown = {"shown": True} if match.shown else {}
    coming = {"next": match.next_deal} if match.next_deal else {}
    return {"id": match.id, "scores": scores, "winners": winners, **shown, **coming}


def parse_match(value: object) -> Match:
    data = of_type(value, dict)
    with located('"scores"'):
        scores = [_numbers(line) for line in bounded_list(data.get("scores", []), MAX_DEALS)]
    with located('"winners"'):
        winners = [_numbers(line) for line in bounded_list(data.get("winners", []), len(scores))]
    winners += [()] * (len(scores) - len(winners))
    with located('"id"'):
        match_id = of_type(data.get("id") or new_id(), str)[:_MAX_ID_LENGTH]
    with located('"next"'):
        coming = None if data.get("next") is None else check_deal_number(data["next"])
    return Match(match_id, tuple(map(Result, scores, winners)), data.get("shown") is True, coming)


def check_table(match: Match, seats: int) -> None:
    for number, result in enumerate(match.results, 1):
        if len(result.scores) not in (1, seats) or not set(result.winners) <= {
            *range(1, seats + 1)
        }:
            raise InputError(
                tr(
                    "Deal {number} of the match does not fit a table of {seats}.",
                    number=number,
                    seats=seats,
                )
            )


def _numbers(line: object) -> tuple[int, ...]:
    items: list[Any] = bounded_list(line, MAX_SEATS) if isinstance(line, list) else [line]
    for item in items:
        if abs(of_type(item, int)) > _MAX_SCORE:
            raise InputError(tr("The number {number} is too large.", number=excerpt(item)))
    return tuple(items)
