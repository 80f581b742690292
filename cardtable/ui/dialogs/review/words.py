"""What the review says of a game and of a move."""

from collections.abc import Callable

from cardtable.api import tr, trn
from cardtable.search.analysis.mistakes import Chance, Mistake
from cardtable.ui.dialogs.review.analysis import ReviewAnalysis


def per_cent(share: float) -> str:
    return tr("{number}%", number=round(100 * share))


def chance_in_words(chance: Chance | None) -> str:
    if chance is None:
        return ""
    if chance.is_ceiling:
        return tr("Chance of winning: at most about {chance}.", chance=per_cent(chance.share))
    return tr("Chance of winning: {chance}.", chance=per_cent(chance.share))


def mark_name(step: int, lesson: Mistake) -> str:
    if lesson.odds and lesson.is_mistake:
        return tr("Move {number}: −{cost}", number=step + 1, cost=per_cent(lesson.odds.cost))
    return tr("Move {number}: a draw", number=step + 1)


def lesson_in_words(lesson: Mistake, better: str) -> str:
    if not (lesson.odds and lesson.is_mistake):
        instead = tr("The hint plays a card instead: {move}.", move=better)
        return f"{instead} {lesson.reason}"
    cost = tr(
        "It leaves a chance of {better}, and the move played {played}.",
        better=per_cent(lesson.odds.better),
        played=per_cent(lesson.odds.played),
    )
    return f"{tr('Better: {move}.', move=better)} {lesson.reason} {cost}"


def verdict(study: ReviewAnalysis, better_at: Callable[[int], str]) -> str:
    if study.has_failed:
        return tr("The solver failed.")
    if not study.is_done:
        return tr(
            "Weighing each move by what you had seen: {done}", done=per_cent(study.share_done)
        )
    marks, draws, point = study.marks, study.needless_draws, study.point
    parts = [tr("This game was won.") if point is None else _how_it_stood(study)]
    lost_at = point.first_lost - 1 if point and point.first_lost else None
    is_exact = point and lost_at is not None and point.last_winnable == lost_at
    if is_exact and lost_at in marks and marks[lost_at].is_mistake:
        move = better_at(lost_at)
        parts.append(tr("It was a mistake. The cards in sight spoke for this: {move}.", move=move))
    elif any(lesson.is_mistake for lesson in marks.values()):
        parts.append(tr("The moves that cost most are marked."))
    elif is_exact and not draws and study.lessons.get(lost_at or 0, True) is None:
        parts.append(tr("It was bad luck: nothing in sight spoke clearly for another move."))
    elif not draws or study.is_won:
        parts.append(tr("No move clearly lowered your chance."))
    if draws and not study.is_won:
        parts.append(
            trn(
                "You drew {n} time where the hint plays a card.",
                "You drew {n} times where the hint plays a card.",
                len(draws),
            )
        )
    return " ".join(parts)


def _how_it_stood(study: ReviewAnalysis) -> str:
    assert study.point
    winnable, lost = study.point.last_winnable, study.point.first_lost
    if lost == 0 and study.marks:
        return tr("Even with every card known, this deal cannot be won.")
    if lost == 0:
        return tr("Bad luck: even with every card known, this deal cannot be won.")
    if winnable == study.last:
        return tr("With every card known, the game can still be won from its last position.")
    if winnable is None:
        return tr("The solver could not tell in the time that it had.")
    if lost == winnable + 1:
        return tr("With every card known, the game was lost at move {number}.", number=lost)
    return tr(
        "With every card known, the game could still be won before move {number}. "
        "The solver could not tell exactly when it was lost.",
        number=winnable + 1,
    )
