"""These checks find a moment that shows a hidden card, and a hint or player that peeks."""

import random
from collections import Counter
from collections.abc import Sequence

from cardtable.api import UNKNOWN, Card, State
from cardtable.api.moves import moved_positions
from cardtable.engine.game.players import LEVELS
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight
from cardtable.kit.hidden.lookalike_deals import lookalike_deals, turns_of
from cardtable.kit.hidden.visible_text import VisibleText, contrast
from cardtable.kit.trial import count_cards, fresh_game, require
from cardtable.search.hints import hint
from cardtable.search.players import choose

_DEEPEST = 40


def check_moments(session: Session) -> None:
    """A moment flashes no card that is hidden before and after, but for those that are played."""
    for cursor, turn in enumerate(turns_of(session)):
        session.cursor = cursor
        before, move = turn.before, turn.move
        quiet = [s for s, caption in zip(turn.moments, turn.captions, strict=True) if not caption]
        if not (before and move and quiet):
            continue
        played = Counter(before[move.source][i].up for i in moved_positions(before, move))
        for seat in range(1, session.game.seats() + 1):
            allowed = _showing(before, seat) + _showing(turn.after, seat) + played
            for moment in quiet:
                shown = _showing(moment, seat) - allowed
                require(
                    not shown,
                    f"a moment of the move {move} shows the hidden {' '.join(map(str, shown))}. "
                    "If the rules reveal it, give the moment a caption.",
                )


def _showing(state: State, seat: int) -> Counter[Card]:
    cards = count_cards(in_sight(state, seat))
    del cards[UNKNOWN]
    return cards


def check_advice(session: Session) -> None:
    """A lookalike deal gets the same hint, and the same moves from computer players."""
    chance, every_turn = random.Random(session.deal), turns_of(session)
    last = min(_DEEPEST, len(session.steps) - 1)
    if last < 0:
        return
    session.seek(chance.randint(min(1, last), last))
    turns, unseen = every_turn[: session.cursor + 1], set(session.view().unseen)
    places = [place for place, card in enumerate(session.cards) if card in unseen]
    swaps = [(place, chance.choice(places)) for place in places]
    announced, twin = [(turn.move, turn.numbers()) for turn in turns], session.cards
    for cards, replayed in lookalike_deals(session, turns, session.state.turn, swaps):
        if [(turn.move, turn.numbers()) for turn in replayed] == announced:
            twin = tuple(cards)
    ours, theirs = (_advice(session, cards) for cards in (session.cards, twin))
    for what, told in ours.items():
        require(
            told == theirs[what],
            f"{what} depends on hidden cards, or on chance: {contrast(told, theirs[what])}.",
        )


def _advice(original: Session, cards: Sequence[Card]) -> VisibleText:
    """Return the hint and each level's move. A new game deals, in case it remembers the cards."""
    game = fresh_game(original.game)
    session = Session(game, cards=cards)
    for move in original.moves:
        session.play(move)
    view = session.view()
    found = hint(game, view)
    require(found.move in (None, *view.moves), f"the hint {found.move} is not a legal move.")
    choices = [choose(game, view, level) for level in LEVELS if game.seats() > 1]
    for choice in choices:
        require(choice in view.moves, f"the computer player's move {choice} is not legal.")
    return {
        "the hint": [(str(found.move), found.reason)],
        "a computer player's move": [str(choice) for choice in choices],
    }
