"""The kit reports a game for several seats that can go on for ever, and no other."""

import pytest

from cardtable.api import Game, Hint, Move, Place, State
from cardtable.formats.record import parse_record, replay
from cardtable.kit import ending, find_failures


@pytest.fixture(autouse=True)
def short_records(monkeypatch):
    monkeypatch.setattr(ending, "_LONGEST_DEAL", 3000)


class Rummy(Game):
    """Draw and discard until the stock is gone."""

    id, title, help = "rummy", "Rummy", "Draw and discard."
    sources = ("stock",)

    def seats(self):
        return 2

    def pack(self):
        return super().pack()[:16]

    def deal(self, cards):
        piles = {"hand1": cards[:3], "hand2": cards[3:6], "waste": cards[6:7]}
        return State(piles | {"stock": [card.down for card in cards[7:]]}).with_seed(cards)

    def moves(self, state):
        hand = f"hand{state.turn}"
        if len(state[hand]) == 3:
            return [Move(source, hand) for source in self.sources]
        return [Move(hand, "waste", cards=(card,)) for card in state[hand]]

    def play(self, state, move):
        if move.cards:
            return state.pick(move.source, "waste", move.cards).with_turn(3 - state.turn)
        return state.draw(move.source, move.target)

    def won(self, state):
        return not state["stock"]

    def layout(self, viewer):
        yield from (Place(f"hand{n}", 0, 2 * n, fan="hand", span=5) for n in (1, 2))
        yield from (Place("stock", 0, 0), Place("waste", 2, 0))

    def hint(self, view):
        return Hint(view.moves[0], "Any will do.")

    def choose(self, view, level):
        return view.moves[0]


class TakesTheDiscard(Rummy):
    sources = ("stock", "waste")


class CountsItsMoves(TakesTheDiscard):
    """No position comes back, because of a count that ends nothing."""

    def play(self, state, move):
        return super().play(state, move).with_data(moves=state.data.get("moves", 0) + 1)


class HasAStalemateRule(CountsItsMoves):
    def won(self, state):
        return super().won(state) or state.data.get("moves") == 2900


class Reshuffles(Rummy):
    """No position comes back, because of the shuffles."""

    def play(self, state, move):
        state = super().play(state, move)
        if move.cards and len(state["stock"]) == 1:
            return state.move("waste", "stock", len(state["waste"])).shuffle("stock")
        return state


class AllMustPassInTheEnd(Rummy):
    def moves(self, state):
        return super().moves(state) if len(state["stock"]) > 1 else [Move(label="Pass")]

    def play(self, state, move):
        return super().play(state, move) if move.source else state.with_turn(3 - state.turn)


class ForgetsToPassTheTurn(AllMustPassInTheEnd):
    def play(self, state, move):
        return super().play(state, move) if move.source else state


class MaySortItsHand(Rummy):
    def moves(self, state):
        return [*super().moves(state), Move(label="Sort")]

    def play(self, state, move):
        hand = f"hand{state.turn}"
        return (
            super().play(state, move)
            if move.source
            else state.with_piles({hand: state[hand][::-1]})
        )


def failure_and_states(game):
    (failure,) = find_failures(game, deals=2)
    assert failure.check == "ending"
    session = replay(parse_record(failure.record), lambda _: game)
    assert session.status == "playing"
    return failure, [session.state_at(cursor) for cursor in range(session.cursor + 1)]


@pytest.mark.parametrize("game", [TakesTheDiscard, AllMustPassInTheEnd, ForgetsToPassTheTurn])
def test_a_loop_is_reported_with_a_record_that_goes_round_it(game):
    failure, states = failure_and_states(game)
    assert "for ever" in failure.message and states[-1] in states[:-1]


def test_a_count_does_not_hide_a_loop():
    failure, states = failure_and_states(CountsItsMoves)
    assert "after 3,000 moves" in failure.message and "waste-hand" in failure.message
    assert states[-1].piles in [state.piles for state in states[:-1]]


def test_a_deal_that_never_repeats_and_never_ends_is_reported():
    failure, _ = failure_and_states(Reshuffles)
    assert "after 3,000 moves" in failure.message


@pytest.mark.parametrize("game", [Rummy, HasAStalemateRule, MaySortItsHand])
def test_a_game_that_ends_passes(game):
    assert find_failures(game, deals=2) == []


def test_a_patience_may_go_round():
    class Alone(TakesTheDiscard):
        def seats(self):
            return 1

        def play(self, state, move):
            return super().play(state, move).with_turn(1)

    assert find_failures(Alone, deals=1) == []
