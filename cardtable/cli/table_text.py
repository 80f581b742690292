"""A table as text for people."""

from cardtable.cli.console import say
from cardtable.engine.game.options import options_of, spell
from cardtable.engine.game.session import Session


def print_table(session: Session) -> None:
    deal = "a given deal" if session.deal is None else f"deal {session.deal}"
    deal += f", the daily deal of {session.daily}" if session.daily else ""
    options = " ".join(f"{key}={spell(value)}" for key, value in options_of(session.game).items())
    say(f"{session.game.title}, {deal}" + (f" ({options})" if options else ""))
    piles = session.state.piles
    width = max(map(len, piles))
    for name, cards in piles.items():
        say(f"  {name:<{width}}  {' '.join(map(str, cards))}".rstrip())
    say(status_line(session))


def status_line(session: Session) -> str:
    line = f"{session.status}, score {session.score}, moves made {session.move_count}"
    if len(session.players) == 1 or session.status == "lost":
        return line
    if session.winner:
        return f"{line}, seat {session.winner} has won"
    return f"{line}, seat {session.state.turn} to move"
