"""Reasons for games whose cards are cleared onto the waste. Each gives "" if it does not hold."""

from cardtable.api import Game, Move, State, card_name, tr
from cardtable.api.patience.game import spec_of
from cardtable.search.patience.reasons.step import Step
from cardtable.search.patience.unseen import Hidden, draws_unseen


def why_clear(game: Game, step: Step) -> str:
    clears = step.lands and step.move.target == "waste" and step.move.source in _to_clear(game)
    return tr("Clears a card without using the stock.") if clears else ""


def why_draw(game: Game, step: Step, hidden: Hidden) -> str:
    state, spec = step.before, spec_of(game)
    if step.target_kind != "waste" or not (spec and any(w.build for w in spec.of_kind("waste"))):
        return ""
    if len(takes := _takes(game, state)) > 1:
        return tr("Draw, and save the cards that fit: they look more useful in a later chain.")
    if takes:
        card = card_name(state[takes[0].source][-1])
        return tr("Draw, and save the {card}: it looks more useful in a later chain.", card=card)
    if not draws_unseen(hidden, state, step.move):
        return ""
    unseen = [card.up for _, cards in hidden for card in cards]
    count = sum(bool(_takes(game, state.with_piles({"waste": [card]}))) for card in unseen)
    if not 0 < count < len(unseen):
        return ""
    return tr(
        "No free card fits, so draw. {count} of the {unseen} unseen cards would let you go on.",
        count=count,
        unseen=len(unseen),
    )


def _to_clear(game: Game) -> set[str]:
    spec = spec_of(game)
    groups = spec.groups if spec else ()
    return {pile for g in groups if g.goal == "empty" and g.kind != "stock" for pile in g.piles}


def _takes(game: Game, state: State) -> list[Move]:
    """Return the moves onto the waste of cards that have to be cleared."""
    piles = _to_clear(game)
    return [m for m in game.legal_moves(state) if m.target == "waste" and m.source in piles]
