"""Parses JSON from outside, within limits and with errors that say where and why."""

import json
import re
from typing import Any

from cardtable.api import tr
from cardtable.support.errors import InputError, excerpt
from cardtable.support.files import check_size

MAX_DEPTH = 32
MAX_DIGITS = 100

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")


def parse_json(text: str) -> Any:
    check_size(len(text))
    _check_depth(text)
    try:
        return json.loads(
            text.lstrip("\ufeff"), parse_int=_whole_number, object_pairs_hook=_unique_fields
        )
    except json.JSONDecodeError as error:
        raise InputError(
            tr(
                "Line {line}, column {column}: this is not valid JSON ({cause}).",
                line=error.lineno,
                column=error.colno,
                cause=error.msg.removesuffix(" at").removesuffix(" starting"),
            )
        ) from None


def _check_depth(text: str) -> None:
    depth = 0
    for bracket in _BRACKET.finditer(_STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise InputError(tr("It is nested more than {most} levels deep.", most=MAX_DEPTH))
        if depth <= 0:
            return


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise InputError(
            tr(
                "The number {number} has more than {most} digits.",
                number=excerpt(digits, 12),
                most=MAX_DIGITS,
            )
        )
    return int(digits)


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise InputError(tr("The field {field} is given twice.", field=excerpt(key)))
        fields[key] = value
    return fields
