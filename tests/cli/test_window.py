"""What the commands put in the window, and what they say when it cannot open."""

import sys
from contextlib import closing

import pytest

from cardtable.cli import window as launch
from cardtable.ui import app
from tests.cli.running import in_a_process, record, run

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries")


@pytest.fixture
def opened(qapp, monkeypatch):
    """Runs a command with a real window, and gives the session that was at its table."""
    sessions = []

    def show_and_close(start, first, cannot_start):
        shell = app.Shell(start, first)
        with closing(shell.services.store), closing(shell.window) as window:
            sessions.append(window.parts.dealer.session)
        window.deleteLater()
        return 0

    def opened(*words):
        assert run(*words) == (0, "", "")
        return sessions.pop()

    monkeypatch.setattr(app, "run", show_and_close)
    return opened


def test_play_opens_its_deal_and_no_command_opens_the_last_game(opened):
    assert opened() is None
    session = opened("play", "tower", "--deal", 7, "-o", "top=2", "--tournament")
    assert (session.deal, session.game.option("top"), session.tournament.scores) == (7, 2, ())
    assert opened().cards == session.cards


def test_the_players_given_set_the_number_of_seats(opened):
    session = opened("play", "kolmonen", "--player", "human, Hard,human")
    assert [player.kind for player in session.players] == ["human", "hard", "human"]


@pytest.mark.parametrize("command", [["open"], []])
def test_a_record_opens_with_or_without_the_command(opened, command):
    session = opened(*command, record("My game.cardtable", moves=["stock-waste"]))
    assert (session.deal, [move.text for move in session.moves]) == (1, ["stock-waste"])


def test_a_double_click_on_a_bad_record_opens_the_last_game(opened):
    opened("play", "tower", "--deal", 7)
    assert opened(record(deal=0)).deal == 7


def why_it_cannot_open(platform="xcb", **variables):
    done = in_a_process("play", "tower", QT_QPA_PLATFORM=platform, **variables)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.startswith("cardtable: the window cannot open. ")
    return done.stderr


@on_linux
@pytest.mark.parametrize(
    ("library", "package"), [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1")]
)
def test_a_library_that_does_not_load_is_named_with_its_package(tmp_path, library, package):
    (tmp_path / library).write_text("not a library")
    assert package in why_it_cannot_open(LD_LIBRARY_PATH=str(tmp_path)).split("apt install")[1]


@on_linux
def test_a_missing_display_is_named():
    if not all(map(launch._loads, launch.DEBIAN_PACKAGES)):
        pytest.skip("a missing library is named first")
    assert "There is no display" in why_it_cannot_open()


@on_linux
def test_a_display_that_does_not_answer_is_not_blamed_on_a_library(monkeypatch):
    monkeypatch.setattr(launch, "_loads", lambda library: True)
    monkeypatch.setenv("DISPLAY", ":7")
    said = "could not connect to display :7\nFrom 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed"
    assert launch._diagnosis(said) == "The display ':7' does not answer."


@on_linux
def test_under_wayland_its_own_libraries_are_named_and_not_those_of_x11(tmp_path):
    for library in ("libwayland-cursor.so.0", "libxcb-cursor.so.0"):
        (tmp_path / library).write_text("not a library")
    said = why_it_cannot_open("wayland", LD_LIBRARY_PATH=str(tmp_path), WAYLAND_DISPLAY="none")
    assert said.split("apt install")[1].split() == ["libwayland-cursor0"]


@on_linux
def test_a_wayland_display_that_does_not_answer_is_named(tmp_path):
    said = why_it_cannot_open("wayland", XDG_RUNTIME_DIR=str(tmp_path), WAYLAND_DISPLAY="none")
    assert "The display 'none' does not answer." in said
