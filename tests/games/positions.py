"""Positions to test rules on."""

from cardtable.api import Card
from cardtable.engine.game.session import Session
from cardtable.support.errors import InputError


def cards(text):
    return tuple(map(Card, text.split()))


def text_of(pile):
    return " ".join(map(str, pile))


class Position(Session):
    """A game that starts from these piles, with all the others empty."""

    def __init__(self, game, **piles):
        super().__init__(game, deal=1)
        laid = dict.fromkeys(self.opening.piles, "") | piles
        self.opening = self.opening.with_piles({name: cards(text) for name, text in laid.items()})
        self.seek(0)

    def __getitem__(self, pile):
        return text_of(self.state[pile])


def play(session, moves):
    for move in moves.split():
        session.play(move)
    return session


def take(session, *slots):
    return play(session, " ".join(f"t{slot}-waste" for slot in slots))


def listed(session):
    return {move.text for move in session.legal_moves}


def refusal(session, move):
    try:
        session.play(move)
    except InputError as error:
        return str(error)
    raise AssertionError(f"{move} was played")


def figures(session):
    shown = session.game.figures(session.state, session.score, session.clock.seconds)
    return {figure.label: f"{figure.value} {figure.note}".strip() for figure in shown}


def awards(session):
    return list(session.game.awards(session.state_at(session.cursor - 1), session.state))


def one_long_chain(game, slots):
    """A deal whose slots can all be taken from the last to the first, with no draw."""
    pack = list(game.pack())
    chain = pack[: slots + 1]
    return Session(game, cards=chain[::-1] + pack[slots + 1 :])
