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


def mark_name(step: int, mistake: Mistake) -> str:
    if mistake.odds and mistake.is_mistake:
        return tr("Move {number}: −{cost}", number=step + 1, cost=per_cent(mistake.odds.cost))
    return tr("Move {number}: a draw", number=step + 1)


def mistake_in_words(mistake: Mistake, better: str) -> str:
    if not (mistake.odds and mistake.is_mistake):
        instead = tr("The hint plays a card instead: {move}.", move=better)
        return f"{instead} {mistake.reason}"
    cost = tr(
        "It leaves a chance of {better}, and the move played {played}.",
        better=per_cent(mistake.odds.better),
        played=per_cent(mistake.odds.played),
    )
    return f"{tr('Better: {move}.', move=better)} {mistake.reason} {cost}"


def verdict(analysis: ReviewAnalysis, better_at: Callable[[int], str]) -> str:
    if analysis.has_failed:
        return tr("The solver failed.")
    if not analysis.is_done:
        return tr(
            "Weighing each move by what you had seen: {done}", done=per_cent(analysis.share_done)
        )
    marks, draws, point = analysis.marks, analysis.needless_draws, analysis.point
    parts = [tr("This game was won.") if point is None else _how_it_stood(analysis)]
    lost_at = point.first_lost - 1 if point and point.first_lost else None
    is_exact = point and lost_at is not None and point.last_winnable == lost_at
    if is_exact and lost_at in marks and marks[lost_at].is_mistake:
        move = better_at(lost_at)
        parts.append(tr("It was a mistake. The cards in sight spoke for this: {move}.", move=move))
    elif any(mistake.is_mistake for mistake in marks.values()):
        parts.append(tr("The moves that cost most are marked."))
    elif is_exact and not draws and analysis.mistakes.get(lost_at or 0, True) is None:
        parts.append(tr("It was bad luck: nothing in sight spoke clearly for another move."))
    elif not draws or analysis.is_won:
        parts.append(tr("No move clearly lowered your chance."))
    if draws and not analysis.is_won:
        parts.append(
            trn(
                "You drew {n} time where the hint plays a card.",
                "You drew {n} times where the hint plays a card.",
                len(draws),
            )
        )
    return " ".join(parts)


def _how_it_stood(analysis: ReviewAnalysis) -> str:
    assert analysis.point
    winnable, lost = analysis.point.last_winnable, analysis.point.first_lost
    if lost == 0 and analysis.marks:
        return tr("Even with every card known, this deal cannot be won.")
    if lost == 0:
        return tr("Bad luck: even with every card known, this deal cannot be won.")
    if winnable == analysis.last:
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
