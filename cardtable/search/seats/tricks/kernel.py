"""Runs trial deals: it shuffles the unseen cards within what is known, and plays moves out."""

from cardtable.compiled import Ints, count_bits, inner, kernel, lowest_bit
from cardtable.search.seats.tricks.card_heuristics import Trick, usual_card
from cardtable.search.seats.tricks.hand_heuristics import (
    beginners_bid,
    strength,
    surprise,
    usual_bid,
    usual_pass,
)
from cardtable.search.seats.tricks.packed import (
    BID,
    BIDDING,
    CARD,
    GIFT,
    HAND,
    NONE,
    PASSING,
    PLAYED,
    PLAYING,
    POINTS,
    ROWS,
    TRICKS,
    VOIDS,
    PackedRules,
    PackedTurn,
    beats,
    playable,
    suit_of,
)

HOLDER, ALLOWED, HELD = range(3)
"""The rows of the slots, one column for each unseen card. The stock's holder is `NONE`."""

_MODULUS = 2**31 - 1
_SLIPS_ONE_IN = 12
_FIRST_SHUFFLES = 12
_HANDS_TO_SCALE_BY = 300


@kernel
def run_trials(
    rules: PackedRules,
    turn: PackedTurn,
    worth: Ints,
    start: Ints,
    slots: Ints,
    moves: Ints,
    ends: Ints,
    at: Ints,
    seed: int,
) -> int:
    """Run the trials, and return the heuristic's move: a card, a bid, or the bits of a pass.

    `ends[deal, move]` gets the rows `BID`, `TRICKS` and `POINTS`. `at` is room to work in.
    """
    scale = _scale(rules) if rules.has_bids else 0.0
    seed = seed % (_MODULUS - 1) + 1
    for deal in range(ends.shape[0]):
        for _ in range(1 if deal else _FIRST_SHUFFLES):
            seed = _shuffle(rules, turn.seat, start, slots, scale, seed)
        for index in range(len(moves)):
            for row in range(ROWS):
                for seat in range(rules.seats):
                    at[row, seat] = start[row, seat]
            _play_out(rules, turn, worth, at, moves[index], scale, seed)
            for row in range(3):
                for seat in range(rules.seats):
                    ends[deal, index, row, seat] = at[BID + row, seat]
        seed = _next(seed + 1)
    hand = start[HAND, turn.seat]
    if turn.phase == PASSING:
        return usual_pass(rules, worth, hand, turn.is_beginner)
    if turn.phase == BIDDING:
        if turn.is_beginner:
            return beginners_bid(rules, hand)
        return usual_bid(rules, start, turn.seat, hand, scale * strength(rules, hand))
    trick = _trick(rules, worth, start, turn.leader)
    legal = playable(rules, hand, trick.led, turn.broken, count_bits(hand) == rules.hand_size)
    return usual_card(rules, worth, start, turn.seat, trick, legal, turn.is_beginner)


@inner
def _next(seed: int) -> int:
    return seed * 48271 % _MODULUS or 1


@inner
def _any_of(cards: int, seed: int) -> int:
    for _ in range(seed % count_bits(cards)):
        cards &= cards - 1
    return lowest_bit(cards)


@inner
def _scale(rules: PackedRules) -> float:
    seed, total = 1, 0.0
    for _ in range(_HANDS_TO_SCALE_BY):
        hand = 0
        for _ in range(rules.hand_size):
            seed = _next(seed)
            hand |= 1 << _any_of(rules.pack & ~hand, seed)
        total += strength(rules, hand)
    return _HANDS_TO_SCALE_BY * rules.hand_size / rules.seats / max(total, 1.0)


@inner
def _exchange(at: Ints, slots: Ints, one: int, other: int) -> None:
    both = (1 << slots[HELD, one]) ^ (1 << slots[HELD, other])
    slots[HELD, one], slots[HELD, other] = slots[HELD, other], slots[HELD, one]
    if slots[HOLDER, one] != NONE:
        at[HAND, slots[HOLDER, one]] ^= both
    if slots[HOLDER, other] != NONE:
        at[HAND, slots[HOLDER, other]] ^= both


@inner
def _surprises(rules: PackedRules, viewer: int, at: Ints, scale: float) -> float:
    total = 0.0
    for seat in range(rules.seats):
        if seat != viewer and at[BID, seat] != NONE:
            tricks = scale * strength(rules, at[HAND, seat] | at[PLAYED, seat])
            total += surprise(rules, at[BID, seat], tricks)
    return total


@inner
def _shuffle(
    rules: PackedRules, viewer: int, at: Ints, slots: Ints, scale: float, seed: int
) -> int:
    """Shuffle by Metropolis steps, so that hands which fit the bids come up more often."""
    count, odd = slots.shape[1], _surprises(rules, viewer, at, scale)
    for step in range(count):
        seed = _next(seed)
        # Some steps rotate three cards, since two seats that each lack a suit may have no pair to
        # exchange.
        second, third = seed % count, seed // count % count
        if seed >> 29:
            third = second
        if slots[HOLDER, step] == slots[HOLDER, second]:
            continue
        _exchange(at, slots, step, second)
        _exchange(at, slots, second, third)
        fits = slots[ALLOWED, step] >> slots[HELD, step] & 1
        fits &= slots[ALLOWED, second] >> slots[HELD, second]
        if fits & slots[ALLOWED, third] >> slots[HELD, third]:
            seed = _next(seed)
            rise = _surprises(rules, viewer, at, scale) - odd
            # A series stands in for exp, whose last digits differ from one machine to another.
            if rise <= 0 or seed * (1 + rise * (1 + rise * (0.5 + rise / 5))) < _MODULUS:
                odd += rise
                continue
        _exchange(at, slots, second, third)
        _exchange(at, slots, step, second)
    return seed


@inner
def _trick(rules: PackedRules, worth: Ints, at: Ints, leader: int) -> Trick:
    led, live = at[CARD, leader], rules.pack
    best, taker, points, to_come = led, leader, 0, rules.seats - 1
    for seat in range(rules.seats):
        live &= ~at[PLAYED, seat]
        card = at[CARD, seat]
        if card != NONE:
            points, to_come = points + worth[card], to_come - 1
            if beats(rules, card, best):
                best, taker = card, seat
    return Trick(led, best, taker, points, to_come, live)


@inner
def _prepare(
    rules: PackedRules, turn: PackedTurn, worth: Ints, at: Ints, move: int, scale: float
) -> int:
    """Make the passes and bids that are left, and return the seat that leads."""
    leader = 0
    if turn.phase == PASSING:
        for seat in range(rules.seats):
            gift = move if seat == turn.seat else usual_pass(rules, worth, at[HAND, seat], 0)
            at[HAND, seat] ^= gift
            at[GIFT, (seat + rules.passing) % rules.seats] = gift
    for seat in range(rules.seats):
        hand = at[HAND, seat] = at[HAND, seat] | at[GIFT, seat]
        if turn.phase == BIDDING and seat == turn.seat:
            at[BID, seat] = move
        elif rules.has_bids and at[BID, seat] == NONE:
            at[BID, seat] = usual_bid(rules, at, seat, hand, scale * strength(rules, hand))
        if hand & rules.opener:
            leader = seat
    return leader


@inner
def _play_out(
    rules: PackedRules, turn: PackedTurn, worth: Ints, at: Ints, move: int, scale: float, seed: int
) -> None:
    seat, leader, broken, card = turn.seat, turn.leader, turn.broken, move
    if turn.phase != PLAYING:
        seat = leader = _prepare(rules, turn, worth, at, move, scale)
        card = NONE
    while at[HAND, seat]:
        hand, trick = at[HAND, seat], _trick(rules, worth, at, leader)
        if card == NONE:
            legal = playable(rules, hand, trick.led, broken, count_bits(hand) == rules.hand_size)
            seed = _next(seed)
            # The other seats sometimes play at random, since real players stray from the heuristic.
            if seat != turn.seat and seed % _SLIPS_ONE_IN == 0:
                card = _any_of(legal, seed // _SLIPS_ONE_IN)
            else:
                card = usual_card(rules, worth, at, seat, trick, legal, 0)
        at[HAND, seat] ^= 1 << card
        at[PLAYED, seat] |= 1 << card
        at[CARD, seat] = card
        broken |= rules.breaking >> card & 1
        if trick.led != NONE and suit_of(card) != suit_of(trick.led):
            at[VOIDS, seat] |= suit_of(trick.led)
        if trick.to_come:
            seat = (seat + 1) % rules.seats
        else:
            seat = leader = seat if beats(rules, card, trick.best) else trick.taker
            at[TRICKS, seat] += 1
            at[POINTS, seat] += trick.points + worth[card]
            for each in range(rules.seats):
                at[CARD, each] = NONE
        card = NONE
