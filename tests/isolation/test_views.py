"""A view reaches the worker whole, though only what is new is sent."""

from hypothesis import given
from hypothesis import strategies as st

from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.isolation.search.view_changes import ViewReceiver, ViewSender
from cardtable_kolmonen import Kolmonen


def swapping():
    return Session(Kolmonen({"players": 2}), 1, players=[Player()] * 2)


@given(st.lists(st.tuples(st.sampled_from([0, 0, 1, 2, -1, "undo", "restart"]), st.booleans())))
def test_each_view_arrives_whole_though_jobs_are_passed_over(acts):
    session, sender, receiver = swapping(), ViewSender(), ViewReceiver()
    for act, is_read in acts:
        if act == "restart":
            session = session.restarted()
        elif act == "undo":
            session.undo()
        else:
            session.play(session.legal_moves[act % len(session.legal_moves)])
        view = session.view()
        receiver.note(sender.change_to(view))
        if is_read:
            assert receiver.latest(view.seat) == view


def test_what_is_sent_does_not_grow_with_the_game():
    session, sender, sizes = swapping(), ViewSender(), []
    for _ in range(200):
        session.play(session.legal_moves[0])
        sizes.append(len(sender.change_to(session.view()).rest))
    assert len(session.view().history) == 200
    assert sizes[-1] < 1.1 * sizes[1]
