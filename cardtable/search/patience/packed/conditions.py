"""Which specs allow the short cuts that only the compiled search takes."""

from collections import Counter

from cardtable.api import Build
from cardtable.api.patience.spec import SUIT_SIZE, Group, Spec
from cardtable.api.patience.symmetry import cycles


def keeps_one_suit(group: Group) -> bool:
    rule = (group.fit, group.gives, group.build, group.holds in (None, SUIT_SIZE))
    return rule == ("rank-above", "nothing", Build("any", "same"), True)


def may_stick(spec: Spec) -> bool:
    """Columns, reserves and a stock, to be emptied onto foundations or else sorted into suits."""
    columns, homes = spec.of_kind("column"), spec.of_kind("foundation")
    others = spec.of_kind("reserve", "waste", "stock")
    return (
        len(columns) < 2
        and len(columns + homes + others) == len(spec.groups)
        and not spec.pairs
        and all(g.fit in ("top", "rank-above") and g.takes == "card" for g in homes)
        and all(g.goal == "empty" and not (g.sources or g.refill) for g in others)
        and all(g.goal == ("empty" if homes else "suits") for g in columns)
        and bool(homes or (columns and (spec.deals_rows or not others)))
    )


def at_hand(spec: Spec) -> set[str]:
    """The piles whose cards need not go to a column until another card is to go on them."""
    columns, homes = spec.of_kind("column"), spec.of_kind("foundation")
    if len(columns) != 1 or spec.gather or spec.deals_rows or spec.of_kind("cell", "slot"):
        return set()
    dealt = Counter(drop.pile for drop in spec.drops)
    reserves = [g for g in spec.of_kind("reserve") if not (g.sources or g.refill or g.covers)]
    piles = {pile for group in reserves for pile in group.piles if dealt[pile] == 1}
    if cycles(spec) and spec.draw and spec.draw.count == 1:
        piles.add("waste")
    for group in columns + homes:
        piles &= set(group.sources) & set(group.space_sources) - set(group.refill)
    return piles
