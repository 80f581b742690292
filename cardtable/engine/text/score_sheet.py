"""Builds the tally beside each player's name, and the score sheet after a deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.api import Card, Figure, card_sign, tr
from cardtable.engine.game.match import Result
from cardtable.engine.game.session import Session
from cardtable.engine.text.names import seat_name
from cardtable.engine.visibility.seat_view import held_piles

_DEALS_LISTED = 6


@dataclass(frozen=True)
class SheetRow:
    name: str
    cells: tuple[str, ...]
    won: bool


@dataclass(frozen=True)
class Sheet:
    headings: tuple[str, ...]
    rows: tuple[SheetRow, ...]


def tallies(session: Session) -> dict[int, Figure]:
    """Return each seat's total or wins in the match. A deal counts once it has ended."""
    if session.match is None:
        return {}
    results = _results(session)
    by_points = has_points(session)
    label = tr("Total") if by_points else tr("Wins")

    def count(person: int) -> int:
        return sum(r.score_of(person) if by_points else person in r.winners for r in results)

    return {seat: Figure(label, str(count(session.person_at(seat)))) for seat in _seats(session)}


def sole_winners(session: Session, winners: tuple[int, ...]) -> tuple[int, ...]:
    """Return the winners, or nobody if all the seats tied."""
    return () if len(winners) == len(session.players) > 1 else winners


def has_points(session: Session) -> bool:
    return bool(session.game.match_goal()) or any(any(r.scores) for r in _results(session))


def score_sheet(session: Session) -> Sheet:
    """Build a row for each player or team, in the same order after every deal."""
    results, teams = _results(session), _sides(session)
    seats = [team[0] for team in teams]
    # Where nobody got rid of their cards, the hands on the table tell more than a list would.
    was_shed = not all(_cards_left(session, [seat]) for seat in _seats(session))
    columns = {tr("Cards left"): [_cards_left(session, team) if was_shed else "" for team in teams]}
    if has_points(session):
        listed = 1 if any(columns[tr("Cards left")]) else _DEALS_LISTED
        for number, result in list(enumerate(results, 1))[-listed:]:
            points = [str(result.score_of(session.person_at(seat))) for seat in seats]
            columns[tr("Deal {number}", number=number)] = points
    if tally := tallies(session):
        columns[tally[1].label] = [tally[seat].value for seat in seats]
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    winners = (session.match and session.match_winners) or session.winners
    rows = (
        SheetRow(" + ".join(seat_name(session, s) for s in team), tuple(cells), team[0] in winners)
        for team, *cells in zip(teams, *columns.values(), strict=True)
    )
    return Sheet(tuple(columns), tuple(rows))


def _sides(session: Session) -> list[list[int]]:
    teams = [sorted(team, key=session.person_at) for team in session.game.seat_teams()]
    return sorted(teams, key=lambda team: session.person_at(team[0]))


def _seats(session: Session) -> range:
    return range(1, len(session.players) + 1)


def _results(session: Session) -> tuple[Result, ...]:
    earlier = session.match.results if session.match else ()
    return earlier if session.legal_moves else (*earlier, session.result)


def _cards_left(session: Session, seats: Sequence[int]) -> str:
    def height(card: Card) -> tuple[int, str]:
        return 13 if card.joker else (card.rank - 2) % 13, card.suit

    state = session.state
    cards = [card for seat in seats for pile in held_piles(state, seat) for card in state[pile]]
    return " ".join(map(card_sign, sorted(cards, key=height)))
