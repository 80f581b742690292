"""Word the reason for a draw or a redeal."""

from collections.abc import Sequence
from itertools import takewhile

from cardtable.api import Card, Game, Move, Patience, State, card_name, tr, trn
from cardtable.api.patience.game import spec_of
from cardtable.api.patience.spec import REDEALS
from cardtable.search.patience.reasons.cards import (
    NEAR,
    cards_turned_up,
    chain_of,
    piles_to_clear,
    sequel,
)
from cardtable.search.patience.reasons.outcome import Reason
from cardtable.search.patience.reasons.step import Step
from cardtable.search.patience.stock_round import round_of_the_stock
from cardtable.search.patience.unseen import draws_unseen


def why_look(step: Step) -> Reason:
    """Explain a look through a stock that goes round, with what the way round costs."""
    game, stock = step.game, step.move.source
    hidden = dict(step.hidden).get(stock, ())
    trip = round_of_the_stock(game, step.before)
    draws = next((n for n, state in enumerate(trip.states) if not state.piles.get(stock)), 0)
    if not hidden:
        return why_draw([step], ())
    if trip.is_free:
        text = trn(
            "Look through the stock before you choose: it costs nothing, "
            "and you have not seen {n} card there.",
            "Look through the stock before you choose: it costs nothing, "
            "and you have not seen {n} cards there.",
            len(hidden),
        )
        return Reason(text, draws=draws)
    text = trn(
        "Look through the stock before you choose: you have not seen {n} card there.",
        "Look through the stock before you choose: you have not seen {n} cards there.",
        len(hidden),
    )
    cost = tr("Going round it costs {amount}.", amount=_amount(game, trip.cost))
    return Reason(text, draws=draws).then(cost if trip.cost > 0 else "")


def why_draw(steps: Sequence[Step], later: Sequence[Step]) -> Reason:
    """Explain the first of the steps. `later` is the plan's rest, beyond a card that turns up."""
    first, draws = steps[0], list(takewhile(lambda step: step.turns_stock, steps))
    rest = steps[len(draws) :]
    if rest and (card := _waste_card_used(rest[0])):
        reason = Reason(_reach(draws, card), len(draws) + 1, len(draws))
        return reason.then(_use(rest, later), len(draws)).then(_price(draws))
    if first.target_kind == "stock":
        return Reason(tr("Turn the waste over to go through it again.")).then(_price([first]))
    others = [move for move in first.game.legal_moves(first.before) if move != first.move]
    if first.target_kind == "column":
        if others:
            return Reason(tr("No other move looks better now, so deal a new row."))
        return Reason(tr("Nothing else can move, so deal a new row."))
    return Reason(_in_chains(first) or (_despite(first, others) if others else _forced(first)))


def _waste_card_used(step: Step) -> Card | None:
    pile = step.move.source if step.source_kind == "waste" else step.move.target
    return step.before.top(pile) if step.card and step.before.role(pile).kind == "waste" else None


def _reach(draws: Sequence[Step], wanted: Card) -> str:
    card, count = card_name(wanted), sum(step.source_kind == "stock" for step in draws)
    if count == len(draws):
        return trn(
            "Draw to reach the {card}.", "Draw {n} times to reach the {card}.", count, card=card
        )
    if draws[0].target_kind != "stock" or count < len(draws) - 1:
        return tr("Go round the stock to reach the {card}.", card=card)
    if not count:
        return tr("Turn the waste over to reach the {card}.", card=card)
    return trn(
        "Turn the waste over and draw to reach the {card}.",
        "Turn the waste over and draw {n} times to reach the {card}.",
        count,
        card=card,
    )


def _use(steps: Sequence[Step], later: Sequence[Step]) -> Reason:
    """Say what the card that the draws reach is for."""
    step = steps[0]
    assert step.card
    if chain := chain_of([*steps, *later]) if step.target_kind == "waste" else ():
        text = trn("It starts a chain of {n} card.", "It starts a chain of {n} cards.", len(chain))
        return Reason(text, len(chain)).then(cards_turned_up(chain))
    if step.partner:
        is_reached = step.source_kind == "waste" and step.move.count == 1
        other = step.partner if is_reached else step.card
        text = tr("It pairs with the {card}.", card=card_name(other))
    elif step.target_kind == "waste":
        text = tr("The {card} can go on it.", card=card_name(step.card))
    elif step.goes_home:
        return Reason(tr("It goes to a foundation.")).then(sequel(steps[:NEAR]))
    elif step.is_discard:
        text = tr("It can be removed.")
    elif step.onto:
        text = tr("It goes on the {card}.", card=card_name(step.onto))
    else:
        text = tr("It goes to an empty place.") if step.lands else ""
    return Reason(text).then(sequel(steps))


def _price(draws: Sequence[Step]) -> str:
    """Say what the draws cost in points and passes, if they turn the waste over."""
    game, before, after = draws[0].game, draws[0].before, draws[-1].after
    if all(step.target_kind != "stock" for step in draws):
        return ""
    cost = game.score(before) - game.score(after)
    words = [tr("Going through the stock again costs {amount}.", amount=_amount(game, cost))] * (
        cost > 0
    )
    if spec_of(game) and before.data.get(REDEALS) and not after.data[REDEALS]:
        words.append(tr("This is the last pass through the stock."))
    return " ".join(words)


def _amount(game: Game, points: int) -> str:
    return game.bankroll_text(points) or trn("{n} point", "{n} points", points)


def _in_chains(step: Step) -> str:
    """Explain a draw in a game whose cards are cleared onto the waste."""
    game, state, group = step.game, step.before, step.group_of(step.move.target)
    if not (group and group.kind == "waste" and group.build):
        return ""
    piles = piles_to_clear(game)

    def takes(state: State) -> list[Move]:
        return [m for m in game.legal_moves(state) if m.target == "waste" and m.source in piles]

    if len(fitting := takes(state)) > 1:
        return tr("Draw, and save the cards that fit: they look more useful in a later chain.")
    if fitting:
        card = card_name(state[fitting[0].source][-1])
        return tr("Draw, and save the {card}: it looks more useful in a later chain.", card=card)
    tries = _possible_draws(step)
    if 0 < (count := sum(bool(takes(each)) for each in tries)) < len(tries):
        return tr(
            "No free card fits, so draw. {count} of the {unseen} unseen cards would let you go on.",
            count=count,
            unseen=len(tries),
        )
    return ""


def _forced(step: Step) -> str:
    def can_go_on(state: State) -> bool:
        kinds = (
            {state.role(move.source).kind, state.role(move.target).kind}
            for move in step.game.legal_moves(state)
            if move.source
        )
        return any("stock" not in each for each in kinds)

    tries = _possible_draws(step)
    if 0 < (count := sum(map(can_go_on, tries))) < len(tries):
        return tr(
            "Nothing else can move, so draw. "
            "{count} of the {unseen} unseen cards would let you go on.",
            count=count,
            unseen=len(tries),
        )
    return tr("Nothing else can move, so draw from the stock.")


def _possible_draws(step: Step) -> list[State]:
    """Return the position after the draw for each unseen card, if it draws just one of them."""
    waste, after = step.move.target, step.after
    if not draws_unseen(step.hidden, step.before, step.move) or step.target_kind != "waste":
        return []
    if not (spec_of(step.game) and after[waste][:-1] == step.before[waste] and after[waste]):
        return []
    unseen = [card.up for _, cards in step.hidden for card in cards if not card.face_up]
    return [after.with_piles({waste: [*step.before[waste], card]}) for card in unseen]


def _despite(step: Step, others: Sequence[Move]) -> str:
    """Explain a draw that passes other moves over."""
    game, state, waste = step.game, step.before, step.move.target
    if step.target_kind != "waste":
        return tr("No other move looks better now, so draw from the stock.")
    if covered := [move for move in others if waste in (move.source, move.target)]:
        if kept := _kept_for_another(step, covered):
            return tr("Draw, and keep the {card} for another partner.", card=card_name(kept))
        if any(move.source == waste for move in covered):
            card = card_name(state[waste][-1])
            return tr("The {card} could be played, but drawing looks better.", card=card)
    elif isinstance(game, Patience) and step.after[waste] and step.shows:
        later = game.legal_moves(step.after)
        for move in others:
            kinds = [state.role(pile).kind for pile in (move.source, move.target)]
            if kinds == ["column", "foundation"] and move in later:
                card = card_name(state[move.source][-1])
                return tr("The {card} can go to a foundation later too, so draw first.", card=card)
        if all(move in later for move in others):
            return tr("Draw first: the other moves can wait until you have seen more.")
    return tr("No other move looks better now, so draw from the stock.")


def _kept_for_another(step: Step, moves: Sequence[Move]) -> Card | None:
    """Return a card that pairs with the waste's top card, and with another still in play."""
    game, state, spec = step.game, step.before, spec_of(step.game)
    if not (isinstance(game, Patience) and spec and spec.pairs):
        return None
    in_play = [c.up for pile, cards in state.piles.items() if pile != spec.pairs.to for c in cards]
    for move in moves:
        if move.target == step.move.target and (card := state.top(move.source)):
            in_play.remove(card.up)
            return card if sum(game._board.is_pair(card, other) for other in in_play) > 1 else None
    return None
