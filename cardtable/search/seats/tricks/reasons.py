"""Words why a move at a trick table is good. Each reason states only what the seat sees."""

from cardtable.api import Card, Move, Tricks, View, tr, trn
from cardtable.api.text import card_sign, player_name, suit_name
from cardtable.search.seats.tricks.candidates import Forecast, Situation
from cardtable.search.seats.tricks.rewards import aims_of

_WORTH_A_SHOT = 0.15


def reason(game: Tricks, view: View, move: Move, forecast: Forecast) -> str:
    data = view.state.data
    size = len(view.state[f"hand{view.seat}"]) + sum(data["tricks"])
    now = Situation(game, view, aims_of(game, size))
    if data["phase"] == "bid":
        if not move.data and forecast.tricks < 0.5:
            return tr("This hand can duck: in most trial deals it took no trick.")
        return trn(
            "This hand is good for about {n} trick, going by trial deals.",
            "This hand is good for about {n} tricks, going by trial deals.",
            round(forecast.tricks),
        )
    if now.aims.has_moon and now.aims.avoids and forecast.sweeps > _WORTH_A_SHOT:
        return tr(
            "Keeps open the chance to take every point, which worked in {n}% of trial deals.",
            n=round(100 * forecast.sweeps),
        )
    if data["phase"] == "pass":
        return _for_a_pass(now, move.cards)
    card = move.cards[0]
    if now.led is None:
        words = _for_a_lead(now, card)
    else:
        words = _for_taking(now, view, card) if now.beats(card) else _for_losing(now, view, card)
    return words or tr("No other card did better in trial deals played out from here.")


def _for_a_pass(now: Situation, cards: tuple[Card, ...]) -> str:
    words, kept = [], [card for card in now.hand if card not in cards]
    dearest = max(now.rules.worth, key=now.rules.worth.__getitem__)
    if now.aims.avoids and now.rules.worth[dearest] > 1:
        if dearest in cards:
            words.append(tr("Gets rid of {card}.", card=card_sign(dearest)))
        elif dearest not in kept and any(_tops(now, card, dearest) for card in cards):
            words.append(tr("Gets rid of a card that could catch {card}.", card=card_sign(dearest)))
    emptied = [card.suit for card in cards if all(other.suit != card.suit for other in kept)]
    if emptied:
        words.append(
            tr("Keeps no {suit}, so that you may soon discard.", suit=suit_name(emptied[0]))
        )
    return " ".join(words) or tr("Of the passes tried, this one did best in trial deals.")


def _tops(now: Situation, card: Card, other: Card) -> bool:
    return card.suit == other.suit and now.rules.strength[card] > now.rules.strength[other]


def _wants_none(now: Situation) -> bool:
    data, seat = now.state.data, now.seat - 1
    if now.aims.is_exact:
        return bool(data["bids"][seat] == data["tricks"][seat])
    return now.aims.avoids or now.is_on_nil(now.seat)


def _for_a_lead(now: Situation, card: Card) -> str:
    above, suit = now.higher(card), suit_name(card.suit)
    others = [other for other in now.out if other.suit == card.suit]
    if any(now.is_on_nil(seat) for seat in now.team if seat != now.seat) and len(above) < 2:
        return tr("A high lead lets your partner, who bid nil, play under it.")
    if not above and not _wants_none(now):
        return tr("No higher card in {suit} is out.", suit=suit)
    dearest = max(above, key=now.rules.worth.__getitem__, default=None)
    if now.aims.avoids and dearest and now.rules.worth[dearest] > 1:
        return tr("Leading under {card} may force it out.", card=card_sign(dearest))
    if _wants_none(now) and above and len(above) == len(others):
        return tr("Every other card in {suit} that is out is higher.", suit=suit)
    if sum(other.suit == card.suit for other in now.hand) == 1:
        if card.suit != now.trumps and any(other.suit == now.trumps for other in now.hand):
            return tr("Your last card in {suit}: you can trump them from now on.", suit=suit)
        return tr("Your last card in {suit}: you can discard on them from now on.", suit=suit)
    if 2 * len(above) > len(others):
        return tr("A low lead, which will probably let somebody else take the trick.")
    if _wants_none(now) and len(others) > 6:
        return tr("Gets a high card out of the way while many {suit} are still out.", suit=suit)
    if card.suit == now.trumps and others:
        return tr("Draws trumps.")
    return ""


def _for_taking(now: Situation, view: View, card: Card) -> str:
    if now.taker in now.team and now.is_on_nil(now.taker):
        return tr("Covers your partner, who bid nil.")
    winners = [move.cards[0] for move in view.moves if now.beats(move.cards[0])]
    if _wants_none(now):
        points = sum(now.rules.worth[each] for each in (*now.trick.values(), card))
        is_lowest = not any(_tops(now, card, other) for other in winners)
        if now.aims.avoids and not points and not is_lowest and any(now.rules.worth.values()):
            return tr("The trick has no points in it so far: a chance to shed a high card.")
        if len(winners) < len(view.moves):
            return ""
        if now.is_last:
            return tr("You take this trick whatever you play.")
        if is_lowest and now.higher(card):
            return tr("You cannot play under, and your lowest may yet be beaten.")
        return ""
    if now.is_ruff(card):
        return tr("You cannot follow suit, so trump it.")
    if now.is_last:
        is_cheapest = not any(_tops(now, card, other) for other in winners)
        return (
            tr("Takes the trick as cheaply as you can.") if is_cheapest else tr("Takes the trick.")
        )
    if not now.higher(card):
        return tr("No higher card in {suit} is out.", suit=suit_name(card.suit))
    return tr("Beats the cards played so far, so it takes a higher one to win the trick.")


def _for_losing(now: Situation, view: View, card: Card) -> str:
    losers = [move.cards[0] for move in view.moves if not now.beats(move.cards[0])]
    is_discard = now.led is not None and card.suit != now.led.suit
    if now.aims.avoids and (points := now.rules.worth[card]) > 0:
        return trn(
            "Gets rid of {n} point on a trick that you cannot take with it.",
            "Gets rid of {n} points on a trick that you cannot take with it.",
            points,
        )
    if now.taker not in now.team and now.is_on_nil(now.taker):
        return tr("Stays under {name}, who bid nil.", name=player_name(now.taker))
    if now.taker in now.team and not now.is_on_nil(now.taker) and not _wants_none(now):
        return tr("Your partner is winning the trick.")
    if is_discard and sum(other.suit == card.suit for other in now.hand) == 1:
        return tr("Throws away your last card in {suit}.", suit=suit_name(card.suit))
    if not any(_tops(now, other, card) for other in losers) and _wants_none(now):
        if is_discard:
            return tr("Throws away your highest card in {suit}.", suit=suit_name(card.suit))
        return tr("Your highest card that still loses the trick.")
    if _wants_none(now):
        return tr("Stays out of the trick.")
    if any(_tops(now, card, other) for other in losers):
        return tr("Lets the trick go.")
    if len(losers) == len(view.moves):
        return tr("You cannot win this trick, so play low.")
    return tr("Plays low, and saves your better cards for later.")
