"""Dealing, passing, and playing a trick."""

from collections.abc import Iterator, Sequence
from typing import Literal

from cardtable.api.cards import Card
from cardtable.api.goal import Standing
from cardtable.api.roles import Role
from cardtable.api.state import State
from cardtable.api.tricks.rules import TrickRules

Duty = Literal["open", "hold back", "follow", "trump", "first trick"]


def deal(rules: TrickRules, seats: int, cards: Sequence[Card], standing: Standing) -> State:
    size = _for_deal(rules.hand_sizes, standing) or len(cards) // seats
    if not 0 < size * seats <= len(cards):
        raise ValueError(f"{len(cards)} cards do not make {seats} hands of {size}")
    everyone, rest = range(1, seats + 1), list(cards[size * seats :])
    piles: dict[str, Sequence[Card]] = {
        f"hand{seat}": cards[seat - 1 : size * seats : seats] for seat in everyone
    }
    kinds = ("trick", "last", "taken", *["passed"] * bool(rules.passes))
    piles |= {f"{kind}{seat}": () for kind in kinds for seat in everyone}
    trumps = rules.trumps
    if rules.turns_trumps:
        piles["trump"], rest = rest[:1], rest[1:]
        trumps = "".join(card.suit for card in piles["trump"])
    piles["stock"] = [card.down for card in reversed(rest)]
    state = State(
        piles,
        phase="pass",
        passing=_for_deal(rules.passes, standing) % seats,
        trumps=trumps,
        leader=1,
        broken=False,
        bids=(),
        tricks=(0,) * seats,
        points=(0,) * seats,
        totals=standing.totals,
    )
    if rules.passes:
        state = state.with_roles({f"passed{s}": Role("other", s, seen_by=(s,)) for s in everyone})
    return state if state.data["passing"] else _after_passing(rules, state)


def _for_deal(cycle: Sequence[int], standing: Standing) -> int:
    return cycle[standing.deals % len(cycle)] if cycle else 0


def seats_of(state: State) -> int:
    return len(state.data["tricks"])


def receiver(state: State, seat: int) -> int:
    return int(seat - 1 + state.data["passing"]) % seats_of(state) + 1


def passing(rules: TrickRules, state: State, cards: Sequence[Card]) -> Iterator[State]:
    """Yield each step of a pass. Packets go one at a time, so that a seat can follow its own."""
    seat = state.turn
    state = state.pick(f"hand{seat}", f"passed{seat}", cards)
    if seat < seats_of(state):
        yield state.with_turn(seat + 1)
        return
    for giver in range(1, seat + 1):
        yield state
        state = state.move(f"passed{giver}", f"hand{receiver(state, giver)}", len(cards))
    yield _after_passing(rules, state)


def just_received(rules: TrickRules, state: State, seat: int) -> Sequence[Card]:
    """Return the cards that a seat got in the pass, until it has played one."""
    data = state.data
    has_played = any(data["tricks"]) or state[f"trick{seat}"]
    is_news = data["passing"] and data["phase"] != "pass" and not has_played
    return state[f"hand{seat}"][-rules.pass_size :] if is_news else ()


def _after_passing(rules: TrickRules, state: State) -> State:
    return state.with_data(phase="bid").with_turn(1) if rules.bidding else _begin(rules, state)


def bid(rules: TrickRules, state: State, tricks: int) -> State:
    state = state.with_data(bids=(*state.data["bids"], tricks))
    return state.with_turn(state.turn + 1) if state.turn < seats_of(state) else _begin(rules, state)


def _begin(rules: TrickRules, state: State) -> State:
    opener = Card(rules.first_lead) if rules.first_lead else None
    leader = next((s for s in range(1, seats_of(state) + 1) if opener in state[f"hand{s}"]), 1)
    return state.with_data(phase="play", leader=leader).with_turn(leader)


def duties(rules: TrickRules, state: State) -> Iterator[tuple[Duty, list[Card]]]:
    """Yield each rule that binds the seat to move, with the cards that are still allowed.

    A rule that the hand cannot obey does not bind.
    """
    data, cards = state.data, list(state[f"hand{state.turn}"])
    led, is_first = state.top(f"trick{data['leader']}"), not any(data["tricks"])
    if led is None:
        if is_first and (kept := [card for card in cards if card.code == rules.first_lead]):
            yield "open", (cards := kept)
        if not data["broken"] and (kept := [c for c in cards if c not in rules.held_back_cards]):
            yield "hold back", (cards := kept)
    elif kept := [card for card in cards if card.suit == led.suit]:
        yield "follow", (cards := kept)
    elif rules.must_trump and (kept := [card for card in cards if card.suit == data["trumps"]]):
        yield "trump", (cards := kept)
    if is_first and (kept := [card for card in cards if card not in rules.barred_cards]):
        yield "first trick", kept


def playable(rules: TrickRules, state: State) -> Sequence[Card]:
    left = [cards for _, cards in duties(rules, state)]
    return left[-1] if left else state[f"hand{state.turn}"]


def lay(rules: TrickRules, state: State, card: Card) -> State:
    """Lay a card on the table. After a trick's last card, the turn is back at its leader."""
    seat = state.turn
    state = state.pick(f"hand{seat}", f"trick{seat}", (card,)).with_turn(seat % seats_of(state) + 1)
    return state.with_data(broken=True) if card in rules.breaking_cards else state


def is_complete(state: State) -> bool:
    return bool(state[f"trick{state.turn}"])


def trick(state: State) -> dict[int, Card]:
    """Return the cards on the table by seat, in the order played."""
    seats, leader = seats_of(state), state.data["leader"]
    order = [*range(leader, seats + 1), *range(1, leader)]
    return {seat: card for seat in order for card in state[f"trick{seat}"]}


def taker(rules: TrickRules, state: State) -> int:
    played, trumps = trick(state), state.data["trumps"]
    led = played[state.data["leader"]].suit

    def force(seat: int) -> tuple[bool, bool, int]:
        card = played[seat]
        return card.suit == trumps, card.suit == led, rules.strength[card]

    return max(played, key=force)


def gather(rules: TrickRules, state: State) -> State:
    """Lay the trick open before its taker, and turn down the one before it."""
    data, played, seat = state.data, trick(state), taker(rules, state)
    before = data["leader"]
    piles: dict[str, Sequence[Card]] = {f"trick{player}": () for player in played}
    piles[f"taken{before}"] = [*state[f"taken{before}"], *[c.down for c in state[f"last{before}"]]]
    piles[f"last{before}"] = ()
    piles[f"last{seat}"] = [*played.values()]
    tricks, points = list(data["tricks"]), list(data["points"])
    tricks[seat - 1] += 1
    points[seat - 1] += sum([rules.worth[card] for card in played.values()])
    phase = "play" if state[f"hand{seat}"] else "over"
    state = state.with_data(phase=phase, leader=seat, tricks=tuple(tricks), points=tuple(points))
    return state.with_piles(piles).with_turn(seat)
