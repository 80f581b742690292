"""A game's declared options."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import final

OptionValue = bool | int | str


@final
@dataclass(frozen=True)
class Option:
    """One choice of rules. The first of `values` is the default."""

    key: str
    values: Sequence[OptionValue]
    label: str
    _: KW_ONLY
    names: Mapping[OptionValue, str] = field(default_factory=dict)
    """What the options dialog calls each value, where the value itself will not do."""

    @property
    def default(self) -> OptionValue:
        return self.values[0]
