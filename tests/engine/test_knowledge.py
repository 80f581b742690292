"""A view gives no hidden card away, and keeps what the seat has seen."""

import random

import pytest

from cardtable.api import JOKER, UNKNOWN, Move, State, View
from cardtable.engine.game.session import Session
from cardtable.engine.visibility.memory import in_sight, observe, unseen_cards
from cardtable_classics.klondike import Klondike
from cardtable_corona import Corona
from cardtable_kolmonen import Kolmonen
from cardtable_table_games.hearts import Hearts
from cardtable_tower import Tower
from cardtable_tripeaks import TriPeaks
from tests.games.positions import cards, play, text_of
from tests.games.strangers import HandHearts

DRAW = "stock-waste"


def watch(move, **piles):
    """Each pile is "as seat 1 knows it | before | after". Gives what seat 1 then knows."""
    columns = [
        {name: cards(text.replace("?", "#??").split("|")[i]) for name, text in piles.items()}
        for i in range(3)
    ]
    known = observe(*map(State, columns), move, seat=1)
    return {name: text_of(pile).replace("#??", "?") for name, pile in known.piles.items()}


def test_a_seat_sees_face_up_cards_and_its_own_hand():
    state = State({"hand1": cards("2C"), "hand2": cards("3C"), "t1": cards("#5C 4C")})
    sight = in_sight(state, 1)
    assert [text_of(pile) for pile in sight.piles.values()] == ["2C", "#??", "#?? 4C"]
    assert unseen_cards(sight, state) == cards("3C 5C")


@pytest.mark.parametrize("drawn", ["5H", "9C"])
def test_drawing_the_twin_of_the_card_just_played_does_not_show(drawn):
    known = watch(
        Move("hand2", "pile"),
        hand2=f"5H 7D | 5H 7D | 7D {drawn}",
        stock=f"? | #{drawn} |",
        pile="| | 5H",
    )
    assert known == {"hand2": "7D ?", "stock": "", "pile": "5H"}


@pytest.mark.parametrize("other", ["JK", "9C"])
def test_a_played_joker_may_have_been_the_known_one(other):
    known = watch(Move("hand2", "pile"), hand2=f"JK ? | JK {other} | {other}", pile="| | JK")
    assert known["hand2"] == "?"


@pytest.mark.parametrize(("laid", "kept"), [("5H", "7D"), ("7D", "5H")])
def test_a_card_laid_face_down_could_be_any_in_the_hand(laid, kept):
    known = watch(Move("hand2", "crib"), hand2=f"5H 7D | 5H 7D | {kept}", crib=f"| | #{laid}")
    assert known == {"hand2": "?", "crib": "?"}


@pytest.mark.parametrize(("first", "second"), [("5H", "7D"), ("7D", "5H")])
def test_cards_shared_out_between_two_hands_are_lost(first, second):
    known = watch(
        Move("pile", "hand2"),
        pile="5H 7D | 5H 7D |",
        hand2=f"2C | 2C | 2C {first}",
        hand3=f"| | {second}",
    )
    assert (known["hand2"], known["hand3"]) == ("2C ?", "?")


def test_hands_that_change_places_are_not_remembered_wrongly():
    known = watch(Move(label="Pass"), hand2="5H | 5H | 7D", hand3="? | 7D | 5H")
    assert known == {"hand2": "?", "hand3": "?"}


def test_a_taken_pile_is_remembered_though_a_hidden_card_goes_with_it():
    known = watch(
        Move("pile", "hand2"),
        pile="7D 5H | 7D 5H |",
        stock="? | #2C |",
        hand2="? | 9C | 9C 7D 5H 2C",
    )
    assert known["hand2"] == "5H 7D ? ?"


@pytest.mark.parametrize(
    ("stock", "known"), [("#4C #3C #2C", "#4C #3C #2C"), ("#3C #4C #2C", "? ? ?")]
)
def test_a_pile_turned_over_is_remembered_but_not_a_shuffled_one(stock, known):
    seen = watch(Move("waste", "stock"), waste="2C 3C 4C | 2C 3C 4C |", stock=f"| | {stock}")
    assert seen["stock"] == known


def test_a_known_stock_is_lost_when_it_is_shuffled_in_place():
    piles = "#2C #3C #4C | #2C #3C #4C | #2C #4C #3C"
    assert watch(Move(label="Shuffle"), stock=piles) == {"stock": "? ? ?"}


def test_cards_turned_down_where_they_lie_are_remembered():
    known = watch(Move(label="Turn"), t1="2C | 2C | #2C", t2="9H | 9H | #9H")
    assert known == {"t1": "#2C", "t2": "#9H"}


@pytest.mark.parametrize("other", ["JK", "9C"])
def test_a_card_picked_blind_tells_nothing_of_its_neighbour(other):
    move = Move("down1", "pile", position=0)
    known = watch(move, down1=f"#JK ? | #JK #{other} | #{other}", pile="| | JK")
    assert known["down1"] == "?"


@pytest.mark.parametrize(
    ("game", "draws"),
    [(TriPeaks({"redeal": True}), 23), (Klondike({"draw": 1}), 24), (Klondike({"draw": 3}), 8)],
)
def test_after_a_redeal_the_whole_stock_is_known(game, draws):
    session = Session(game, deal=1)
    assert set(session.view().state["stock"]) == {UNKNOWN}
    play(session, f"{DRAW} " * draws + f"waste-stock {DRAW}")
    view = session.view()
    assert view.state["stock"] == session.state["stock"] != ()
    assert len(view.history) == 2


def test_undo_forgets_the_card_that_was_drawn():
    session = Session(TriPeaks(), deal=1)
    first = session.view()
    assert play(session, DRAW).view().history == ()
    session.undo()
    assert session.view() == first
    other = session.legal_moves[0]
    session.play(other)
    assert session.view() == play(Session(TriPeaks(), deal=1), other.text).view()


def test_a_trick_gathered_face_down_is_remembered_but_for_a_card_that_never_showed():
    known = watch(
        Move("hand2", "trick", cards=cards("9C")),
        hand2="? | 9C |",
        trick="2C 3C 4C | 2C 3C 4C |",
        won="| | #2C #3C #4C #9C",
    )
    assert known["won"] == "#2C #3C #4C ?"


@pytest.mark.parametrize("game", [Hearts(), HandHearts()], ids=lambda game: game.id)
@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_a_seat_remembers_its_own_pass_and_learns_no_other(game, seat):
    session = Session(game, 1)
    while session.cursor < 8 or session.state.turn != seat:
        session.play(session.legal_moves[0])
    view, passes = session.view(), session.moves[:4]
    receiver = f"hand{seat % 4 + 1}"
    passed = set(passes[seat - 1].cards) & set(session.state[receiver])
    assert set(view.state[receiver]) == {UNKNOWN, *passed} and passed
    for giver, (mover, move) in enumerate(view.played[:4], 1):
        assert (mover, move.source) == (giver, f"hand{giver}")
        if giver == seat:
            assert move is passes[seat - 1]
        elif giver % 4 + 1 != seat:
            assert (move.cards, move.text) == ((), "secret")
    assert [move for _, move in view.played[4:]] == session.moves[4:]
    assert len(view.unseen) == sum(view.state[f"hand{n}"].count(UNKNOWN) for n in range(1, 5))


def test_a_view_is_made_with_no_second_look_at_old_moves(monkeypatch):
    session = Session(Hearts({"pass": "none"}), 1)
    for _ in range(20):
        session.play(session.legal_moves[0])
    first = session.view()
    for method in ("moments", "moves", "play"):
        monkeypatch.setattr(session.game, method, None)
    assert session.view() == first


def test_a_view_of_the_five_released_fields_still_samples():
    full = Session(Kolmonen(), 1).view()
    view = View(full.state, full.moves, full.unseen, (), 0)
    assert (view.played, view.standing, view.sample(3)) == ((), None, full.sample(3))


def sights(session, seat):
    for cursor, step in enumerate(session.steps):
        moments = session.game.moments(session.state_at(cursor), step.move)
        for state in (*[moment.state for moment in moments], step.state):
            yield in_sight(state, seat)


def replayed(game, pack, moves):
    """None if the moves do not fit this pack."""
    session = Session(game, cards=pack)
    for move in moves:
        if move not in session.legal_moves:
            return None
        session.play(move)
    return session


@pytest.mark.parametrize(
    "game",
    [
        Corona({"refill": "stock"}),
        Tower({"jokers": 4}),
        Kolmonen({"players": 2, "jokers": True}),
        Kolmonen({"players": 6, "pickup": "free"}),
    ],
    ids=lambda game: game.id,
)
def test_two_deals_that_look_alike_give_the_same_view(game):
    chance, compared = random.Random(1), 0
    for deal in range(1, 9):
        session = Session(game, deal)
        while session.legal_moves and session.cursor < 6 * deal:
            session.play(
                session.legal_moves[-1] if deal % 2 else chance.choice(session.legal_moves)
            )
        view = session.view()
        seen = [in_sight(session.opening, view.seat), *sights(session, view.seat)]
        places = [i for i, card in enumerate(session.cards) if card in (*view.unseen, JOKER)]
        for _ in range(12 if len(places) > 1 else 0):
            pack, (a, b) = list(session.cards), chance.sample(places, 2)
            pack[a], pack[b] = pack[b], pack[a]
            twin = replayed(game, pack, session.moves)
            if twin and seen == [in_sight(twin.opening, view.seat), *sights(twin, view.seat)]:
                assert twin.view() == view
                compared += 1
    assert compared > 10
