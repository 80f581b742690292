"""Stepping through a game. A patience also gets its chance of winning, and its costliest moves."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QHBoxLayout,
    QPushButton,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from cardtable.api import tr
from cardtable.engine.game.session import Session
from cardtable.engine.table.hot_seat import HotSeat
from cardtable.engine.table.referee import Referee
from cardtable.engine.text.move_log import proposal
from cardtable.engine.visibility.seat_view import seen_move
from cardtable.search.analysis.mistakes import Mistake
from cardtable.ui.art.icons import icon
from cardtable.ui.client.staging import Staging, frames_of
from cardtable.ui.dialogs.base import Dialog
from cardtable.ui.dialogs.review import words
from cardtable.ui.dialogs.review.analysis import MOST_MARKS, ReviewAnalysis
from cardtable.ui.dialogs.review.curve import Curve
from cardtable.ui.look import Look
from cardtable.ui.table.accessible import announce
from cardtable.ui.table.view import TableView
from cardtable.ui.widgets import plain_label


class ReviewDialog(Dialog):
    solver_used = Signal()
    resume_at = Signal(int)

    def __init__(
        self, parent: QWidget, look: Look, played: Session, can_resume: bool, left_handed: bool
    ) -> None:
        super().__init__(parent, tr("Review"))
        is_patience = len(played.players) == 1
        self.session = played.twin()
        self.study = ReviewAnalysis(played, self)
        self.worker = self.study.worker
        self._referee = Referee(self.session)
        self._left_handed = left_handed
        self._hot_seat = HotSeat(self._referee, self.session.people or [1])
        self._staging = Staging()
        self._fetch_update()
        self._marks: dict[int, Mistake] = {}
        self.verdict = plain_label(wrap=True)
        self.caption = plain_label(wrap=True)
        self.lesson = plain_label(wrap=True)
        self.view = TableView(look.new_scene(self))
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider = Curve() if is_patience else QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(played.cursor)
        self.slider.setValue(played.cursor)
        self.slider.setAccessibleName(tr("Move"))
        self.slider.valueChanged.connect(self._go_to)
        self.mark_buttons = [QPushButton() for _ in range(MOST_MARKS * is_patience)]
        if can_resume:
            role = QDialogButtonBox.ButtonRole.ActionRole
            resume = self.buttons.addButton(tr("Play on from here"), role)
            resume.setAutoDefault(False)
            resume.clicked.connect(self._resume)
        self._lay_out(is_patience)
        self.resize(parent.size() * 0.94)
        self.slider.setFocus()
        self.view.table.lay_out(self._update.position, self._seating, dealt=False)
        self._go_to(played.cursor)
        self.finished.connect(self.worker.shut_down)
        if is_patience:
            self.study.progressed.connect(self._show_analysis)
            self.study.go_on()

    def _lay_out(self, is_patience: bool) -> None:
        self.body.setSpacing(6)
        for widget in (self.verdict, self.view, self.caption, self.lesson):
            self.body.addWidget(widget, widget is self.view)
        for label in (self.verdict, self.lesson):
            # The label keeps room for two lines, so that the cards do not change size.
            label.setMinimumHeight(2 * label.fontMetrics().lineSpacing())
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            label.setVisible(is_patience)
        row, marks = self._controls(), QVBoxLayout()
        marks.setSpacing(2)
        for place, button in enumerate(self.mark_buttons):
            button.setAutoDefault(False)
            button.hide()
            button.clicked.connect(partial(self._go_to_mark, place))
            marks.addWidget(button)
        row.addLayout(marks)
        self.body.addLayout(row)

    def _controls(self) -> QHBoxLayout:
        row, actions = QHBoxLayout(), QSlider.SliderAction
        for name, text, action in (
            ("first", tr("First position"), actions.SliderToMinimum),
            ("previous", tr("Previous move"), actions.SliderSingleStepSub),
            ("next", tr("Next move"), actions.SliderSingleStepAdd),
            ("last", tr("Last position"), actions.SliderToMaximum),
        ):
            button = QPushButton(icon(name, self.palette().buttonText().color()), "")
            button.setAutoDefault(False)
            button.setAccessibleName(text)
            button.setToolTip(text)
            button.pressed.connect(partial(self.slider.triggerAction, action))
            row.addWidget(button)
        row.insertWidget(2, self.slider, 1)
        return row

    def _fetch_update(self) -> None:
        seat, viewer = self._hot_seat.seat, self._hot_seat.viewer
        self._update = self._referee.update(seat, None, viewer, self._left_handed)
        self._seating = self._staging.seating(self._update)

    def _go_to(self, step: int) -> None:
        self.session.seek(step)
        self._fetch_update()
        self.view.table.present(frames_of(self._update), self._seating)
        self.view.handling.offer(self.session.game, ())
        self._explain()
        announce(self, self.slider.accessibleDescription())

    def _explain(self) -> None:
        """Describe and highlight the next move, or the better one where that is a mistake."""
        session, last = self.session, self.slider.maximum()
        step, text = session.cursor, tr("The last position.")
        mistake, remark = self._marks.get(step), words.chance_in_words(self.study.chances.get(step))
        if step < last:
            line = self._referee.commentary.move_log.line(step)
            text = tr("Move {number} of {last}: {move}", number=step + 1, last=last, move=line)
        if step < last and len(session.players) == 1:
            lit = mistake.better if mistake else session.steps[step].move
            move = next(move for move in session.legal_moves if move == lit)
            self.view.handling.point_at(seen_move(session.state, self._update.position, move))
        if mistake:
            remark = words.mistake_in_words(mistake, self._better_at(step))
        self.caption.setText(text)
        self.lesson.setText(remark)
        self.slider.setAccessibleDescription(f"{text.rstrip('.')}. {remark}")

    def _better_at(self, step: int) -> str:
        state = self.session.state_at(step)
        places = {place.pile: place for place in self._update.places}
        return proposal(places, state, self._marks[step].better, 1)

    def _go_to_mark(self, place: int, checked: bool = False) -> None:
        self.slider.setValue(sorted(self._marks)[place])

    def _show_analysis(self) -> None:
        study, marks = self.study, self.study.marks
        # Reviewing a won game does not count as help, since no move can follow it.
        if (len(study.chances) == 1 or study.is_done) and not study.is_won:
            self.solver_used.emit()
        self._marks, steps = marks, sorted(marks)
        if isinstance(self.slider, Curve):
            self.slider.plot(
                {at: found.share for at, found in study.chances.items() if found}, marks
            )
        for place, button in enumerate(self.mark_buttons):
            button.setVisible(place < len(steps))
            if place < len(steps):
                button.setText(words.mark_name(steps[place], marks[steps[place]]))
        self.verdict.setText(words.verdict(study, self._better_at))
        self._explain()
        if study.is_done:
            announce(self, self.verdict.text())
            if marks and self.slider.value() == study.last:
                self.slider.setValue(next(iter(marks)))

    def _resume(self) -> None:
        self.resume_at.emit(self.slider.value())
        self.accept()
