"""Packs the aids that a game used into one number for the database."""

from cardtable.engine.game.aids import AIDS, Aids, Kind

_ONLY_ADVISED = 8

IS_OF_KIND: dict[Kind, str] = {
    "unaided": "aids = 0",
    "helped": "aids != 0 AND aids & 12 != 4",
    "shown": "aids & 12 = 4",
}
"""The SQL condition for each kind of result."""
NOT_SHOWN = f"NOT {IS_OF_KIND['shown']}"


def to_bits(aids: Aids) -> int:
    used = sum(1 << bit for bit, aid in enumerate(AIDS) if aid in aids)
    return used | _ONLY_ADVISED * aids.only_advised


def from_bits(bits: int) -> Aids:
    return Aids(aid_names(bits), bool(bits & _ONLY_ADVISED))


def aid_names(bits: int) -> tuple[str, ...]:
    return tuple(aid for bit, aid in enumerate(AIDS) if bits >> bit & 1)
