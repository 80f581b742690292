"""Works out which deal comes next: the match's next one, or a fresh start."""

from dataclasses import replace
from typing import NamedTuple

from cardtable.engine.game.match import Match
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.engine.table.referee import Referee


class NextDeal(NamedTuple):
    players: tuple[Player, ...]
    match: Match | None
    number: int | None = None
    """The deal's number, if its cards have been seen before."""


def next_deal(referee: Referee) -> NextDeal:
    """After a finished deal the match goes on, with the dealer moved on. Otherwise it is new."""
    session, match = referee.session, referee.session.match
    if match is None:
        return NextDeal(session.players, None)
    if referee.turn or session.match_winners is not None:
        return NextDeal(session.first_seating, Match())
    following = match.after(session.result, session.aids.kind == "shown")
    return NextDeal(following.by_seat(session.first_seating), following, match.next_deal)


def would_end_match(referee: Referee) -> bool:
    """Return whether a new deal now would give up the totals of earlier deals."""
    match = referee.session.match
    return bool(referee.turn and match and match.results)


def remember_next_deal(back: Session, left: Session) -> None:
    """Keep the number of a deal that is undone within a match, so that nobody escapes bad cards."""
    earlier, later = back.match, left.match
    if earlier and later and earlier.id == later.id and len(earlier.results) < len(later.results):
        back.match = replace(earlier, next_deal=left.deal)
