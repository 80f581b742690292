"""What the table says: the log, captions, figures, and why a move is refused."""

from collections.abc import Iterable, Sequence

from cardtable.api import Card, Figure, Move, State, tr, trn
from cardtable_kolmonen.rules import TEN, Landing, Rules, playing_from, reverses

_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def face(card: Card) -> str:
    """A card in short, such as 10♥."""
    return tr("Joker") if card.joker else card.code[0].replace("T", "10") + _SIGNS[card.suit]


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def log_line(rules: Rules, state: State, move: Move) -> str:
    if move.target == "pile":
        landing = rules.land(state, move)
        return _play_line(landing) if move.position is None else _blind_line(landing)
    if move.source == "pile":
        return trn("Took the pile ({n} card)", "Took the pile ({n} cards)", len(state["pile"]))
    if move.onto:
        return tr(
            "Put {held} on the table for {shown}", held=faces(move.cards), shown=face(move.onto)
        )
    return tr("Ready")


def _play_line(landing: Landing) -> str:
    cards = landing.cards
    shown = faces(cards)
    if landing.burns:
        if cards[0].rank != TEN:
            return tr("Burnt the pile with four of a rank: {cards}", cards=shown)
        return trn("Burnt the pile with a ten", "Burnt the pile with {n} tens", len(cards))
    if reverses(cards):
        return tr("A joker: the direction changes")
    if cards[0].joker:
        return tr("Two jokers: the direction stays")
    if len(cards) == 1:
        return tr("Played {card}", card=shown)
    if len(cards) == 2:
        return tr("Two {ranks}: {cards}", ranks=_counted_rank(cards[0].rank), cards=shown)
    return tr("Three {ranks}: {cards}", ranks=_counted_rank(cards[0].rank), cards=shown)


def _counted_rank(rank: int) -> str:
    """A rank as it reads after a number above one."""
    names = (
        *(tr("aces"), tr("twos"), tr("threes"), tr("fours"), tr("fives"), tr("sixes")),
        *(tr("sevens"), tr("eights"), tr("nines"), tr("tens"), tr("jacks"), tr("queens")),
        tr("kings"),
    )
    return names[rank - 1]


def _blind_line(landing: Landing) -> str:
    card = faces(landing.cards)
    if not landing.fits:
        return trn(
            "Turned {card} blind and took the pile ({n} card)",
            "Turned {card} blind and took the pile ({n} cards)",
            len(landing.state["pile"]),
            card=card,
        )
    if landing.burns:
        return tr("Turned {card} blind and burnt the pile", card=card)
    if reverses(landing.cards):
        return tr("Turned a joker blind: the direction changes")
    return tr("Turned {card} blind, and it fits", card=card)


def caption(landing: Landing, blind: bool) -> str:
    if not blind:
        return tr("Burn!") if landing.burns else ""
    if landing.burns:
        return tr("It fits. Burn!")
    return tr("It fits!") if landing.fits else tr("It does not fit")


def figures(rules: Rules, state: State) -> list[Figure]:
    pile = state["pile"]
    to_beat = rules.to_beat(pile)
    note = ""
    if to_beat and to_beat is not pile[-1]:
        note = tr("under a joker") if pile[-1].joker else tr("under a clear three")
    return [
        Figure(tr("To beat"), face(to_beat) if to_beat else tr("Any"), note),
        Figure(tr("Direction"), "↻" if state.data["direction"] == 1 else "↺"),
    ]


def refusal(rules: Rules, state: State, move: Move) -> str:
    kind = move.source.rstrip("0123456789")
    if kind == "stock":
        return tr("Your hand is refilled from the stock by itself, after you play.")
    if kind == "burnt":
        return tr("Burnt cards are out of the game.")
    if kind not in ("", "pile") and move.source != f"{kind}{state.turn}":
        return tr("Those are another player's cards.")
    if state.data["swapping"]:
        if kind == "down":
            return tr("Nobody may look at a face-down card.")
        return tr("Swap a card from your hand with one of your face-up cards, or say Ready.")
    if not kind:
        return tr("The swap is over.")
    if kind == "pile":
        return _why_not_take(state, move)
    if move.source != playing_from(state):
        if state[f"hand{state.turn}"]:
            return tr("Play all the cards in your hand first.")
        return tr("Play your face-up cards first.")
    if move.target not in ("", "pile"):
        return tr("Cards are played to the pile in the middle.")
    if kind == "down":
        return tr("Face-down cards are turned one at a time.")
    return _why_not_play(rules, state, move.cards or state[move.source][-move.count :])


def _why_not_take(state: State, move: Move) -> str:
    if not state["pile"]:
        return tr("An empty pile cannot be taken.")
    if move.target not in ("", f"hand{state.turn}"):
        return tr("The pile can only go to your own hand.")
    if 1 < move.count < len(state["pile"]):
        return tr("The pile is taken whole.")
    if playing_from(state).startswith("down"):
        return tr("You must try one of your face-down cards.")
    return tr("You may take the pile only when none of your cards fits.")


def _why_not_play(rules: Rules, state: State, cards: Sequence[Card]) -> str:
    if len({card.rank for card in cards}) > 1:
        return tr("Cards played together must be of one rank.")
    to_beat = rules.to_beat(state["pile"])
    if not to_beat or rules.fits(cards[0], to_beat):
        return tr("You do not hold those cards.")
    fields = {"card": face(cards[0]), "top": face(to_beat)}
    if any(rules.fits(card, to_beat) for card in state[playing_from(state)]):
        return tr("{card} is too low: you must equal or beat {top}.", **fields)
    return tr("None of your cards equals or beats {top}, so take the pile.", **fields)
