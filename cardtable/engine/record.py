"""Records: a session's start and moves as JSON, in a `.cardtable` file."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardtable.api import Card, Game, tr
from cardtable.engine.deals import check_deal_number
from cardtable.engine.errors import InputError, excerpt, located
from cardtable.engine.notation import parse_cards
from cardtable.engine.options import configure, options_of
from cardtable.engine.players import Player
from cardtable.engine.session import Session

FORMAT = 1
SUFFIX = ".cardtable"
MAX_BYTES = 5_000_000
MAX_MOVES = 100_000

GameLoader = Callable[[str], type[Game]]


@dataclass(frozen=True)
class Record:
    game: str
    options: dict[str, Any]
    deal: int | None
    cards: tuple[Card, ...] | None
    moves: tuple[str, ...] = ()
    seconds: float = 0
    rules: int | None = None
    players: tuple[Player, ...] = ()


def record_json(session: Session) -> dict[str, Any]:
    deal = {} if session.deal is None else {"deal": session.deal}
    return {
        "format": FORMAT,
        "game": session.game.id,
        "rules": session.game.rules_version,
        "options": options_of(session.game),
        **deal,
        "players": [{"kind": player.kind, "name": player.name} for player in session.players],
        "cards": [card.code for card in session.cards],
        "moves": [move.text for move in session.moves],
        "seconds": math.floor(session.clock.seconds * 1000) / 1000,
    }


def write_record(session: Session, path: Path) -> None:
    try:
        path.write_text(json.dumps(record_json(session)) + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_record(path: Path) -> Record:
    with located(path):
        try:
            with path.open("rb") as file:
                data = json.loads(file.read(MAX_BYTES + 1))
        except (OSError, ValueError) as error:
            raise InputError(str(error)) from None
        return parse_record(data)


def parse_record(data: Any) -> Record:
    return Record(
        game=data["game"],
        options=data.get("options", {}),
        deal=check_deal_number(data["deal"]) if "deal" in data else None,
        cards=parse_cards(" ".join(data["cards"])) if "cards" in data else None,
        moves=tuple(data.get("moves", ())),
        seconds=data.get("seconds", 0),
        rules=data.get("rules"),
        players=tuple(Player(**player) for player in data.get("players", ())),
    )


def replay_steps(record: Record, load_game: GameLoader) -> Iterator[Session]:
    """The same session at its start and after each move. The last has the record's clock."""
    game = configure(load_game(record.game), record.options)
    session = Session(game, record.deal, record.cards, record.players)
    session.paused = True
    for number, text in enumerate(record.moves, 1):
        yield session
        with located(tr("Move {number} ({move})", number=number, move=excerpt(text))):
            session.play(text)
    session.clock.set(record.seconds)
    yield session


def replay(record: Record, load_game: GameLoader) -> Session:
    """The session after the record's last move, paused."""
    *_, session = replay_steps(record, load_game)
    return session


def open_record(path: Path, load_game: GameLoader) -> Session:
    record = read_record(path)
    with located(path):
        return replay(record, load_game)
