"""A pile says what it is and who sees it, whatever its name."""

import pytest

from cardtable.api import UNKNOWN, Card, Game, Move, Place, Role, State
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import ONLOOKER, in_sight


class Blindfold(Game):
    """Each sees the other's cards and not their own. The talon has no usual name."""

    id = title = "blindfold"

    def seats(self):
        return 2

    def pack(self):
        return [Card(code) for code in ("AS", "2S", "3S", "4S", "5S", "6S")]

    def deal(self, cards):
        piles = {"north": cards[:2], "south": cards[2:4], "talon": [c.down for c in cards[4:]]}
        roles = {"north": Role("hand", 1, seen_by=(2,)), "south": Role("hand", 2, seen_by=(1,))}
        return State(piles | {"spent": ()}).with_roles(roles | {"talon": Role("stock")})

    def moves(self, state):
        return [Move("talon", "spent")] if state["talon"] else [Move(label="Show")]

    def play(self, state, move):
        if move.label:
            return state.with_roles({"north": Role("hand", 1, seen_by=(1, 2))})
        # Built anew, as some authors do, and so without its roles.
        return State(state.draw("talon", "spent").piles)

    def won(self, state):
        return False

    def layout(self, viewer):
        return [Place(pile, x, 1) for x, pile in enumerate(("north", "south", "talon", "spent"))]


def blindfold():
    return Session(Blindfold(), cards=Blindfold().pack())


@pytest.mark.parametrize(
    ("pile", "role"),
    [
        ("hand3", Role("hand", 3)),
        ("seat2", Role("plate", 2)),
        ("stock", Role("stock")),
        ("f4", Role("foundation")),
        ("hand", Role()),
        ("stock2", Role()),
    ],
)
def test_the_usual_names_stand_for_roles(pile, role):
    assert State({}).role(pile) == role


def test_a_declared_role_wins_over_the_name():
    state = State({"hand2": [Card("7H")]}).with_roles({"hand2": Role()})
    assert in_sight(state, 1)["hand2"] == (Card("7H"),)


def test_a_pile_is_seen_only_by_those_that_it_names():
    session = blindfold()
    view = session.view()
    assert (view.state["north"], view.state["south"]) == ((UNKNOWN,) * 2, session.state["south"])
    assert in_sight(session.state, ONLOOKER)["south"] == (UNKNOWN,) * 2
    assert all(card.face_up for card in view.sample(0)["north"])


def test_rules_that_build_a_position_anew_keep_its_piles_hidden():
    session = blindfold()
    session.play("talon-spent")
    assert session.view().state["north"] == (UNKNOWN,) * 2


def test_a_pile_that_is_opened_in_play_is_seen_from_then_on():
    session = blindfold()
    for move in ("talon-spent", "talon-spent", "show"):
        session.play(move)
    assert (session.view().state["north"], session.view().unseen) == ((Card("AS"), Card("2S")), ())


@pytest.mark.parametrize(("arguments", "cause"), [(["talon"], "not 'talon'"), (["hand"], "seat")])
def test_a_slip_in_a_role_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Role(*arguments)


def test_secret_data_reach_no_view():
    class Seeded(Blindfold):
        def play(self, state, move):
            return state.draw("talon", "spent").with_data(**{"#plan": 7, "round": 2})

    session = Session(Seeded(), 1)
    session.play("talon-spent")
    assert session.view().state.data == in_sight(session.state, 1).data == {"round": 2}
