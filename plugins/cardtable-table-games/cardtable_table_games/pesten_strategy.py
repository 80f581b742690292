"""These rules of thumb rate Pesten's moves, and give the hint its reasons."""

from cardtable.api import Card, Move, State, View, card_sign, player_name, suit_name, tr, trn
from cardtable_table_games.dealing import hand_of
from cardtable_table_games.pesten_rules import EIGHT, JACK, Rules, penalty

_NEARLY_OUT = 2
_RECENT_PLAYS = 10
_CARDS_IN_A_LOOP = 4


def rate(rules: Rules, state: State, move: Move) -> float:
    hand = state[hand_of(state)]
    if move.data:
        return sum(
            [2 + rules.plays_again(c) for c in hand if c.suit == move.data and not _is_wild(c)]
        )
    if not move.cards:
        return -20
    card = move.cards[0]
    rest = [other for other in hand if other is not card]
    length = sum([other.suit == card.suit and not _is_wild(other) for other in rest])
    if _is_wild(card):
        rating = 6.0 if len(hand) <= _NEARLY_OUT else -10 + card.joker
    elif rules.plays_again(card):
        rating = 10 + length if _follow_ups(card, rest) else -5
    else:
        rating = length + (1.5 if rules.is_special(card) else 0) - (3 if penalty(card) else 0)
    if rest and rules.plain_finish and all(map(rules.is_special, rest)):
        rating -= 0 if rules.is_special(card) else 15
    if (penalty(card) or card.rank == EIGHT) and _next_hand(rules, state) <= _NEARLY_OUT:
        rating += 16
    return rating


def way_out_of_a_loop(view: View) -> Move | None:
    """Pick a move by chance if the same few cards keep being played, or else return None.

    With the stock gone, a few seats can hand the same cards round while the others get no turn.
    """
    recent = [move.cards for _, move in view.played if move.cards][-_RECENT_PLAYS:]
    if len(recent) == _RECENT_PLAYS and len(set(recent)) <= _CARDS_IN_A_LOOP:
        return view.moves[view.seed % len(view.moves)]
    return None


def reason(rules: Rules, state: State, move: Move) -> str:
    hand = state[hand_of(state)]
    if move.data:
        count = sum(card.suit == move.data for card in hand)
        words = trn(
            "You hold {n} card in {suit}.",
            "You hold {n} cards in {suit}.",
            count,
            suit=suit_name(str(move.data)),
        )
        return words if count else ""
    if not move.cards or len(hand) == 1:
        return ""
    card, name = move.cards[0], player_name(rules.seat_after(state))
    rest = [other for other in hand if other is not card]
    if penalty(card):
        owed = state.data["owed"] + penalty(card)
        return tr("{name} must draw {n}, or pass it on.", name=name, n=owed)
    if card.rank == EIGHT and _next_hand(rules, state) <= _NEARLY_OUT:
        return tr("Skips {name}, who is nearly out.", name=name)
    if rules.plays_again(card) and any(rules.fits(rules.play(state, move), c) for c in rest):
        return tr("You play again, and have a card to follow it with.")
    if rules.plain_finish and rules.is_special(card) and len(hand) <= _NEARLY_OUT + 1:
        return tr("You cannot go out with this card, so play it while you can.")
    if wild := next((other for other in rest if _is_wild(other) and not _is_wild(card)), None):
        return tr("Keeps {card} for when nothing else fits.", card=card_sign(wild))
    if not _is_wild(card) and any(other.suit == card.suit for other in rest):
        return tr("The suit is then {suit}, of which you hold more.", suit=suit_name(card.suit))
    return ""


def _is_wild(card: Card) -> bool:
    return card.joker or card.rank == JACK


def _follow_ups(card: Card, rest: list[Card]) -> bool:
    return any(c.suit == card.suit or c.rank == card.rank or _is_wild(c) for c in rest)


def _next_hand(rules: Rules, state: State) -> int:
    return len(state[f"hand{rules.seat_after(state)}"])
