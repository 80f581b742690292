"""Words the reason for a hint, in a game that the host knows only by its rules."""

from cardtable.api import View, tr
from cardtable.api.text import card_sign
from cardtable.search.seats.calibration import Calibration
from cardtable.search.seats.heuristics import Heuristic, thrifty
from cardtable.search.seats.trials import TrialScores

_ENOUGH_TRIALS = 10
_CLEARLY_MORE = 0.3


def reason_for(view: View, calibration: Calibration, best: TrialScores) -> str:
    move, fits = best.move, calibration.profile.fits
    if move.cards and isinstance(calibration.rate, Heuristic) and calibration.rate.style is thrifty:
        if move.onto and calibration.profile.has_exchanges:
            if fits[move.cards[0].rank] > fits[move.onto.rank]:
                return tr("Puts aside a card that is easier to play, for later.")
        else:
            others = [c for other in view.moves for c in other.cards if c not in move.cards]
            kept = max(others, key=lambda card: fits[card.rank], default=None)
            if kept and fits[kept.rank] > fits[move.cards[0].rank] + _CLEARLY_MORE:
                return tr(
                    "Sheds a card that is harder to play, and keeps {card} for when you need it.",
                    card=card_sign(kept),
                )
    trials = len(best.results)
    if best.finished == trials >= _ENOUGH_TRIALS and best.wins:
        return tr(
            "This won {won} of {trials} trial games, and no move tried did clearly better.",
            won=best.wins,
            trials=trials,
        )
    if trials == 1:
        return tr("This looked best at a glance. The game is too long for trial games to say more.")
    return tr("No move tried did clearly better in trial games played on from here.")
