"""A stalemate ends a deal in which the same cards only go round.

A move is idle unless it draws from the stock, burns the pile or plays a card from the table. The
count of idle moves is secret data, so that positions that repeat look equal to the players.
"""

from collections.abc import Hashable

from cardtable.api import UNKNOWN, State
from cardtable_kolmonen.rules import Rules, cards_held, playing_from

LIMIT = 10_000
"""This many idle moves in a row end any deal. Random play can get out of a run of 5,000."""
DEADLOCK_LIMIT = 500
"""After each so many idle moves in a row, the deal ends if it is a deadlock."""
LARGEST_DEADLOCK = 500
"""A deadlock has fewer positions than this, since only a handful of cards can go round in it."""
_IDLE = "#idle"


def counted(rules: Rules, before: State, after: State) -> State:
    """Count the move from `before` to `after`, and note a stalemate if it makes one."""
    idle = before.data.get(_IDLE, 0) + 1 if _is_idle(rules, before, after) else 0
    ends = idle >= LIMIT or (idle > 0 and idle % DEADLOCK_LIMIT == 0 and is_deadlock(rules, after))
    if ends or reached(after):
        after = after.with_data(stalemate=ends)
    return after.with_data(**{_IDLE: idle})


def reached(state: State) -> bool:
    return bool(state.data.get("stalemate"))


def is_near(state: State) -> bool:
    """Return whether the next move could make a stalemate."""
    idle: int = state.data.get(_IDLE, 0) + 1
    return idle >= LIMIT or idle % DEADLOCK_LIMIT == 0


def winners(rules: Rules, state: State) -> list[int]:
    """Return the seat that went out first, or else those with the fewest cards."""
    if "first_out" in state.data:
        return [state.data["first_out"]]
    held = {seat: cards_held(state, seat) for seat in range(1, rules.seats + 1)}
    return [seat for seat in held if held[seat] == min(held.values())]


def is_deadlock(rules: Rules, state: State) -> bool:
    """Return whether every move from here on is idle, whatever anyone plays.

    Given a view's state, it is true only if the cards that the seat has seen prove it.
    """
    seen, waiting = {by_rank(state)}, [state]
    while waiting and len(seen) < LARGEST_DEADLOCK:
        state = waiting.pop()
        if UNKNOWN in state[playing_from(state)]:
            return False
        for move in rules.moves(state):
            if move.source == "stock":
                return False
            after = rules.play(state, move)
            if not _is_idle(rules, state, after):
                return False
            if (key := by_rank(after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return not waiting


def by_rank(state: State) -> Hashable:
    """Return a key that ignores suits and the order of the cards held."""
    piles = [
        tuple([card.rank for card in cards] if name == "pile" else sorted([c.rank for c in cards]))
        for name, cards in state.piles.items()
        if name != "burnt"
    ]
    return state.turn, *state.data.values(), *piles


def _is_idle(rules: Rules, before: State, after: State) -> bool:
    piles = ("stock", "burnt", f"up{before.turn}", f"down{before.turn}")
    return all(len(before[p]) == len(after[p]) for p in piles) and not rules.is_over(after)
