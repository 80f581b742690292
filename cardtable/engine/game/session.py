"""Holds one deal in play: its cards and players, its moves with undo and redo, and its score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from cardtable.api import Card, Game, Move, Standing, State, View
from cardtable.api._shuffle import SEED
from cardtable.api.state import with_roles_of
from cardtable.engine.game.aids import Aids
from cardtable.engine.game.clock import Clock
from cardtable.engine.game.deals import check_deal_number, deal_within, random_deal_number
from cardtable.engine.game.match import MAX_DEALS, Match, Result, new_id
from cardtable.engine.game.notation import check_pack, find_move
from cardtable.engine.game.players import Player, seat_players
from cardtable.engine.visibility.views import Views

Status = Literal["playing", "won", "lost"]

MAX_MOVES = 100_000
"""A record holds at most this many moves, so the table lets no game have more."""


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    state: State
    """The position after the move."""
    follows: bool
    """The app or a computer made the move, so it is undone with the decision before it."""
    decisions: int
    """The number of steps so far that a person chose."""


def _a_state(answer: object, method: str) -> State:
    """Check a game's answer now, since a forgotten `return` would fail in another method."""
    if not isinstance(answer, State):
        raise TypeError(f"{method}() gave {answer!r:.60}, not a State")
    return answer


def _opening(game: Game, cards: Sequence[Card], match: Match | None) -> State:
    if match is None or not match.results:
        return _a_state(game.deal(cards), "deal")
    return _a_state(game.deal_in_match(cards, match.standing_before(game.seats())), "deal_in_match")


class Session:
    """One deal in play. If a game's code raises in a method, the session stays as it was."""

    def __init__(
        self,
        game: Game,
        deal: int | None = None,
        cards: Sequence[Card] | None = None,
        players: Sequence[Player] = (),
        match: Match | None = None,
    ) -> None:
        """Deal the given `cards`, or else the numbered `deal`, or else a random deal."""
        if deal is not None:
            check_deal_number(deal)
        if cards is None:
            deal = deal or deal_within(game, random_deal_number())
            cards = game.shuffle(deal)
        check_pack(game, cards)
        self.game = game
        self.deal = deal
        self.cards = tuple(cards)
        self.players = seat_players(game, players)
        self.opening = _opening(game, self.cards, match)
        self.id = new_id()
        """The id survives undo, restart and saving, so that a game counts once."""
        self.steps: list[Step] = []
        """The moves made, and after `cursor` those that were undone."""
        self.cursor = 0
        self.legal_moves = game.legal_moves(self.opening)
        self.clock = Clock()
        self.started = False
        """A person has moved in this deal at some time."""
        self.aids = Aids()
        self.daily: date | None = None
        """The date, if this is a daily deal."""
        self.replaced_games: str | None = None
        """The games that this one replaced, as the store packs them, until a person moves.

        None leaves it to the store to find them.
        """
        self.match = match
        self._paused = False
        self._views = Views(game)

    def state_at(self, cursor: int) -> State:
        return self.steps[cursor - 1].state if cursor else self.opening

    @property
    def state(self) -> State:
        return self.state_at(self.cursor)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps[: self.cursor]]

    @property
    def move_count(self) -> int:
        """Count the moves made, leaving out a patience's automatic ones."""
        return self._decisions if self.people == (1,) == (len(self.players),) else self.cursor

    @property
    def _decisions(self) -> int:
        return self.steps[self.cursor - 1].decisions if self.cursor else 0

    @property
    def is_untouched(self) -> bool:
        """Return whether no person has moved since the deal or a restart."""
        return not (self.steps and self.steps[-1].decisions)

    @property
    def status(self) -> Status:
        if self.legal_moves:
            return "playing"
        return "won" if self.game.won(self.state) else "lost"

    @property
    def winner(self) -> int | None:
        return next(iter(self.winners), None)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(self.game.winning_seats(self.state)) if self.status == "won" else ()

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(self.game.losing_seats(self.state)) if self.status == "won" else ()

    @property
    def score(self) -> int:
        bonus = 0 if self.legal_moves else self.game.time_bonus(self.state, self.clock.seconds)
        return self.game.score(self.state) + bonus

    @property
    def scores(self) -> tuple[int, ...]:
        """Return each seat's score."""
        return tuple(self.game.seat_scores(self.state)) if len(self.players) > 1 else (self.score,)

    @property
    def result(self) -> Result:
        return (self.match or Match()).result(self.scores, self.winners)

    @property
    def standing(self) -> Standing:
        """Return the match's standing, with this deal counted as it is now."""
        return (self.match or Match()).standing(self.result)

    @property
    def match_winners(self) -> tuple[int, ...] | None:
        """Return who wins the match if this deal ends as it stands, or None if it goes on."""
        standing = self.standing
        winners = self.game.match_winners(standing)
        if winners is None:
            return () if standing.deals >= MAX_DEALS else None
        return tuple(winners)

    @property
    def tournament(self) -> Match | None:
        """Return the match, if the player is alone in it."""
        return self.match if len(self.players) == 1 else None

    @property
    def first_seating(self) -> tuple[Player, ...]:
        """Return the players as they sat in the match's first deal."""
        return self.match.by_person(self.players) if self.match else self.players

    def person_at(self, seat: int) -> int:
        """Return the seat that this seat's player had in the match's first deal."""
        return self.match.person_at(seat, len(self.players)) if self.match else seat

    @property
    def people(self) -> tuple[int, ...]:
        """Return the seats at which people sit."""
        return tuple(seat for seat, player in enumerate(self.players, 1) if player.is_human)

    @property
    def player(self) -> Player:
        """Return the player who is to move."""
        return self.players[self.state.turn - 1]

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._paused = paused
        self._run_clock()

    def play(self, move: Move | str, follows: bool = False) -> Move:
        """Make a legal move, or raise InputError with the reason why it is not."""
        move = find_move(self.game, self.state, self.legal_moves, str(move))
        state = with_roles_of(_a_state(self.game.play(self.state, move), "play"), self.state)
        if SEED in state.data and SEED not in self.state.data:
            raise ValueError("play() shuffles, so deal() must end in .with_seed(cards)")
        follows = follows or not self.player.is_human
        step = Step(move, state, follows, self._decisions + (not follows))
        self.legal_moves = self.game.legal_moves(state)
        self.steps[self.cursor :] = [step]
        self._views.forget_after(self.cursor)
        self.cursor += 1
        if not follows:
            self.started = True
            if self.replaced_games:
                # A person's first move gives up the games that this one replaced.
                self.replaced_games = ""
        self._run_clock()
        return move

    def foresee(self, moves: Sequence[str]) -> None:
        """Announce coming moves, so that a game in another process can work ahead."""
        if foresee := getattr(self.game, "_foresee", None):
            foresee(self.state, moves)

    def seek(self, cursor: int) -> None:
        """Go to the position after this many steps."""
        self.legal_moves = self.game.legal_moves(self.state_at(cursor))
        self.cursor = cursor
        self._run_clock()

    @property
    def can_undo(self) -> bool:
        return self.last_decision() is not None

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.steps)

    def undo(self) -> None:
        """Take back a person's last move and all that followed from it."""
        decision = self.last_decision()
        if decision is not None:
            self.seek(decision)
            self.aids.add("undo")

    def redo(self) -> None:
        if self.can_redo:
            cursor = self.cursor + 1
            while cursor < len(self.steps) and self.steps[cursor].follows:
                cursor += 1
            self.seek(cursor)

    def restarted(self) -> Session:
        """Return the same game from its start. That counts as undo, since cards have been seen."""
        again = Session(self.game, self.deal, self.cards, self.players, self.match)
        again.id, again.started, again.daily = self.id, self.started, self.daily
        again.paused = self.paused
        again.aids.join(self.aids)
        if self.started:
            again.aids.add("undo")
        return again

    def twin(self) -> Session:
        """Return a paused copy that can be stepped through without changing this session."""
        twin = Session(self.game, self.deal, self.cards, self.players, self.match)
        twin.paused = True
        twin.steps = self.steps[: self.cursor]
        twin.seek(self.cursor)
        twin.clock.set(self.clock.seconds)
        return twin

    def view(self) -> View:
        """Return all that the seat to move knows, and nothing else."""
        seats = len(self.players)
        standing = (self.match or Match()).standing_before(seats) if seats > 1 else None
        return self._views.at(self.opening, self.steps, self.cursor, self.legal_moves, standing)

    def last_decision(self) -> int | None:
        earlier = range(self.cursor - 1, -1, -1)
        return next((index for index in earlier if not self.steps[index].follows), None)

    def _run_clock(self) -> None:
        under_way = self.started and bool(self.steps) and bool(self.legal_moves)
        self.clock.run(under_way and not self._paused)
