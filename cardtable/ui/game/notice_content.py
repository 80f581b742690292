"""What the panel over the table says, and the ways on that it offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from cardtable.api import tr
from cardtable.engine.seat_update import Sheet
from cardtable.ui.game.play import Play
from cardtable.ui.widgets import Choice

if TYPE_CHECKING:
    from cardtable.ui.game.recap import Recap


class Content(NamedTuple):
    title: str
    detail: str
    choices: Sequence[Choice]
    sheet: Sheet | None = None
    recap: "Recap | None" = None

    def in_words(self) -> str:
        rows = []
        if sheet := self.sheet:
            for row in sheet.rows:
                cells = zip(sheet.headings, row.cells, strict=True)
                rows.append(
                    ", ".join([row.name, *(f"{h}: {cell}" for h, cell in cells if cell)]) + "."
                )
        return " ".join(
            [self.title, self.detail, *rows, *([self.recap.in_words()] if self.recap else [])]
        )


def pause(play: Play) -> Content:
    return Content(tr("Paused"), "", [Choice(tr("Resume"), partial(play.set_paused, False), True)])


def question(play: Play) -> Content | None:
    """What must be answered before anybody can play on."""
    if name := play.update.undo_asked_of:
        agree = Choice(tr("Take it back"), partial(play.answer_undo, True))
        keep = Choice(tr("Let it stand"), partial(play.answer_undo, False), main=True)
        asked = tr("{name}, may your move be taken back?", name=name)
        return Content(tr("Undo"), asked, [agree, keep])
    if name := play.update.covered_for:
        show = Choice(tr("Show my cards"), play.uncover, main=True)
        return Content(tr("{name} to play", name=name), tr("Everyone else, look away."), [show])
    return None


def outcome(play: Play, run: Callable[[str], object]) -> Content | None:
    if ending := play.update.ending:
        recap = play.safely(lambda: play.recapper.recap(ending), None)
        return Content(ending.title, ending.summary, _ways_on(play, run), ending.sheet, recap)
    if play.hint and play.hint.dead_end and play.hint.move is None:
        return Content(tr("Nowhere left to go"), play.hint.reason, _ways_on(play, run))
    return None


def folded(result: Content, unfold: Callable[[], object]) -> Content:
    """What stays of a result while the players look at the cards: the way back and the way on."""
    ways_on = [choice for choice in result.choices if choice.main]
    return Content(result.title, "", [Choice(tr("Show the result"), unfold), *ways_on])


def _ways_on(play: Play, run: Callable[[str], object]) -> list[Choice]:
    update = play.update
    texts = {"undo": tr("Undo"), "restart": tr("Restart"), "review": tr("Review")}
    if not update.can_undo:
        del texts["undo"]
    if not update.can_restart or (update.plates and update.ending):
        del texts["restart"]
    if update.status == "won" and not update.plates:
        del texts["review"]
    texts["new"] = tr("New match") if update.plates and update.ending else tr("New deal")
    if update.ending and update.ending.match_goes_on:
        texts["new"] = tr("Next deal") if update.plates else tr("Next round")
    if play.session.daily:
        texts = {name: text for name, text in texts.items() if name != "new"} | {
            "calendar": tr("Calendar"),
            "new": tr("Back to my game") if play.recapper.has_game_waiting else texts["new"],
        }
    return [Choice(text, partial(run, name), name == "new") for name, text in texts.items()]
