"""The hint is the move of `hard`, with a true reason for it."""

from cardtable.api import UNKNOWN, Hint, Move, State, View, card_sign, tr
from cardtable_kolmonen.players.grades import grade
from cardtable_kolmonen.players.hard import face_up_choices, hard, swap_toward, wanted_face_up
from cardtable_kolmonen.players.repetition import is_repeat
from cardtable_kolmonen.players.simple import usual_play
from cardtable_kolmonen.rules import CHANCE, TEN, TWO, Rules, cards_held, playing_from
from cardtable_kolmonen.stalemate import is_deadlock


def hint(rules: Rules, view: View) -> Hint:
    if view.state.data["swapping"]:
        return _swap_hint(rules, view)
    move = hard(rules, view)
    if is_repeat(view) and is_deadlock(rules, view.state):
        return Hint(move, tr("Whatever anyone plays, these cards will go round until a stalemate."))
    return Hint(move, reason(rules, view, move))


def _swap_hint(rules: Rules, view: View) -> Hint:
    wanted = wanted_face_up(rules, view)
    move = swap_toward(rules, view, wanted)
    by_the_book = wanted == face_up_choices(rules, view)[0]
    if not move.onto:
        if by_the_book:
            return Hint(move, tr("Your best cards are on the table."))
        return Hint(move, tr("In trial games, these face-up cards beat showing your highest ones."))
    held = move.cards[0]
    fields = {"held": card_sign(held), "shown": card_sign(move.onto)}
    if rules.is_special(held):
        text = tr("{held} fits on anything, so save it on the table for the end.", **fields)
    elif [card.rank for card in wanted].count(held.rank) > 1:
        text = tr("Put {held} on the table: cards of one rank leave it in one move.", **fields)
    elif grade(rules, held) > grade(rules, move.onto):
        text = tr("{held} is stronger than {shown}, so save it on the table for the end.", **fields)
    else:
        text = tr("Holding {shown} in your hand from the start won more trial games.", **fields)
    return Hint(move, text)


def reason(rules: Rules, view: View, move: Move) -> str:
    state = view.state
    if move.position is not None:
        if len(state[move.source]) == 1 and "first_out" in state.data:
            return tr("Turn your last card: if it fits, you are out.")
        if len(state[move.source]) == 1:
            return tr("Turn your last card: if it fits, you win.")
        return tr("Nobody knows the face-down cards, so one is as good as another.")
    if move == CHANCE and not any(other.cards for other in view.moves):
        return tr("None of your cards fits, but the stock's top card may.")
    if len(view.moves) == 1 and not move.cards:
        return tr("None of your cards fits, so you must take the pile.")
    if move.cards and (effect := _effect(rules, state, move)):
        return effect
    if len(view.moves) > 1 and is_repeat(view):
        return tr("This position has come up before, so vary your play to leave the circle.")
    if move == CHANCE:
        return tr("Taking a chance did better in trial games than playing from your hand.")
    if not move.cards:
        return tr("Taking the pile now won more trial games than playing on.")
    return _why_these_cards(rules, view, move)


def _effect(rules: Rules, state: State, move: Move) -> str:
    """Say what the move is sure to bring about, if that is reason enough."""
    after = rules.play(state, move)
    if not cards_held(after, state.turn):
        if "first_out" in state.data:
            return tr("This leaves you with no cards, so you cannot lose.")
        return tr("This leaves you with no cards, and wins the game.")
    if after.turn == state.turn:
        if after["pile"]:
            return tr("An eight skips the other player, and you play again.")
        if move.cards[0].rank == TEN:
            return tr("A ten burns the pile, and you lead again.")
        return tr("Four of a rank burn the pile, and you lead again.")
    demand, theirs = rules.demand(after["pile"]), after[playing_from(after)]
    if demand and UNKNOWN not in theirs and not any(rules.fits(c, demand) for c in theirs):
        if rules.chance and after["stock"]:
            return tr("The next player has nothing to play on {card}.", card=card_sign(demand.card))
        return tr(
            "The next player has nothing to play on {card}, and must take the pile.",
            card=card_sign(demand.card),
        )
    return ""


def _why_these_cards(rules: Rules, view: View, move: Move) -> str:
    card = move.cards[0]
    usual = usual_play(rules, view.state, view.moves).cards
    if card.rank != usual[0].rank:
        return tr(
            "This won more trial games than the usual play, {usual}.", usual=card_sign(usual[0])
        )
    if rules.is_special(card):
        if card.rank == TWO:
            return tr("No ordinary card of yours fits, but a two goes on anything.")
        if card.joker:
            return tr("No ordinary card of yours fits, but a joker goes on anything.")
        return tr("No ordinary card of yours fits, but a clear three goes on anything.")
    if len(move.cards) < len(usual):
        return tr("Play your lowest ordinary rank that fits, but keep some of it for a later turn.")
    if all(other.cards[0].rank == card.rank for other in view.moves if other.cards):
        return tr("No other rank of yours fits.")
    if len(move.cards) > 1:
        return tr("Shed all of your lowest ordinary rank that fits, and keep the better cards.")
    return tr("Shed your lowest ordinary card that fits, and keep the better ones.")
