"""Random input of every kind, during animations and searches."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.window.sitter import LEFT, NO_KEYS, RIGHT

KEYS = ["Left", "Right", "Up", "Down", "Return", "Space", "Escape", "D", "H", "Tab"]
KEYS += ["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]
RARE_KEYS = ["P", "Ctrl+N", "Ctrl+R", "Ctrl+L", "Ctrl+G", "Shift+H"]
EVENTS = 600


def switch_game(me, dice):
    choice = dice.choice(["tripeaks", "tower", "corona", "seats", "seats", "people", "classic"])
    if choice == "seats":
        me.start(me.game("kolmonen", players=dice.randint(2, 6)), dice.randint(1, 99))
    elif choice == "people":
        me.start(me.game("kolmonen", players=3), players=["human", "easy", "human"])
    elif choice == "classic":
        me.start(dice.choice(me.services.catalog.games()).id, dice.randint(1, 99))
    else:
        me.parts.dealer.resume(choice)


def somewhere(me, dice):
    rects = [rect for rects in me.scene.arrangement.rects.values() for rect in rects[-3:]]
    point = QPoint(dice.randrange(me.view.width()), dice.randrange(me.view.height()))
    if dice.random() < 0.8:
        point = dice.choice(rects).center().toPoint()
    return me.view.mapTo(me.window, point)


def legal_move(me, dice):
    play = me.parts.client
    if play.takes_moves and me.parts.at_table:
        me.page.move_chosen.emit(dice.choice(play.session.legal_moves))


@pytest.mark.parametrize("seed", [1, 3])
def test_every_card_ends_where_the_state_says(launch, classics, seed):
    me, dice = launch(speed=200, show_winnable=seed == 3), random.Random(seed)
    handle = me.window.windowHandle()
    switch_game(me, dice)
    acts = [
        (22, lambda: me.click_at(somewhere(me, dice), dice.choice([LEFT, LEFT, RIGHT]))),
        (
            14,
            lambda: me.drag_between(somewhere(me, dice), somewhere(me, dice), dice.random() < 0.7),
        ),
        (4, lambda: QTest.mouseRelease(handle, LEFT, NO_KEYS, somewhere(me, dice))),
        (6, lambda: QTest.mouseMove(handle, somewhere(me, dice))),
        (30, lambda: me.press(dice.choice(KEYS))),
        (2, lambda: me.press(dice.choice(RARE_KEYS))),
        (16, lambda: legal_move(me, dice)),
        (2, lambda: me.window.resize(dice.randint(800, 1300), dice.randint(600, 1000))),
        (1, lambda: switch_game(me, dice)),
        (0.5, lambda: me.parts.run(dice.choice(["show_win", "back"]))),
        (5, lambda: QTest.qWait(dice.randint(1, 30))),
    ]
    for count in range(1, EVENTS + 1):
        dice.choices([act for _, act in acts], [weight for weight, _ in acts])[0]()
        QApplication.processEvents()
        if dialog := QApplication.activeModalWidget():
            dialog.close()
            me.activate()
        if count % 25 == 0 and (me.session.paused or not me.parts.at_table):
            me.parts.show_table()
            me.parts.client.set_paused(False)
        if count % 200 == 0:
            QTest.mouseRelease(handle, LEFT, NO_KEYS, QPoint(1, 1))
            me.parts.commands.queue.clear()
            me.parts.solver.stop()
            me.parts.client.set_paused(True)
            me.settle()
            me.assert_cards_are_where_the_state_says()
            me.parts.client.set_paused(False)
