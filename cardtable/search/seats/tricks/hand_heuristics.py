"""Chooses a bid or a pass by heuristics for a whole hand."""

from cardtable.compiled import Ints, count_bits, inner, lowest_bit
from cardtable.search.seats.tricks.card_heuristics import danger
from cardtable.search.seats.tricks.packed import (
    AVOID,
    BID,
    EXACTLY,
    NONE,
    TEAM,
    PackedRules,
    higher,
    lower,
    suit_of,
)


@inner
def strength(rules: PackedRules, hand: int) -> float:
    """Estimate the tricks that a hand takes. The kernel scales it so that all hands add up."""
    out = rules.pack & ~hand
    dealt = min(1.0, (rules.seats - 1) * rules.hand_size / count_bits(out))
    total, cards = 0.0, hand
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        above, guards = higher(out, card), lower(hand, card)
        length = count_bits(out & suit_of(card)) * dealt / (rules.seats - 1)
        is_top, comes_good = 1.0, 1.0
        for _ in range(min(above, 6)):
            is_top *= 1 - dealt
            comes_good *= 1 - 0.35 * dealt
        is_guarded = guards >= above * dealt - 0.5
        if rules.trumps >> card & 1:
            is_long = higher(hand, card) + 0.4 >= length
            total += max(
                is_top, 0.9 if is_long else 0.2, (1 + comes_good) / 2 if is_guarded else 0.0
            )
        else:
            rounds_left = length - higher(hand, card) - above * dealt
            lives = 0.1 + 0.33 * rounds_left if rules.trumps else 0.3 + 0.4 * length
            total += max(0.02, min(0.95, lives)) * (comes_good if is_guarded else is_top)
    return total


@inner
def usual_bid(rules: PackedRules, at: Ints, seat: int, hand: int, tricks: float) -> int:
    if rules.aim == EXACTLY:
        return min(rules.hand_size, int(tricks + 0.4))
    if not rules.has_nil:
        return min(rules.hand_size, int(tricks + 0.1))
    is_safe = tricks < 0.9 and count_bits(hand & rules.trumps) < 4
    for other in range(rules.seats):
        if at[TEAM, other] == at[TEAM, seat] and at[BID, other] == 0:
            is_safe = False
    return 0 if is_safe else max(1, min(rules.hand_size, int(tricks + 0.2)))


@inner
def surprise(rules: PackedRules, bid: int, tricks: float) -> float:
    """Measure how badly a bid fits a hand of this strength."""
    miss = tricks - bid - (0.1 if rules.aim == EXACTLY else 0.3)
    spread = 0.2 + 0.09 * rules.hand_size
    return miss * miss / (0.4 * spread if rules.has_nil and bid == 0 else spread)


@inner
def beginners_bid(rules: PackedRules, hand: int) -> int:
    """Bid a trick for each of a suit's top three cards, and for each trump past the third."""
    tricks, cards = max(0, count_bits(hand & rules.trumps) - 3), hand
    while cards:
        tricks += higher(rules.pack, lowest_bit(cards)) < 3
        cards &= cards - 1
    return max(rules.has_nil, min(rules.hand_size, tricks))


@inner
def usual_pass(rules: PackedRules, worth: Ints, hand: int, is_beginner: int) -> int:
    gift = 0
    for _ in range(rules.pass_size):
        cards, chosen, most = hand & ~gift, NONE, -9999
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            if rules.aim != AVOID:
                merit = -(card % 13) - 30 * (rules.trumps >> card & 1)
            elif is_beginner:
                merit = card % 13
            else:
                merit = danger(rules, worth[card], card, hand & ~gift, rules.pack & ~hand)
            if merit > most:
                chosen, most = card, merit
        gift |= 1 << chosen
    return gift
