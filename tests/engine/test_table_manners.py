"""What the table allows people who share a screen, and what it shows them."""

import pytest

from cardtable.api import UNKNOWN
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.engine.layout.row_gaps import slots_in
from cardtable.engine.table import requests
from cardtable.engine.table.requests import AnswerUndo, MakeMove, Refused, Uncover, Undo
from cardtable.engine.text.names import CAST, characters
from cardtable.engine.visibility.memory import ONLOOKER
from tests.engine.tables import hosted
from tests.games.kolmonen.tables import Table

ANN, BO, EASY = Player("human", "Ann"), Player("human", "Bo"), Player("easy")


def seated(*players, options=None, barred=(), **piles):
    table = Table({"players": len(players)} | (options or {}), **piles)
    table.game.deal = lambda cards: table.state
    return hosted(Session(table.game, 1, players=players), barred=barred)


def play(me, *texts):
    for text in texts:
        if me.sees.covered_for:
            me(Uncover())
        me(MakeMove(text))
    return me


def test_a_shared_screen_shows_no_hand_until_its_owner_asks():
    me = seated(ANN, BO, hand1="4C 5C")
    assert (me.sees.seat, me.sees.covered_for) == (ONLOOKER, "Ann")
    with pytest.raises(Refused):
        me(MakeMove("play 4C"))
    assert me(Uncover()).sees.seat == 1
    me(MakeMove("play 4C"))
    assert (me.sees.seat, me.sees.covered_for) == (ONLOOKER, "Bo")


@pytest.mark.parametrize("agreed", [False, True])
def test_another_persons_move_is_taken_back_only_with_their_consent_and_shows_no_hand(agreed):
    me = play(seated(ANN, BO, hand1="4C 5C"), "play 4C")
    me(Uncover())
    me(Undo())
    asking = me.sees
    assert (asking.undo_asked_of, asking.step, asking.seat) == ("Ann", 1, ONLOOKER)
    for request in (MakeMove("play 8C"), Uncover()):
        with pytest.raises(Refused):
            me(request)
    me(AnswerUndo(agreed))
    after = me.sees
    assert (after.step, after.covered_for) == ((0, "Ann") if agreed else (1, "Bo"))
    assert {*after.position["hand1"], *after.position["hand2"]} == {UNKNOWN}
    assert not after.can_redo


def test_ones_own_move_in_ones_own_turn_is_undone_at_once():
    me = play(seated(ANN, BO, hand1="TC 5C"), "play TC")
    me(Undo())
    assert (me.sees.step, me.sees.seat, me.sees.can_redo) == (0, 1, True)


def test_no_cover_comes_up_for_an_empty_hand_until_it_has_cards_again():
    me = play(seated(ANN, BO, hand1="KC 5C", hand2=""), "play KC")
    assert (me.sees.covered_for, [*map(str, me.sees.moves)]) == ("", ["take"])
    assert me.sees.position["hand1"] == (UNKNOWN,)
    assert play(me, "take", "play 5C").sees.covered_for == "Bo"


def test_a_table_can_bar_undo_and_hints_and_shows_its_house_rules():
    me = seated(ANN, EASY, options={"sevens": "low"}, barred=["undo", "hint"], hand1="TC 5C")
    play(me, "play TC")
    for request in (Undo(), requests.Restart(), requests.ShowHint(), requests.PlayHint()):
        with pytest.raises(Refused, match="This table plays without"):
            me(request)
    assert me.sees.house_rules == (
        "Sevens: Seven or lower must follow",
        "No undo",
        "No hints",
    )
    assert seated(ANN, *[EASY] * 5).sees.house_rules == ("Players: 6, with the jokers",)


def test_table_cards_keep_their_places_through_undo_too():
    me = seated(ANN, EASY, hand1="", up1="TC TD TH", down1="TS 4C 5C")
    play(me, "play TC")
    assert slots_in(me.sees.position, "up1") == (1, 2)
    me(Undo())
    play(me, "play TD")
    assert slots_in(me.sees.position, "up1") == (0, 2)
    play(me, "play TC TH", "blind 1", "blind 2")
    assert slots_in(me.sees.position, "down1") == (1,)


def test_the_start_is_announced_with_a_sentence_of_its_own_for_you():
    for first, words in ((ANN, "Ann starts."), (Player(), "You start.")):
        me = play(seated(first, EASY, swapping=True, up1="3C"), "ready")
        me.table.time.run()
        announcement = f"{words} The lowest card decides: three, face up."
        assert me.sees.announcement == announcement
        update = play(me, "play 8C").sees
        line = "Ann: Played 8♣" if first.name else "You played 8♣"
        assert (update.announcement, update.log[-2:]) == ("", (announcement, line))


def test_the_end_shows_the_cards_left_names_the_loser_and_counts_in_the_tally():
    me = seated(ANN, EASY, BO, hand1="4C", up1="", down1="", hand2="AS 2D")
    update = play(me, "play 4C").sees
    assert (update.ending.title, update.ending.summary.split("\n")[0]) == (
        "Ann wins the deal",
        "Aino loses the deal.",
    )
    assert [row.cells for row in update.ending.sheet.rows] == [
        ("", "1"),
        ("2♦ 9♣ J♣ A♠", "0"),
        ("8♣ 9♣ J♣", "0"),
    ]
    assert [card.code for card in update.position["down2"]] == ["JC"]
    assert update.plates[2].mood == "glum"
    plates = me(requests.NewDeal()).sees.plates
    found = [(plate.name, plate.tally.value, plate.deals) for plate in plates.values()]
    assert found == [("Aino", "0", False), ("Bo", "0", False), ("Ann", "1", True)]


def test_no_computer_takes_a_persons_name_and_all_sixteen_differ():
    players = [Player("human", "aino"), Player("hard", "Otto"), *[EASY] * 14]
    names = [character.name for character in characters(players)]
    assert names[:4] == ["aino", "Otto", "Bram", "Saga"]
    assert len({name.lower() for name in names}) == 16
    assert {c.portrait for c in characters(players)} == {"", *(name.lower() for name in CAST)}
