"""A deal in which the same cards only go round comes to an end."""

from cardtable_kolmonen import stalemate
from tests.games.kolmonen.tables import Table


def play_until_the_end(table, pick):
    for count in range(1, 11_000):
        before, text = table.state, pick(table)
        move = table.find(text)
        if not table.play(text).moves:
            return count, before, move
    raise AssertionError("The deal goes on.")


def test_a_deadlock_ends_after_500_moves_and_the_table_says_so():
    table = Table({"players": 2}, hand1="QH", hand2="JK KH", up2="9C 9D 9H 9S")
    count, before, move = play_until_the_end(table, lambda table: table.moves[0])
    game, end = table.game, table.state
    assert (count, game.won(end)) == (500, True)
    assert (game.winner(end), game.winning_seats(end), game.losing_seats(end)) == (1, [1], [2])
    assert "Stalemate" in game.describe(before, move)
    assert "Stalemate" in game.describe_own(before, move)
    assert game.moments(before, move)[-1].caption == "Stalemate"
    assert game.figures(end, 0, 0)[0].label == "Stalemate"


def hand_one_card_to_and_fro(table):
    """Whoever leads plays a four, and the other seat takes it."""
    if table["pile"]:
        return "take"
    return next(text for text in table.moves if text in ("play 4H", "play 4S"))


def test_a_loop_that_a_player_could_leave_ends_only_after_10000_moves():
    table = Table({"players": 3, "pickup": "free"}, hand1="4H 5H", hand2="6H", hand3="4S 7H")
    count, *_ = play_until_the_end(table, hand_one_card_to_and_fro)
    assert count == 10_000 and table.game.won(table.state)


def test_a_draw_a_burn_and_a_table_card_each_start_the_count_again(monkeypatch):
    monkeypatch.setattr(stalemate, "LIMIT", 1)
    assert not Table(hand1="4H 5H").play("play 4H").moves
    assert Table(hand1="4H 5H", stock="6H").play("play 4H").moves
    assert Table(hand1="TH 5H").play("play TH").moves
    assert Table(hand1="").play("play 9C").moves
    assert Table(hand1="", up1="", down1="4H 5H").play("blind 1").moves


def test_the_first_out_stays_the_winner_and_equal_hands_share_the_win(monkeypatch):
    monkeypatch.setattr(stalemate, "LIMIT", 1)
    table = Table({"end": "last"}, hand1="", up1="4H", down1="", hand2="5H 6H")
    assert table.game.winning_seats(table.play("play 4H", "play 5H").state) == [1]
    assert table.game.figures(table.state, 0, 0)[0].value == "The first out wins"
    table = Table(hand1="4H 5H").play("play 4H")
    assert table.game.winning_seats(table.state) == [1, 2, 3]
    assert table.game.losing_seats(table.state) == []


def test_swapping_cannot_go_on_for_ever(monkeypatch):
    monkeypatch.setattr(stalemate, "LIMIT", 40)
    assert play_until_the_end(Table(swapping=True), lambda table: table.moves[0])[0] == 40
