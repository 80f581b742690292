"""Slips, the daily deal, the summary of a win, and the stock of winnable deals."""

from datetime import timedelta

import pytest
from PySide6.QtWidgets import QProgressDialog

from cardtable.engine.game.deals import candidates, today
from cardtable.engine.game.match import Match, Result
from cardtable.engine.game.session import Session
from cardtable.search.analysis.deal_stock import FULL, DealStock
from cardtable.storage.statistics.scope import Scope
from cardtable.storage.statistics.statistics import Statistics
from tests.ui.window.test_clipping import clipped

STEPS = """
from cardtable.api import *

class Steps(Game):
    '''Won in two moves, unless the first card is black.'''
    id, title, rounds = "steps", "Steps", 2
    options = (Option("stake", (0, 3), "Stake"), Option("hopeless", (False, True), "Hopeless"))
    def deal(self, cards):
        return State({"stock": [card.down for card in cards[:2]], "waste": cards[2:3]})
    def moves(self, state):
        return [Move("stock", "waste")] if state["stock"] else []
    def play(self, state, move):
        *rest, card = state["stock"]
        return State({"stock": rest, "waste": [*state["waste"], card.up]})
    def won(self, state):
        return not (state["stock"] or self.option("hopeless")) and state["waste"][0].suit in "DH"
    def score(self, state):
        return 5 * (2 - len(state["stock"])) - self.option("stake")
    def bankroll_text(self, total):
        return f"{total} kr" if self.option("stake") else ""
    def layout(self, viewer):
        return [Place("stock", 0, 0), Place("waste", 1, 0)]

@hookimpl
def cardtable_games():
    return [Steps]
"""


def can_be_won(game, number):
    return game.shuffle(number)[2].suit in "DH"


@pytest.fixture
def me(install, launch):
    install("steps", STEPS)
    return launch(reduced_motion=True)


def start_winnable(me, **options):
    game = me.game("steps", **options)
    return me.start(game, next(n for n in range(1, 99) if can_be_won(game, n)))


def played(me):
    return Statistics(me.services.store).summary(Scope()).played


def recap(me):
    me.notice()
    return me.page.notice.recap_view.recap


def figures(me):
    return {figure.label: figure.value for figure in me.parts.top_bar.figures.figures}


@pytest.mark.parametrize("slip", ["Ctrl+N", "Ctrl+R"])
def test_undo_after_a_slip_and_a_relaunch(launch, slip):
    me = launch(reduced_motion=True)
    deal = me.start("tripeaks", 5).deal
    me.press("D", "D", slip)
    assert (me.played, me.message) == ([], "Undo brings back the game that you left.")
    me.leave()
    me = launch()
    me.parts.open_last()
    me.press("Ctrl+Z")
    assert (me.session.deal, len(me.played), me.session.aids, played(me)) == (deal, 2, set(), 0)
    me.press("Ctrl+Z")
    assert len(me.played) == 1


def test_a_slip_at_a_table_that_bars_undo(launch):
    me = launch(reduced_motion=True)
    me.services.preferences.set_barred_aids(me.game("kolmonen"), ["undo"])
    before = me.start("kolmonen", players=["human"] * 4, moves=["ready"])
    me.press("Ctrl+N")
    assert played(me) == 1
    me.press("Ctrl+Z")
    assert (me.played, me.session.match, played(me)) == (["ready"], before.match, 0)
    assert me.notice()[1] == ["Show my cards"]


def test_undo_is_no_way_out_of_a_tournaments_bad_deal(me):
    me.parts.dealer.start(Session(me.game("steps"), 1, match=Match()))
    me.press("D", "D", "Ctrl+N")
    second = me.session.deal
    me.press("Ctrl+Z")
    assert (me.session.deal, me.notice()[1][-1]) == (1, "Next round")
    me.press("Ctrl+N")
    assert (me.session.deal, len(me.session.match.results)) == (second, 1)
    me.press("D", "D")
    rounds, best = recap(me).tables
    assert [row.cells[1:] for row in rounds.rows] == [("10", "10"), ("10", "20")]
    assert [(row.cells[0], row.won) for row in best.rows] == [("20", True)]


def test_catching_up_makes_a_streak_and_the_usual_game_waits(me):
    usual = start_winnable(me)
    me.press("D")
    me.parts.run("daily")
    me.wait(lambda: me.session.daily)
    me.activate()
    assert me.session.deal == next(n for n in candidates(today()) if can_be_won(usual.game, n))
    me.press("D", "D")
    assert recap(me).lines[-1] == "Today's deal · 1 day in a row"
    me.push("Calendar")
    assert me.dialog().state.text().endswith("Won without help")
    me.press("Right", "Left", "Return")
    me.wait(lambda: me.session.daily == today() - timedelta(1))
    me.activate()
    me.press("D", "D")
    assert recap(me).lines[-1].endswith("2 days in a row")
    me.push("Back to my game")
    assert (me.session.id, len(me.played), played(me)) == (usual.id, 1, 2)


def test_a_win_is_summed_up_and_banked(me):
    start_winnable(me, stake=3)
    assert figures(me)["Bankroll"] == "0 kr"
    me.press("D")
    assert figures(me)["Bankroll"] == "2 kr"
    me.press("D")
    me.wait(lambda: "Following the hints wins it too." in recap(me).lines)
    assert [figure.note for figure in recap(me).figures] == ["New best score", "New best time", ""]
    start_winnable(me, stake=3)
    me.parts.run("show_win")
    assert recap(me).lines[0] == "Played by the solver, so it sets no record."
    assert [figure.note for figure in recap(me).figures] == ["", "", ""]
    assert figures(me)["Bankroll"] == "7 kr"


def test_a_lost_round_explains_its_bonus_and_the_gauge_grows(launch):
    me = launch(reduced_motion=True)
    me.window.resize(me.window.minimumSize())
    me.parts.dealer.start(Session(me.game("tower"), 3, match=Match()))
    gauge = me.page.gauge
    at_rest = gauge.diameter
    while not (takes := [move for move in me.session.legal_moves if move.source != "stock"]):
        me.press("D")
    me.play_by_mouse(takes[0])
    assert (gauge.gauge.value, gauge.diameter > at_rest) == ("2×", True)
    piles = [me.scene.arrangement.extent(pile).toRect() for pile in me.scene.piles]
    assert not any(gauge.geometry().intersects(pile) for pile in piles)
    while me.session.legal_moves:
        me.parts.client.move(me.session.legal_moves[-1])
    assert me.session.status == "lost"
    assert recap(me).lines[0].endswith("which a lost round earns too.")
    assert clipped(me.window) == []


def test_cancelling_the_search_keeps_none_of_the_choices(me):
    before = start_winnable(me)
    me.press("Ctrl+Shift+N")
    dialog = me.dialog()
    dialog.fields["hopeless"].setChecked(True)
    dialog.grade.setCurrentIndex(1)
    me.push("Deal")
    me.dialog(QProgressDialog)
    me.push("Cancel")
    preferences = me.services.preferences
    assert (me.session, preferences.winnable_grade(before.game)) == (before, "")
    assert not preferences.last_setup(type(before.game))[0].option("hopeless")
    me.wait(lambda: me.parts.supply.finder.stocker.worker.process_id is None)


def test_the_stock_is_filled_while_the_player_chooses_and_then_rests(me):
    start_winnable(me)
    me.press("Ctrl+Shift+N")
    dialog = me.dialog()
    dialog.fields["stake"].setCurrentIndex(1)
    dialog.grade.setCurrentIndex(1)
    stock, worker = DealStock(dialog.game()), me.parts.supply.finder.stocker.worker
    me.wait(lambda: stock.is_full(None) and worker.process_id is None)
    me.push("Deal")
    assert me.session.game.option("stake") == 3
    deals = {me.session.deal, *(stock.take(None) for _ in range(FULL - 1))}
    assert len(deals) == FULL and all(can_be_won(stock.game, deal) for deal in deals)


def in_round_two(me):
    me.parts.dealer.start(Session(me.game("steps"), 1, match=Match()))
    me.press("D", "D", "Ctrl+N")
    return me.session.match


@pytest.mark.parametrize("no", ["Esc", "Ctrl+Z", "Return Return", "D"])
def test_a_new_deal_within_a_match_asks_first(me, no):
    match, deal = in_round_two(me), me.session.deal
    me.press("Ctrl+N", "Ctrl+N")
    assert me.notice() == ("End the tournament?", ["New tournament", "Play on"])
    me.press(*no.split())
    assert (me.session.deal, me.session.match, me.page.notice.isVisible()) == (deal, match, False)
    me.press("Ctrl+N")
    me.push("New tournament")
    assert me.session.match.results == ()
    me.press("Ctrl+Z")
    assert (me.session.deal, me.session.match) == (deal, match)


def test_a_record_is_looked_at_and_undo_or_the_panel_leads_back(me, tmp_path):
    match, path = in_round_two(me), tmp_path / "a.cardtable"
    me.press("D")
    path.write_text('{"game": "steps", "deal": 3, "moves": ["stock-waste", "stock-waste"]}')
    for way_back in (lambda: me.press("Ctrl+Z"), lambda: me.push("Back to my game")):
        me.parts.import_export.open_file(path)
        assert (me.message, played(me)) == ("Undo brings back the game that you left.", 1)
        me.notice()
        way_back()
        assert (me.session.match, len(me.played), played(me)) == (match, 1, 1)
    me.parts.import_export.open_file(path)
    me.notice()
    me.push("Take back a move")
    assert (me.session.deal, len(me.played)) == (3, 1)


def test_a_worse_last_round_is_not_called_a_new_best(me):
    game = me.game("tower")
    match = Match(results=(Result((1000,)),) * 4)
    me.parts.dealer.start(Session(game, 3, match=match))
    totals = []
    for choice in (0, -1):
        me.parts.client.go_back_to(0)
        while moves := sorted(me.session.legal_moves, key=lambda move: move.source == "stock"):
            me.parts.client.move(moves[choice])
        totals.append((me.session.standing.totals[0], recap(me).lines[-1].endswith("a new best")))
    assert totals[0][0] > totals[1][0] and [is_best for _, is_best in totals] == [True, False]
    assert Statistics(me.services.store).summary(Scope()).tournaments == [totals[0][0]]


@pytest.mark.parametrize(("is_open", "kind"), [(False, "helped"), (True, "unaided")])
def test_copying_a_board_with_hidden_cards_is_help(classics, launch, is_open, kind):
    me = launch(reduced_motion=True)
    me.start("freecell" if is_open else "klondike")
    me.parts.run("copy_board")
    assert (me.session.aids.kind, "counts as help" in me.message) == (kind, not is_open)
