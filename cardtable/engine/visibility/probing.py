"""Finds what a move tells of the hidden hands, by trying it with other cards in them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardtable.api import UNKNOWN, Card, Game, Move, State, make_pack
from cardtable.api.view import filled

BIT = {card: 1 << place for place, card in enumerate(make_pack(jokers=1))}


Fill = Mapping[str, Sequence[Card]]
"""A fill gives cards for the `UNKNOWN`s of each pile."""

_PLACES_TRIED = 3


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= BIT[card]
    return mask


class ProbeResult(NamedTuple):
    """What a move shows about a hand's unseen cards, or about those drawn from a stock."""

    pile: str
    size: int
    none_of: int
    one_of: int
    """At least one of the cards is in this mask, unless the mask is 0."""


class Probe:
    """Tries a move with different cards in the hidden piles.

    A fill fits if the move is legal with it, and leads to a table that looks like `after`, if that
    is given.
    """

    def __init__(
        self,
        game: Game,
        seat: int,
        before: State,
        move: Move,
        after: State | None,
        unseen: Sequence[Card],
    ) -> None:
        self._game, self._seat, self._before, self._move = game, seat, before, move
        self._outline = _outline(after) if after else None
        self._unseen = unseen
        self._sizes = {
            name: count for name, cards in before.piles.items() if (count := cards.count(UNKNOWN))
        }
        self._tops: dict[str, int] = {}
        """How many unseen cards of each pile the move may depend on."""
        for name, size in self._sizes.items():
            role = before.role(name)
            if role.kind == "hand" and (after or role.seat == before.turn):
                self._tops[name] = size
            elif role.kind == "stock" and after and before[name] == (*after[name], UNKNOWN):
                self._tops[name] = 1

    def findings(self) -> list[ProbeResult] | None:
        """Return what the move shows about each hidden pile, or None if no fill fits."""
        if not self._tops:
            return []
        fills = list(self._rotations(min(self._tops.values())))
        if all(map(self._fits, fills)):
            return []
        fitting = next(filter(self._fits, self._attempts(fills)), None)
        if fitting is None:
            return None
        return [self._examine(pile, size, fitting) for pile, size in self._tops.items()]

    def mixed_piles(self) -> list[str]:
        """Return the hidden piles in which the move both takes and leaves unseen cards."""
        try:
            fill = next(self._rotations(1))
            after = self._game.play(filled(self._before, self._seat, fill), self._move)
        except Exception:
            return []
        mixed, hidden = [], mask_of(self._unseen)
        for name, cards in fill.items():
            was, now = mask_of(cards), mask_of([card.up for card in after[name]]) & hidden
            if was & ~now and now & ~was:
                mixed.append(name)
        return mixed

    def _rotations(self, step: int) -> Iterator[Fill]:
        """Yield fills until every unseen card has been in each pile of `step` cards or more."""
        for first in range(0, len(self._unseen) or 1, step):
            cards, fill = [*self._unseen[first:], *self._unseen[:first]], {}
            for name, size in self._sizes.items():
                fill[name], cards = cards[:size], cards[size:]
            yield fill

    def _attempts(self, fills: Sequence[Fill]) -> Iterator[Fill]:
        """Yield the fills, and then fills whose hands hold copies of a single card.

        A random hand seldom lacks a whole suit, but such a hand lacks three.
        """
        yield from fills
        roles = {name: self._before.role(name) for name in self._tops}
        seats = {name: role.seat for name, role in roles.items() if role.kind == "hand"}
        choices = [[name for name in seats if seats[name] == self._before.turn]]
        if self._outline:
            choices.append([name for name in seats if seats[name] != self._outline[0]])
        for hands in filter(None, choices):
            for number, card in enumerate(dict.fromkeys(self._unseen)):
                alike = {name: [card] * self._sizes[name] for name in hands}
                yield {**fills[number % len(fills)], **alike}

    def _examine(self, pile: str, size: int, fitting: Fill) -> ProbeResult:
        """Find which cards a pile's top may hold, by changing them in a fill that fits."""
        under, held = fitting[pile][:-size], fitting[pile][-size:]

        def fits(cards: Sequence[Card]) -> bool:
            return self._fits({**fitting, pile: [*under, *cards]})

        def all_fit(cards: Sequence[Card]) -> bool:
            firsts = range(0, len(cards), size)
            return all(fits([*cards[first:], *[*cards] * size][:size]) for first in firsts)

        if all_fit(self._unseen):
            return ProbeResult(pile, size, 0, 0)
        # A card is tried in several places, since it may replace one that the move needs.
        places = range(min(len({*held}), _PLACES_TRIED))
        possible = [
            card
            for card in dict.fromkeys(self._unseen)
            if card in held or any(fits([*held[:at], card, *held[at + 1 :]]) for at in places)
        ]
        enough = [] if all_fit(possible) else [card for card in possible if fits([card] * size)]
        return ProbeResult(pile, size, mask_of(self._unseen) & ~mask_of(possible), mask_of(enough))

    def _fits(self, fill: Fill) -> bool:
        state = filled(self._before, self._seat, fill)
        # Rules need not cope with a table that no deal could lead to.
        try:
            is_legal = state.turn == self._seat or self._move in self._game.moves(state)
            return is_legal and (
                not self._outline or _outline(self._game.play(state, self._move)) == self._outline
            )
        except Exception:
            return False


def _outline(state: State) -> tuple[int, dict[str, int], dict[str, int]]:
    """Return what all can see of a position, apart from the cards."""
    numbers = {k: n for k, n in state.data.items() if isinstance(n, int) and not k.startswith("#")}
    return state.turn, {name: len(cards) for name, cards in state.piles.items()}, numbers
