"""Chooses a card by heuristics, which read only the seat's own hand and the table."""

from typing import NamedTuple

from cardtable.compiled import Ints, count_bits, inner, lowest_bit
from cardtable.search.seats.tricks.packed import (
    AT_LEAST,
    AVOID,
    BID,
    CARD,
    EXACTLY,
    HAND,
    NONE,
    POINTS,
    TEAM,
    TRICKS,
    VOIDS,
    PackedRules,
    beats,
    higher,
    lower,
    suit_of,
)

_DODGE, _DUCK, _WIN, _COVER = range(4)


class Trick(NamedTuple):
    led: int
    best: int
    taker: int
    points: int
    to_come: int
    """How many seats play after this one."""
    live: int
    """The cards that have not been played."""


@inner
def usual_card(
    rules: PackedRules, worth: Ints, at: Ints, seat: int, trick: Trick, legal: int, is_beginner: int
) -> int:
    if not legal & legal - 1:
        return lowest_bit(legal)
    hand, plan = at[HAND, seat], _plan(rules, at, seat, trick)
    out, ruffed = trick.live & ~hand, 0
    for other in range(rules.seats):
        if at[TEAM, other] != at[TEAM, seat] and out & rules.trumps & ~at[VOIDS, other]:
            ruffed |= at[VOIDS, other]
    is_ours = trick.led != NONE and at[TEAM, trick.taker] == at[TEAM, seat]
    chosen, most = NONE, -9999
    while legal:
        card = lowest_bit(legal)
        legal &= legal - 1
        if is_beginner:
            merit = _as_a_beginner(rules, worth[card], trick, card, plan, is_ours)
        elif plan == _DODGE:
            merit = _dodging(rules, worth[card], trick, card, hand, out)
        elif plan == _DUCK:
            merit = _ducking(rules, trick, card, out)
        elif plan == _COVER:
            merit = _covering(rules, trick, card, is_ours)
        else:
            merit = _winning(rules, trick, card, hand, out, ruffed, is_ours)
        if merit > most:
            chosen, most = card, merit
    return chosen


@inner
def _plan(rules: PackedRules, at: Ints, seat: int, trick: Trick) -> int:
    if rules.aim == AVOID:
        most = total = 0
        for other in range(rules.seats):
            most, total = max(most, at[POINTS, other]), total + at[POINTS, other]
        return _WIN if rules.moon and most == total >= rules.moon else _DODGE
    if rules.aim == EXACTLY:
        return _DUCK if at[TRICKS, seat] == at[BID, seat] else _WIN
    if rules.aim != AT_LEAST:
        return _WIN
    ours = theirs = 0
    covers = lurks = False
    for other in range(rules.seats):
        is_partner = at[TEAM, other] == at[TEAM, seat]
        if is_partner:
            ours += at[BID, other] - at[TRICKS, other]
        else:
            theirs += at[BID, other] - at[TRICKS, other]
        if rules.has_nil and at[BID, other] == 0 and at[TRICKS, other] == 0:
            if other == seat:
                return _DUCK
            is_winning = trick.led != NONE and trick.taker == other
            covers |= is_partner and (is_winning or at[CARD, other] == NONE)
            lurks |= is_winning and not is_partner
    if covers:
        return _COVER
    cannot_be_set = 2 * theirs <= count_bits(at[HAND, seat]) - 1
    return _DUCK if lurks or (ours <= 0 and cannot_be_set) else _WIN


@inner
def danger(rules: PackedRules, points: int, card: int, hand: int, out: int) -> int:
    """Rate how much a seat that avoids points wants to be rid of a card."""
    if rules.costly >> card & 1:
        return 200
    if out & rules.costly & suit_of(card) & (1 << card) - 1:
        return 150
    below = lower(out, card)
    merit = 100 * below // (below + higher(out, card) + 1) + 12 * points - 7 * lower(hand, card)
    guards = (hand | out) & rules.costly & suit_of(card)
    return merit - 3 * count_bits(hand & suit_of(card)) - (35 if guards else 0)


@inner
def _dodging(rules: PackedRules, points: int, trick: Trick, card: int, hand: int, out: int) -> int:
    suit, rank = suit_of(card), card % 13
    above, below = higher(out, card), lower(out, card)
    is_costly = rules.costly >> card & 1
    catches = out & rules.costly & suit & (1 << card) - 1
    is_early = above + below >= 2 * rules.seats - 1 and not points and not catches
    if trick.led == NONE:
        risk = 100 * below // (above + below) if above else 130
        merit = (rank - risk // 3 if is_early else -risk) - 5 * count_bits(hand & suit)
        if catches or (is_costly and risk):
            return merit - 200
        if hand & rules.costly & suit:
            return merit - 40
        smokes_out = out & rules.costly & suit and not hand & suit & -rules.costly
        return merit + 30 if smokes_out else merit
    if not beats(rules, card, trick.best):
        if suit != suit_of(trick.led):
            return 200 + danger(rules, points, card, hand, out)
        return 100 + rank + 50 * is_costly
    at_stake = trick.points + points
    if not trick.to_come:
        return 98 + rank if not at_stake else rank - 20 * at_stake
    if is_early and not at_stake:
        return 110 + rank if count_bits(hand) == rules.hand_size else 80 + rank
    return -rank - 20 * points - (100 if catches else 0)


@inner
def _ducking(rules: PackedRules, trick: Trick, card: int, out: int) -> int:
    below = lower(out, card)
    height = 100 * below // (below + higher(out, card) + 1) + 60 * (rules.trumps >> card & 1)
    if trick.led == NONE:
        return -height - (0 if higher(out, card) else 100)
    if not beats(rules, card, trick.best):
        return 200 + height
    return -height if trick.to_come else height


@inner
def _covering(rules: PackedRules, trick: Trick, card: int, partner_wins: bool) -> int:
    rank, is_trump = card % 13, rules.trumps >> card & 1
    if trick.led == NONE:
        return rank - 3 * is_trump
    if not beats(rules, card, trick.best):
        return -rank - 30 * is_trump
    is_ruff = suit_of(card) != suit_of(trick.led)
    return 100 - rank if partner_wins or is_ruff else 100 + rank


@inner
def _winning(
    rules: PackedRules, trick: Trick, card: int, hand: int, out: int, ruffed: int, is_ours: bool
) -> int:
    suit, rank, is_trump = suit_of(card), card % 13, rules.trumps >> card & 1
    is_top, length = not higher(out, card), count_bits(hand & suit)
    if trick.led == NONE:
        if is_trump:
            return 50 + 3 * length if is_top else 5 * length - rank - 10
        if suit & ruffed or (out & rules.trumps and count_bits(out & suit) < rules.seats - 1):
            return 5 - rank
        if is_top:
            return 100 + count_bits(out & suit)
        return 30 - rank + (-3 * length if hand & rules.trumps else 2 * length)
    low = -rank - 30 * is_trump - (15 if is_top else 0)
    if not beats(rules, card, trick.best):
        return low
    is_ruff = suit != suit_of(trick.led)
    if is_ours and (not trick.to_come or not higher(out, trick.best) or not (is_top or is_ruff)):
        return low - 100
    if is_top or is_ruff or not trick.to_come:
        return 100 - rank
    return 40 + rank if trick.to_come == 1 else low


@inner
def _as_a_beginner(
    rules: PackedRules, points: int, trick: Trick, card: int, plan: int, is_ours: bool
) -> int:
    """Rate a card for this trick alone: the lowest to lose it, and the highest to win it."""
    rank, is_trump = card % 13, rules.trumps >> card & 1
    low = -rank - 30 * is_trump
    if plan in (_DODGE, _DUCK):
        is_discard = trick.led != NONE and suit_of(card) != suit_of(trick.led)
        return rank + 20 * points - 40 * is_trump if is_discard else low - points
    if trick.led == NONE:
        return rank
    if beats(rules, card, trick.best):
        return low - 100 if is_ours and plan != _COVER else 100 + rank
    return low
