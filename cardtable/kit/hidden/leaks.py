"""This check finds a word or number that gives away a card that its reader has not seen.

Each turn is replayed with the unseen cards shuffled. That is quick, but no deal may lead to such a
position. So a difference counts only once a lookalike deal has been played that shows it too.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from cardtable.api import UNKNOWN, Card, Game, Move, State
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight
from cardtable.kit.hidden.lookalike_deals import (
    SeenTurn,
    counterpart,
    lookalike_deals,
    turn_of,
    turns_of,
)
from cardtable.kit.hidden.visible_text import DATA, VisibleText, contrast, visible_text, wrong_moves
from cardtable.kit.trial import Breach, count_cards, fresh_game

_SEATS_WATCHED = 2
_TURNS_SCREENED = 60
_INQUIRIES = 3
"""Each kind of text is followed up this often in a game. More would meet the same cause again."""
_SWAPS = 40
_SAMPLES = 12


def check_leaks(session: Session) -> None:
    chance = random.Random(f"{session.deal} {len(session.steps)}")
    game, turns = fresh_game(session.game), turns_of(session)
    session.seek(len(session.steps))
    # When the game is over, the rules may count up and tell what they like.
    playing = range(len(turns) - (not session.legal_moves))
    screened = {*playing[:10], *playing[-20:]}
    screened |= {*chance.sample(playing, min(len(playing), _TURNS_SCREENED - 30))}
    first, pack = (session.deal or 0) * _SEATS_WATCHED, count_cards(session.opening)
    inquiries = Counter[str]()
    for seat in sorted({(first + n) % game.seats() + 1 for n in range(_SEATS_WATCHED)}):
        seen, showing = Counter[Card](), Counter[Card]()
        for cursor in playing:
            turn, was_showing, new = turns[cursor], showing, set[Card]()
            for state in (*turn.moments, turn.after):
                showing = count_cards(in_sight(state, seat))
                new |= {card for card, count in showing.items() if count > was_showing[card]}
            for card in new:
                seen[card] = max(seen[card], showing[card], 1)
            unseen = {card for card in pack if seen[card] < pack[card] and card not in new}
            if not unseen and seen >= pack:
                break
            if cursor in screened:
                session.cursor = cursor
                TurnCheck(session, game, turns[: cursor + 1], seat, unseen, chance).run(inquiries)


class TurnCheck:
    """Replays the last of `turns` with the unseen cards shuffled, and compares what is shown."""

    def __init__(
        self,
        session: Session,
        game: Game,
        turns: Sequence[SeenTurn],
        seat: int,
        unseen: set[Card],
        chance: random.Random,
    ) -> None:
        self._session, self._game, self._turns = session, game, turns
        self._seat, self._chance, self._turn = seat, chance, turns[-1]
        before = self._turn.before
        self._piles = dict(before.piles) if before else {"": session.cards}
        shown = in_sight(before, seat).piles if before else None
        self._slots = [
            (pile, index)
            for pile, cards in self._piles.items()
            for index, card in enumerate(cards)
            if card.up in unseen and (shown is None or shown[pile][index] is UNKNOWN)
        ]
        self._cards = [self._piles[pile][index].up for pile, index in self._slots]
        self._sight = self._turn.sight(seat)
        self._attempts: list[Move] = []

    def run(self, inquiries: Counter[str]) -> None:
        state = self._turn.after
        if len(set(self._cards)) < 2 or not (found := next(self._samples(self._cards, 2), None)):
            return
        cards, twin = found
        if state.turn == self._seat:
            self._attempts = wrong_moves(state, self._game.legal_moves(state), self._chance)
        if not any(self._turn.captions):
            for key, value in self._turn.numbers().items():
                if twin.numbers().get(key) != value and inquiries[key] < _INQUIRIES:
                    inquiries[key] += 1
                    self._check_number(key, cards)
        ours, theirs = self._visible_text(self._turn), self._visible_text(twin)
        if twin.numbers() == self._turn.numbers():
            for what, words in ours.items():
                if theirs.get(what, words) != words and inquiries[what] < _INQUIRIES:
                    inquiries[what] += 1
                    self._check_words(what, words, cards)

    def _visible_text(self, turn: SeenTurn) -> VisibleText:
        try:
            return visible_text(self._game, turn, self._seat, self._attempts)
        except Exception:
            # Other checks find the faults in real positions, and this may not be one.
            return {}

    def _check_words(self, what: str, ours: list[object], cards: list[Card]) -> None:
        def words(turn: SeenTurn) -> list[object]:
            return self._visible_text(turn).get(what, ours)

        announced = [turn.numbers() for turn in self._turns]
        for turns in self._lookalikes(cards, lambda turn: words(turn) != ours):
            if [turn.numbers() for turn in turns] == announced:
                raise Breach(f"{what} {self._depends()}: {contrast(ours, words(turns[-1]))}.")

    def _check_number(self, key: str, cards: list[Card]) -> None:
        """Fail if a number reveals a card or a hand's strength. It may tell who leads."""
        ours = self._turn.numbers()[key]
        samples = self._samples(self._cards, 2 * _SAMPLES)
        values = {turn.numbers().get(key) for _, turn in samples}
        if len(values) <= max(4, self._game.seats() + 1) and not any(
            self._decides(slot, key, self._cards) and self._decides(slot, key, cards)
            for slot in range(len(cards))
        ):
            return
        for turns in self._lookalikes(cards, lambda turn: turn.numbers().get(key) != ours):
            raise Breach(
                f"{DATA} {self._depends()}: "
                f"{contrast([{key: ours}], [{key: turns[-1].numbers().get(key)}])}. "
                "If the rules announce that, show the cards or give the move a caption."
            )

    def _decides(self, slot: int, key: str, cards: list[Card]) -> bool:
        """Return whether the number stays the same as long as this one card does."""
        turn = self._replayed_with(cards)
        value, samples = turn and turn.numbers().get(key), self._samples(cards, _SAMPLES, slot)
        agree = 0
        for _, other in samples:
            if other.numbers().get(key) != value:
                return False
            agree += 1
        return agree > _SAMPLES // 2

    def _depends(self) -> str:
        reader = f"seat {self._seat}" if self._game.seats() > 1 else "the player"
        return f"depends on cards that {reader} has not seen"

    def _samples(
        self, cards: list[Card], tries: int, kept: int | None = None
    ) -> Iterator[tuple[list[Card], SeenTurn]]:
        for _ in range(tries):
            mixed = [card for slot, card in enumerate(cards) if slot != kept]
            self._chance.shuffle(mixed)
            if kept is not None:
                mixed.insert(kept, cards[kept])
            if turn := self._replayed_with(mixed):
                yield mixed, turn

    def _replayed_with(self, cards: Sequence[Card]) -> SeenTurn | None:
        """Return the turn with these cards in the unseen places, if the seat sees no change."""
        game, turn = self._game, self._turn
        piles = {pile: list(self._piles[pile]) for pile in {pile for pile, _ in self._slots}}
        for (pile, index), card in zip(self._slots, cards, strict=True):
            piles[pile][index] = card if piles[pile][index].face_up else card.down
        try:
            if turn.before and turn.move:
                before = turn.before.with_piles(piles)
                twin = turn_of(game, before, self._same_move(before, turn.move))
            else:
                twin = SeenTurn(game.deal(piles[""]))
        except Exception:
            return None
        return twin if twin.sight(self._seat) == self._sight else None

    def _same_move(self, before: State, move: Move) -> Move:
        if not (move.cards or move.label):
            return move
        return counterpart(self._turn, before, self._game.legal_moves(before)) or move

    def _lookalikes(
        self, cards: list[Card], differs: Callable[[SeenTurn], bool]
    ) -> Iterator[list[SeenTurn]]:
        swaps = islice(self._swaps(cards, differs), _SWAPS)
        for _, turns in lookalike_deals(self._session, self._turns, self._seat, swaps):
            if differs(turns[-1]):
                yield turns

    def _swaps(
        self, cards: list[Card], differs: Callable[[SeenTurn], bool]
    ) -> Iterator[tuple[int, int]]:
        """Yield places in the deal to swap, first those whose cards alone make the difference."""
        ours, dealt = self._cards, self._session.cards
        for slot, card in enumerate(cards):
            swapped, other = ours.copy(), ours.index(card)
            swapped[slot], swapped[other] = card, ours[slot]
            if card is not ours[slot] and (turn := self._replayed_with(swapped)) and differs(turn):
                places = ([i for i, c in enumerate(dealt) if c is it] for it in (card, ours[slot]))
                yield from ((a, b) for a, b in product(*places))
        hidden = [place for place, card in enumerate(dealt) if card in ours]
        while hidden:
            yield self._chance.choice(hidden), self._chance.choice(hidden)
