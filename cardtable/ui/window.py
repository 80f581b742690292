"""The main window: puts the parts together, and routes each command to one of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from cardtable.api import Game, Move, tr
from cardtable.engine.language import current_language, speak
from cardtable.engine.session import Session
from cardtable.ui.alerts import AlertBar
from cardtable.ui.art.sounds import Sounds
from cardtable.ui.command_queue import CommandQueue
from cardtable.ui.dealer import Dealer
from cardtable.ui.dialogs.opener import Opener
from cardtable.ui.figures import figures_of
from cardtable.ui.host import Host
from cardtable.ui.menus import TopBar, build_menus
from cardtable.ui.play import Play
from cardtable.ui.plugin_tools import PluginTools
from cardtable.ui.solver_tools import SolverTools
from cardtable.ui.staging import Staging
from cardtable.ui.table_page import TablePage
from cardtable.ui.thinker import Thinker
from cardtable.ui.widgets import Choice, tell

if TYPE_CHECKING:
    from cardtable.ui.gallery.page import Gallery

_USUAL_SIZE = QSize(1180, 800)
_SMALLEST = QSize(640, 480)
_SAVE_CLOCK_SECONDS = 5
_WITHOUT_A_GAME = {
    *("games", "paste", "open", "statistics", "quit", "settings", "full_screen", "plugins"),
    *("keys", "about"),
}


class MainWindow(QMainWindow):
    language_changed = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.play: Play | None = None
        self.commands = CommandQueue()
        self.thinker = Thinker(self)
        self.page = TablePage(host.look, self._ending_choices)
        self.alerts = AlertBar()
        self.dealer = Dealer(host, self, self.seat)
        self.solver = SolverTools(self.page, host.preferences)
        self.plugins = PluginTools(host, self, self.alerts)
        self.dialogs = Opener(host, self, self.dealer)
        self.actions_by_name = build_menus(self, self.run)
        self.top_bar = TopBar(self.actions_by_name)
        self._gallery: Gallery | None = None
        self._pages = QStackedWidget()
        self._sounds = Sounds()
        self._resumes_when_back = False
        self._ticker = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._lay_out()
        self._connect()
        self._apply_look()
        self._show_troubles()

    def _lay_out(self) -> None:
        self.setWindowTitle("Card Table")
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST)
        self._pages.addWidget(self.page)
        centre = QWidget()
        self.setCentralWidget(centre)
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget, stretch in ((self.top_bar, 0), (self.alerts, 0), (self._pages, 1)):
            column.addWidget(widget, stretch)
        stored = QByteArray.fromBase64(self.host.preferences.window_geometry.encode())
        if not self.restoreGeometry(stored):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize()))

    def _connect(self) -> None:
        host, view = self.host, self.page.view
        host.troubled.connect(self._show_troubles)
        host.look.changed.connect(self._look_changed)
        host.preferences.changed.connect(self._apply_preferences)
        view.key_command.connect(self._key_pressed)
        view.cancelled.connect(self._cancel)
        view.handling.refused.connect(self._refuse)
        self.page.move_chosen.connect(self._move)
        self.page.celebrated.connect(partial(self._sound, "win"))
        self.alerts.choices.left.connect(self._focus_page)
        self.plugins.changed.connect(self._plugins_changed)
        self.plugins.reloaded.connect(self._reloaded)
        self.dialogs.language_changed.connect(self.language_changed)
        self._ticker.timeout.connect(self._tick)
        self._apply_preferences()

    def open_last(self) -> None:
        """The last game, as it was left."""
        for game_id in self.host.preferences.recent_games[:1]:
            self.dealer.resume(str(game_id))

    def seat(self, session: Session, is_new: bool) -> None:
        """Put a session at the table. If its game cannot be laid out, the one there stays."""
        host, game = self.host, session.game
        staging = Staging(session)
        staging.seating()
        speak(current_language(), type(game))
        self._clear_table()
        if is_new:
            host.store.begin(session)
        host.preferences.remember_game(game, session.players)
        self.dealer.session = session
        play = self.play = Play(
            staging, self.page.view, host.store, host.preferences, self.thinker, self.commands
        )
        play.changed.connect(self._refresh)
        play.sounded.connect(self._sound)
        play.broke.connect(self._game_broke)
        self.page.attach(play)
        self._show_table()
        dealt = session.cursor == 0
        play.begin(dealt)
        self.solver.attach(play)
        self.top_bar.fit_buttons()
        if dealt:
            self._sound("deal")
        if game.id not in host.preferences.tips_shown:
            host.preferences.tips_shown = [*host.preferences.tips_shown, game.id]
            tip = tr(game.tip) or tr("Click a card to play it, or drag it where you want it.")
            self.page.say(f"{tip} {tr('F1 shows the rules.')}")

    def _clear_table(self) -> None:
        self.solver.attach(None)
        self._resumes_when_back = False
        if self.play:
            self.play.end()
            self.play = self.page.play = None

    @property
    def gallery(self) -> "Gallery":
        if self._gallery is None:
            from cardtable.ui.gallery.page import Gallery

            self._gallery = Gallery(self.host)
            self._gallery.game_chosen.connect(self._choose_game)
            self._gallery.pack_chosen.connect(self._offer_install)
            self._gallery.closed.connect(self._show_table)
            self._pages.addWidget(self._gallery)
        return self._gallery

    def show_gallery(self) -> None:
        self._step_away()
        self.gallery.refresh()
        self.gallery.back.setVisible(self.play is not None)
        self._show_page(self.gallery, "Card Table")

    def _show_table(self) -> None:
        if self.play:
            self._show_page(self.page, f"{tr(self.play.session.game.title)} – Card Table")
            self._come_back()

    def _show_page(self, page: QWidget, title: str) -> None:
        self._pages.setCurrentWidget(page)
        self.top_bar.setVisible(page is self.page)
        self.setWindowTitle(title)
        self._focus_page()
        self._refresh()

    def _focus_page(self) -> None:
        (self.page if self._at_table else self.gallery).setFocus()

    def _choose_game(self, game_id: str) -> None:
        if self.play and self.play.session.game.id == game_id:
            self._show_table()
        else:
            self.dealer.resume(game_id)

    def _step_away(self) -> None:
        if self.play and not self.play.session.paused:
            self._resumes_when_back = True
            self.play.set_paused(True)

    def _come_back(self) -> None:
        if self.play and self._resumes_when_back and self._at_table:
            self._resumes_when_back = False
            self.play.set_paused(False)

    @property
    def _at_table(self) -> bool:
        return self._pages.currentWidget() is self.page

    def run(self, name: str) -> None:
        """Carry out a command once those given before it are done."""
        waits = {"play_hint": Play.hint_is_ready, "hint": Play.is_ready, "draw": Play.is_ready}
        self._enqueue(partial(self._carry_out, name), waits.get(name))

    def _enqueue(self, command: Callable[[], object], ready: Callable[[Play], bool] | None) -> None:
        self.commands.add(command, lambda: not (ready and self.play) or ready(self.play))
        self._refresh_actions()

    def _carry_out(self, name: str) -> None:
        dealer, dialogs, preferences = self.dealer, self.dialogs, self.host.preferences
        if name not in ("winnable", "log", "full_screen"):
            self.solver.stop()
        self.page.scene.end_celebration()
        commands: dict[str, Callable[[], object]] = {
            "games": self.show_gallery if self._at_table else self._show_table,
            "paste": dealer.paste,
            "open": dealer.choose_file,
            "statistics": dialogs.statistics,
            "quit": self.close,
            "settings": dialogs.settings,
            "full_screen": self._toggle_full_screen,
            "plugins": lambda: self.plugins.dialog().show(),
            "keys": dialogs.keys,
            "about": dialogs.about,
        }
        if (play := self.play) and self._at_table:
            commands |= {
                "new": dealer.new_deal,
                "restart": play.restart,
                "options": dialogs.new_game,
                "enter": dialogs.deal_entry,
                "daily": dealer.daily_deal,
                "tournament": dealer.new_tournament,
                "copy": lambda: self.page.say(dealer.copy_code()),
                "save": dealer.save_file,
                "undo": play.undo,
                "redo": play.redo,
                "hint": play.show_hint,
                "play_hint": play.play_hint,
                "draw": play.draw,
                "pause": lambda: play.set_paused(not play.session.paused),
                "winnable": partial(preferences.toggle, "show_winnable"),
                "back": self.solver.go_back,
                "show_win": self.solver.show_win,
                "review": partial(dialogs.review, play),
                "log": partial(preferences.toggle, "show_log"),
                "reload": partial(self._reload, play.session.game.id),
                "rules": dialogs.rules,
            }
        if name in commands:
            with dealer.reporting():
                commands[name]()
        self._refresh_actions()

    def _key_pressed(self, command: Callable[[], object], needs_turn: bool) -> None:
        def carry_out() -> None:
            self.solver.stop()
            if not (needs_turn and self.page.confirm()):
                command()

        self._enqueue(carry_out, Play.is_ready if needs_turn else None)

    def _cancel(self) -> None:
        self._key_pressed(self.page.cancel, needs_turn=False)

    def _move(self, move: Move) -> None:
        if self.play and self.play.takes_moves:
            self.play.move(move)
            self.commands.run()

    def _refuse(self, move: Move, reason: str) -> None:
        if self.play:
            self.play.refuse(move, reason)

    def _ending_choices(self) -> list[Choice]:
        session = self.dealer.session
        won = session is not None and session.status == "won"
        new = tr("Next round") if self.dealer.round_is_due else tr("New deal")
        texts = {"undo": tr("Undo"), "restart": tr("Restart"), "review": tr("Review"), "new": new}
        if not (session and session.can_undo):
            del texts["undo"]
        if won:
            del texts["review"]
        return [
            Choice(text, partial(self.run, name), name == "new") for name, text in texts.items()
        ]

    def _refresh(self) -> None:
        self._refresh_actions()
        self._show_figures()

    def _refresh_actions(self) -> None:
        session = self.play.session if self.play and self._at_table else None
        enabled = {name: bool(session) or name in _WITHOUT_A_GAME for name in self.actions_by_name}
        if session:
            alone, running = len(session.players) == 1, not session.paused
            enabled |= {
                "tournament": session.game.rounds > 1,
                "log": not alone,
                "winnable": alone,
                "back": alone and running,
                "show_win": alone and running and bool(session.legal_moves),
                "review": running and session.cursor > 0,
            }
            # While commands wait, nobody knows yet what will be possible after them.
            if not self.commands:
                enabled["undo"] = running and session.can_undo
                enabled["redo"] = running and session.can_redo
                enabled["hint"] = running and bool(session.legal_moves)
        checked = {
            "pause": bool(session and session.paused),
            "winnable": self.host.preferences.show_winnable,
            "log": self.host.preferences.show_log,
            "full_screen": self.isFullScreen(),
        }
        for name, action in self.actions_by_name.items():
            action.setEnabled(enabled[name])
            action.setChecked(checked.get(name, False))

    def _show_figures(self) -> None:
        self._ticker.stop()
        if play := self.play:
            clock = play.session.clock
            self.top_bar.figures.show_figures(play.safely(partial(figures_of, play.session), []))
            if clock.running:
                self._ticker.start(1005 - int(clock.seconds % 1 * 1000))

    def _tick(self) -> None:
        self._show_figures()
        if self.play and int(self.play.session.clock.seconds) % _SAVE_CLOCK_SECONDS == 0:
            self.host.store.save(self.play.session)

    def _sound(self, name: str) -> None:
        if self.host.preferences.sound:
            self._sounds.play(name)

    def _apply_look(self) -> None:
        self.setStyleSheet(self.host.look.style_sheet())
        self.top_bar.set_colour(self.host.look.theme.text)

    def _look_changed(self) -> None:
        self._apply_look()
        self.page.scene.set_look(self.host.look.deck, self.host.look.theme)

    def _apply_preferences(self, key: str = "") -> None:
        self.host.look.set_motion(self.page.scene)
        self.page.log_wanted = self.host.preferences.show_log
        if key == "show_log":
            self.page.show_log()
        if key == "show_winnable":
            self.solver.update_indicator()

    def _show_troubles(self) -> None:
        while self.host.troubles:
            self.alerts.add(self.host.troubles.pop(0))

    def _game_broke(self, details: str) -> None:
        text = tr("Something failed in this game's plugin. The game stays at its last good move.")
        self.alerts.add(text, partial(tell, self, "Card Table", text, details))

    def _offer_install(self, source: str) -> None:
        self.plugins.dialog().offer_install(source)

    def _plugins_changed(self) -> None:
        if self._gallery:
            self._gallery.forget_pictures()
            self._gallery.refresh()

    def _reload(self, game_id: str) -> None:
        self.page.say(tr("Reloading…"))
        self.plugins.reload(game_id)

    def _reloaded(self, result: type[Game] | Exception) -> None:
        self.page.say("")
        with self.dealer.reporting():
            if isinstance(result, Exception):
                raise result
            self._end_workers()
            self._plugins_changed()
            self.page.say(self.dealer.carry_over(result))

    def _end_workers(self) -> None:
        for thinker in self.findChildren(Thinker):
            thinker.shut_down()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            if self.isMinimized():
                self._step_away()
            else:
                self._come_back()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from cardtable.plugins.sources import is_plugin_source

        urls = event.mimeData().urls()
        file = urls[0].toLocalFile() if urls else ""
        text = file or (urls[0].toString() if urls else event.mimeData().text())
        event.acceptProposedAction()
        if urls and is_plugin_source(text):
            self._offer_install(text)
        elif file:
            self.dealer.open_file(Path(file))
        else:
            self.dealer.paste(text)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.commands.clear()
        self._ticker.stop()
        self._clear_table()
        self._end_workers()
        self.host.preferences.window_geometry = bytes(
            self.saveGeometry().toBase64().data()
        ).decode()
        super().closeEvent(event)
