"""What the rules call piles, ranks and lists."""

from collections.abc import Iterable, Mapping, Sequence

from cardtable.api.patience.spec import Group, Kind, Spec
from cardtable.api.text import capital, pile_name, tr


def listing(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return tr("{items} and {last}", items=", ".join(first), last=last) if first else last


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def is_grid(group: Group, spec: Spec) -> bool:
    """Return whether columns are really rows of single cards, which only leave."""
    dealt = [drop.pile for drop in spec.drops if drop.pile in group.piles]
    grows = group.build or group.starts or group.refill or spec.deals_rows
    single = len(dealt) == len(set(dealt)) == len(group.piles)
    return group.kind == "column" and bool(group.width) and single and not grows


class Names:
    def __init__(self, spec: Spec, labels: Mapping[str, str]) -> None:
        """Take the spec, and the labels that the layout gives to single piles."""
        self._spec, self._labels = spec, labels

    def groups(self, kind: Kind) -> tuple[Group, ...]:
        """Return the groups of a kind that have piles. An option may take away the last cell."""
        return tuple(group for group in self._spec.of_kind(kind) if group.piles)

    def title(self, groups: Sequence[Group]) -> str:
        """Name groups of one kind, with their piles' numbers if the kind has other groups."""
        kind, piles = groups[0].kind, [pile for group in groups for pile in group.piles]
        if len(piles) == 1:
            if label := self._labels.get(piles[0]):
                return capital(tr(label))
            if len(self.groups(kind)) > 1 or not piles[0][-1].isdigit():
                return capital(pile_name(piles[0]))
        kind = "gap" if is_grid(groups[0], self._spec) else kind
        letters = {pile.rstrip("0123456789") for pile in piles}
        title = titles(len(piles) > 1).get(kind) or capital(tr(min(letters)))
        if len(groups) == len(self.groups(groups[0].kind)):
            return title
        spans = [_numbers(group.piles) for group in groups]
        if not letters <= set("tfcr"):
            title = capital(tr(min(letters)))
        return f"{title} {', '.join(spans)}".strip()

    def piles(self, piles: Iterable[str]) -> str:
        """List piles in words: whole groups by their titles, and other piles one by one."""
        wanted, names = list(dict.fromkeys(piles)), []
        for pile in wanted:
            group = next(group for group in self._spec.groups if pile in group.piles)
            whole = set(group.piles) <= set(wanted)
            name = self.title([group]) if whole else tr(self._labels.get(pile) or pile_name(pile))
            names.append(name[:1].lower() + name[1:])
        return listing(dict.fromkeys(names))

    def are_plainly(self, piles: Sequence[str], *usual: str) -> bool:
        """Return whether the piles are just these, and go by their usual names."""
        return tuple(piles) == usual and not any(map(self._labels.get, piles))


def titles(several: bool) -> dict[str, str]:
    """Return the title of each kind of pile that has one."""
    return {
        "foundation": tr("Foundations") if several else tr("Foundation"),
        "column": tr("Columns"),
        "cell": tr("Cells") if several else tr("Cell"),
        "reserve": tr("Reserves"),
        "slot": tr("Tableau"),
        "gap": tr("Rows"),
        "line": tr("Line"),
    }


def _numbers(piles: Sequence[str]) -> str:
    first, last = (pile.lstrip("abcdefghijklmnopqrstuvwxyz") for pile in (piles[0], piles[-1]))
    return first if first == last else f"{first}–{last}"
