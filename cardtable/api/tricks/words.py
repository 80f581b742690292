"""What a trick game says: the log, prompts, figures, and why a move is refused."""

from cardtable.api.cards import Card
from cardtable.api.layout import Figure
from cardtable.api.moves import Move
from cardtable.api.state import State
from cardtable.api.text import card_sign, player_name, suit_name, suit_sign, tr, tr_later, trn
from cardtable.api.tricks import play
from cardtable.api.tricks.rules import TrickRules


def pass_label(state: State) -> str:
    """Return the label in English, because readers of several languages share a move."""
    places, seats = state.data["passing"], play.seats_of(state)
    if places == 1:
        return tr_later("Pass left")
    if places == seats - 1:
        return tr_later("Pass right")
    return tr_later("Pass across") if 2 * places == seats else tr_later("Pass the cards")


def prompt(rules: TrickRules, state: State) -> str:
    if state.data["phase"] == "pass":
        return trn(
            "Choose {n} card to pass. It goes to: {name}.",
            "Choose {n} cards to pass. They go to: {name}.",
            rules.pass_size,
            name=player_name(play.receiver(state, state.turn)),
        )
    if state.data["phase"] == "bid":
        return tr("How many tricks will you take?")
    received = " ".join(map(card_sign, play.just_received(rules, state, state.turn)))
    return tr("You were passed {cards}.", cards=received) if received else ""


def why_first(rules: TrickRules, state: State) -> str:
    if state.data["phase"] == "play":
        for duty, cards in play.duties(rules, state):
            if duty == "open":
                return _breach(duty, cards[0], cards[0])
    return ""


def log_line(rules: TrickRules, state: State, move: Move) -> str:
    if state.data["phase"] == "pass":
        return trn("Passed {n} card", "Passed {n} cards", rules.pass_size)
    if state.data["phase"] == "bid":
        return tr("Bid {n}", n=move.data)
    card, laid = card_sign(move.cards[0]), play.lay(rules, state, move.cards[0])
    if play.is_complete(laid):
        return f"{card} · {caption(rules, laid)}"
    return tr("Led {card}", card=card) if state.turn == state.data["leader"] else card


def caption(rules: TrickRules, complete: State) -> str:
    name = player_name(play.taker(rules, complete))
    if points := sum(rules.worth[card] for card in play.trick(complete).values()):
        return trn("Trick: {name}, {n} point", "Trick: {name}, {n} points", points, name=name)
    return tr("Trick: {name}", name=name)


def figures(rules: TrickRules, state: State) -> list[Figure]:
    found, trumps = [], state.data["trumps"]
    if trumps:
        found.append(Figure(tr("Trumps"), suit_sign(trumps), suit_name(trumps)))
    elif rules.bidding or rules.turns_trumps:
        found.append(Figure(tr("Trumps"), tr("None")))
    return found


def seat_figures(rules: TrickRules, state: State, seat: int) -> list[Figure]:
    data, found = state.data, []
    if rules.bidding:
        bids = data["bids"]
        found.append(Figure(tr("Bid"), str(bids[seat - 1]) if seat <= len(bids) else "–"))
    found.append(Figure(tr("Tricks"), str(data["tricks"][seat - 1])))
    if rules.points:
        found.append(Figure(tr("Points"), str(data["points"][seat - 1])))
    return found


def refusal(rules: TrickRules, state: State, move: Move) -> str:
    """Return why a move is refused, or "" if it breaks none of the rules of tricks."""
    phase, seat = state.data["phase"], state.turn
    if move.source != f"hand{seat}":
        return tr("Only the cards in your own hand can be played.")
    if phase == "pass":
        return prompt(rules, state)
    if phase == "bid":
        return tr("Make your bid first.")
    if len(move.cards) != 1:
        return tr("Play one card.")
    for duty, cards in play.duties(rules, state):
        if move.cards[0] not in cards:
            return _breach(duty, move.cards[0], cards[0])
    return tr("Play it to your own place in the middle.") if move.target else ""


def _breach(duty: play.Duty, tried: Card, allowed: Card) -> str:
    card = card_sign(tried)
    match duty:
        case "open":
            return tr("{card} opens the first trick.", card=card_sign(allowed))
        case "hold back":
            return tr("{card} cannot be led until its suit has been broken.", card=card)
        case "follow":
            return tr("You must follow suit: {suit}.", suit=suit_name(allowed.suit))
        case "trump":
            return tr("You cannot follow suit, so you must play a trump.")
        case "first trick":
            return tr("{card} cannot be played to the first trick.", card=card)
