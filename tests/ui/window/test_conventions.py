"""What macOS and Wayland expect, as far as it shows on any system."""

from collections import Counter

import pytest
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QWindow
from PySide6.QtWidgets import QMenu

from cardtable.ui import conventions
from cardtable.ui.dialogs.help import HelpDialog
from cardtable.ui.window import presence

pytestmark = pytest.mark.usefixtures("no_hints")
Role, Standard = QAction.MenuRole, QKeySequence.StandardKey


@pytest.fixture
def mac(monkeypatch):
    keys = {Standard.FullScreen: ["Meta+Ctrl+F"], Standard.Redo: ["Ctrl+Shift+Z"]}
    monkeypatch.setattr(conventions, "_is_mac", lambda: True)
    monkeypatch.setattr(
        conventions, "_standard_keys", lambda key: [*map(QKeySequence, keys.get(key, ()))]
    )


def test_no_menu_role_is_left_to_be_guessed_from_a_translation(launch):
    window = launch(language="sv").window
    entries = [a for menu in window.menuBar().findChildren(QMenu) for a in menu.actions()]
    assert "Börja om" in [action.text() for action in entries]
    roles = {a: a.menuRole() for a in entries if a.text() and a.menuRole() != Role.NoRole}
    named = window.parts.commands.actions
    assert roles == {
        named["about"]: Role.AboutRole,
        named["settings"]: Role.PreferencesRole,
        named["quit"]: Role.QuitRole,
    }


def test_this_desktops_own_keys_work_and_none_is_bound_twice(me):
    actions = me.parts.commands.actions
    bound = Counter(key.toString() for action in actions.values() for key in action.shortcuts())
    assert max(bound.values()) == 1
    me.start("tower")
    for key in QKeySequence.keyBindings(Standard.Undo):
        me.press("D")
        me.wait(lambda: me.played)
        me.press(key.toString())
        me.wait(lambda: not me.played)


def test_a_macs_own_keys_come_first(mac, launch):
    me = launch()
    shown = me.parts.commands.actions["full_screen"].shortcuts()
    assert shown == [QKeySequence("Meta+Ctrl+F"), QKeySequence("F11")]
    me.press("Ctrl+W")
    me.wait(me.window.isHidden)


@pytest.mark.parametrize("language", ["en", "sv", "fi", "nl"])
def test_the_help_on_a_mac_shows_its_keys(mac, launch, language):
    me = launch(language=language)
    me.parts.run("keys")
    text = me.dialog(HelpDialog).page.toPlainText()
    assert all(key in text for key in ("⌘Z", "⇧⌘Z", "⇧H", "⌘-", "⌃⌘F"))
    assert "Ctrl" not in text and "ift+" not in text


def test_under_wayland_the_clock_stops_while_no_frame_is_wanted(launch, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    monkeypatch.setattr(presence, "LOOK_MILLISECONDS", 5)
    looks = []
    monkeypatch.setattr(QWindow, "isExposed", lambda _: looks.pop(0) if looks else is_exposed)
    is_exposed = True
    me = launch()
    session = me.start("tower")
    me.press("D")
    pauses = []
    me.window.findChild(presence.Presence).left.connect(lambda: pauses.append(True))
    looks += [False, True, False, True]
    me.wait(lambda: not looks)
    assert session.clock.running and not pauses
    is_exposed = False
    me.wait(lambda: not session.clock.running)
    is_exposed = True
    me.wait(lambda: session.clock.running)
