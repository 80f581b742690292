"""Which overrides keep the short cuts, and what the kit says about those that do not."""

import pytest

from cardtable.api import Card, Game, Move, Traits
from cardtable.api.traits import keeps_score, rates_positions, stand_in_traits
from cardtable.engine.game.session import Session
from cardtable.kit import examine
from cardtable.kit.traits import missing_traits
from cardtable.search.hints import plain_hint
from cardtable.search.search_choice import route
from cardtable.search.solver import plain_solve
from cardtable_classics import FortyThieves, Golf, Klondike, cardtable_games
from cardtable_corona import Corona
from cardtable_kolmonen import Kolmonen
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.games.search_checks import after_polls, every_variant, never, replays_to_a_win


class Silent(Klondike):
    """It keeps the rules, but does not say so."""

    def play(self, state, move):
        return super().play(state, move).with_data(points=1)

    def moves(self, state):
        yield from super().moves(state)


class Scoring(Klondike):
    traits = Traits(same_rules=True)

    def play(self, state, move):
        after = super().play(state, move)
        if move.source == "stock":
            return after
        points = state.data.get("points", 0) + 1
        return after.with_data(points=points)


class DeclaredForAnother(Silent):
    traits = Traits(same_rules=True)


class Numbered(Golf):
    def deal(self, cards):
        return super().deal(cards).with_data(moves=0)


class Reversed(Golf):
    def deal(self, cards):
        return super().deal(cards[::-1])


class Talkative(Kolmonen):
    def won(self, state):
        return super().won(state)


class Rare(Klondike):
    """Its own rule shows in no trial game."""

    def won(self, state):
        return super().won(state) or state["t7"] == (Card("KS"), Card("QH"), Card("JS"))


class Redealing(Klondike):
    def play(self, state, move):
        return super().play(state, move).with_data(redeals=1)


class Swapping(Klondike):
    def play(self, state, move):
        for _ in range(1):
            state = state.with_piles({"t7": state["t7"][::-1]})
        return super().play(state, move)


class Undeclared(TriPeaks):
    def moves(self, state):
        return [move for move in super().moves(state) if move.source != "stock"]


@pytest.mark.parametrize(
    ("game", "search", "advised"),
    [
        (Scoring, "spec", []),
        (Silent, "plain", ["Silent", "same_rules"]),
        (DeclaredForAnother, "plain", ["Silent", "same_rules"]),
        (Redealing, "plain", []),
        (Swapping, "plain", []),
        (Undeclared, "plain", []),
        (Numbered, "spec", ["Numbered", "same_deal"]),
        (Reversed, "spec", []),
        (Talkative, "seats", ["Talkative", "same_rules"]),
    ],
)
def test_the_search_that_a_game_gets_and_the_trait_that_it_lacks(game, search, advised):
    assert route(game()).search == search
    advice = list(missing_traits(game()))
    assert len(advice) == bool(advised) and all(word in advice[0] for word in advised)


def test_the_kits_report_names_the_trait_to_declare():
    report = examine(Numbered, 1)
    assert not report.failures and "Traits(same_deal=True)" in str(report)


def test_same_deal_must_be_true():
    class Liar(Golf):
        traits = Traits(same_deal=True)

        def deal(self, cards):
            return super().deal(cards[::-1])

    (failure,) = examine(Liar, 1).failures
    assert "Liar declares same_deal" in failure.message


def test_a_game_that_declares_nothing_still_gets_hints():
    session = Session(Silent(), 2)
    assert plain_hint(session.game, session.view()).move in session.legal_moves


@pytest.mark.parametrize("game_class", [TriPeaks, Tower, Corona, *cardtable_games()])
def test_every_shipped_patience_is_ruled_by_its_spec(game_class):
    variants = every_variant(game_class, *(option.key for option in game_class.options))
    assert {route(game).search for game in variants} == {"spec"}
    assert not list(missing_traits(game_class()))
    assert "## The deal" in game_class().written_rules()


def test_a_declared_override_keeps_the_solvers_reach():
    game = Scoring()
    state = game.deal(game.shuffle(2))
    solution = plain_solve(game, state, after_polls(2000))
    assert solution == plain_solve(Klondike(), state, after_polls(2000))
    assert replays_to_a_win(game, state, solution.moves)


def test_short_cuts_keep_a_games_data():
    game = Scoring()
    assert {end.data["points"] for _, end in game.branches(game.deal(game.shuffle(2)))} == {1}


def test_a_rare_rule_of_a_games_own_counts_in_a_proof():
    opening = Rare().deal(Rare().pack())
    cards = {"t1": [Card("KS"), Card("QH"), Card("JS")]}
    state = opening.with_piles(dict.fromkeys(opening.piles, ()) | cards)
    assert plain_solve(Klondike(), state, never).verdict == "unwinnable"
    assert plain_solve(Rare(), state, never).moves == (Move("t1", "t7", 3),)


def test_a_variant_keeps_a_search_if_it_declares_the_same_rules():
    class Same(Golf):
        traits = Traits(same_rules=True)

        def play(self, state, move):
            return super().play(state, move)

    class Other(Golf):
        traits = Traits(same_rules=True)
        packs = 2

    assert (Same.solve, Other.solve, Undeclared.hint) == (Golf.solve, Game.solve, Game.hint)


def test_no_relative_of_forty_thieves_claims_its_other_names():
    relatives = [game for game in cardtable_games() if issubclass(game, FortyThieves)]
    assert len(relatives) == 6
    assert [game for game in relatives if game.other_names] == [FortyThieves]


def test_a_stand_in_has_the_traits_of_its_game():
    class StandIn(Game):
        traits = stand_in_traits(Game)

        def score(self, state):
            return super().score(state)

    assert not keeps_score(StandIn) and not rates_positions(StandIn)
    assert keeps_score(Klondike) and rates_positions(Klondike)
