"""The table at one moment."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, final

from cardtable.api._shuffle import SEED, reshuffled, seed_of
from cardtable.api.cards import Card
from cardtable.api.roles import Role, role_by_name

_NO_ROLES: dict[str, Role] = {}


@final
class State:
    """Piles of cards, whose turn it is, and a little public data. Immutable and hashable.

    A pile lists its cards from bottom to top. Everyone sees the data and the face-up cards,
    except in a pile whose role says otherwise: `hand<n>` is seen by seat n alone.
    """

    __slots__ = ("_data", "_piles", "_roles", "_turn")

    def __init__(
        self, piles: Mapping[str, Iterable[Card]], turn: int = 1, **data: Hashable
    ) -> None:
        self._piles = {name: tuple(cards) for name, cards in piles.items()}
        self._turn = turn
        self._data = data
        self._roles = _NO_ROLES

    @property
    def piles(self) -> Mapping[str, tuple[Card, ...]]:
        return MappingProxyType(self._piles)

    @property
    def data(self) -> Mapping[str, Any]:
        return MappingProxyType(self._data)

    @property
    def turn(self) -> int:
        """The seat to move, from 1."""
        return self._turn

    def __getitem__(self, pile: str) -> tuple[Card, ...]:
        return self._piles[pile]

    def top(self, pile: str) -> Card | None:
        cards = self._piles[pile]
        return cards[-1] if cards else None

    def move(self, source: str, target: str, count: int = 1) -> State:
        """Move the top `count` cards as one packet, each lying as it did."""
        piles = self._piles.copy()
        cards = piles[source]
        split = len(cards) - count
        if split < 0:
            raise ValueError(f"{source} has fewer than {count} cards")
        piles[source] = cards[:split]
        piles[target] += cards[split:]
        return _assemble(piles, self._turn, self._data, self._roles)

    def draw(self, source: str, target: str, count: int = 1) -> State:
        """Deal up to `count` cards from the top, one at a time and face up."""
        piles = self._piles.copy()
        cards = piles[source]
        split = max(0, len(cards) - count)
        piles[source] = cards[:split]
        piles[target] += tuple([card.up for card in reversed(cards[split:])])
        return _assemble(piles, self._turn, self._data, self._roles)

    def pick(self, source: str, target: str, cards: Iterable[Card]) -> State:
        """Move these cards from anywhere in the source, to land in the order given."""
        picked, rest = tuple(cards), list(self._piles[source])
        for card in picked:
            rest.remove(card)
        piles = self._piles.copy()
        piles[source] = tuple(rest)
        piles[target] += picked
        return _assemble(piles, self._turn, self._data, self._roles)

    def with_piles(self, changes: Mapping[str, Iterable[Card]]) -> State:
        piles = self._piles.copy()
        for name, cards in changes.items():
            piles[name] = tuple(cards)
        return _assemble(piles, self._turn, self._data, self._roles)

    def with_data(self, **data: Hashable) -> State:
        return _assemble(self._piles, self._turn, self._data | data, self._roles)

    def with_turn(self, seat: int) -> State:
        return _assemble(self._piles, seat, self._data, self._roles)

    def with_seed(self, dealt: Iterable[Card]) -> State:
        """Seed later shuffles.

        A game that will `shuffle` calls it in `deal`, with all the cards.
        """
        return self.with_data(**{SEED: seed_of(dealt)})

    def shuffle(self, pile: str) -> State:
        """Turn a pile face down and shuffle it. A record replays it, and no view foresees it."""
        seed = self._data.get(SEED, 0)
        assert isinstance(seed, int)
        cards = reshuffled([card.down for card in self._piles[pile]], seed)
        return self.with_piles({pile: cards}).with_data(**{SEED: seed + 1})

    def role(self, pile: str) -> Role:
        """Return the role that the pile was given, or else the one that its name stands for."""
        return self._roles.get(pile) or role_by_name(pile)

    def with_roles(self, roles: Mapping[str, Role]) -> State:
        """Say what these piles are, and who sees them. Later positions keep that."""
        for pile, role in roles.items():
            if not isinstance(role, Role):
                raise TypeError(f'the role of {pile} is a Role, such as Role("stock")')
        return _assemble(self._piles, self._turn, self._data, self._roles | dict(roles))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and self._turn == other._turn
            and self._piles == other._piles
            and self._data == other._data
        )

    def __hash__(self) -> int:
        return hash((frozenset(self._piles.items()), self._turn, frozenset(self._data.items())))

    def __repr__(self) -> str:
        piles = "; ".join(
            f"{name}: {' '.join(map(str, cards))}" for name, cards in self._piles.items()
        )
        return f"<State turn {self._turn}; {piles}; {sorted(self._data.items())}>"


def _assemble(
    piles: dict[str, tuple[Card, ...]], turn: int, data: dict[str, Hashable], roles: dict[str, Role]
) -> State:
    """Make a state without the copying in `__init__`, since searches make millions."""
    state = State.__new__(State)
    state._piles = piles
    state._turn = turn
    state._data = data
    state._roles = roles
    return state


def with_roles_of(state: State, other: State) -> State:
    """Add the roles of an earlier state, so that a state built anew reveals no hidden pile."""
    if state._roles is other._roles or other._roles.keys() <= state._roles.keys():
        return state
    return _assemble(state._piles, state._turn, state._data, other._roles | state._roles)


def without_secrets(state: State) -> State:
    """Drop the data whose key starts with #, such as the seed, which no player may see."""
    public = {key: value for key, value in state._data.items() if not key.startswith("#")}
    if len(public) == len(state._data):
        return state
    return _assemble(state._piles, state._turn, public, state._roles)
