"""Say why a plan's first move is worth making: what it gains, or the first gain that needs it."""

from itertools import takewhile

from cardtable.api import UNKNOWN, Game, State, card_name, tr, trn
from cardtable.api.patience.game import spec_of
from cardtable.search.patience.plan import Aim, Plan
from cardtable.search.patience.reasons import chains
from cardtable.search.patience.reasons.step import Step
from cardtable.search.patience.unseen import Hidden, disturbs, draws_unseen, face_down

FARTHEST = 30
"""How many moves of a plan a reason looks at."""


def explain(game: Game, plan: Plan, hidden: Hidden) -> str:
    steps = list(map(Step, plan.states, plan.moves[:FARTHEST], plan.states[1:]))
    purpose = _Explainer(game, steps, plan.binding, hidden).tell(plan.aim)
    if plan.is_dead_end:
        return f"{purpose} {tr('The game can no longer be won.')}"
    if plan.aim is not Aim.WIN:
        return purpose
    if len(plan.moves) == 1:
        return tr("Wins the game.")
    win = trn(
        "This way the game is won in {n} move.",
        "This way the game is won in {n} moves.",
        len(plan.moves),
    )
    return f"{purpose} {win}"


class _Explainer:
    def __init__(self, game: Game, steps: list[Step], binding: int, hidden: Hidden) -> None:
        self._game, self._hidden, self._spec = game, hidden, spec_of(game)
        self._steps, self._sure, self._first = steps, steps[:binding], steps[0]

    def tell(self, aim: Aim | None) -> str:
        first = self._first
        if aim is Aim.FREE_LOOK:
            stock = first.move.source
            unseen = sum(len(cards) for pile, cards in self._hidden if pile == stock)
            return trn(
                "Look through the stock before you choose: it costs nothing, "
                "and you have not seen {n} card there.",
                "Look through the stock before you choose: it costs nothing, "
                "and you have not seen {n} cards there.",
                unseen,
            )
        if (
            aim is Aim.ALTERNATIVE
            and len(self._sure) == 1
            and (first.turns_stock or not first.move.source)
        ):
            return tr("This move is possible too.")
        if not first.move.source and self._spec and self._spec.gather:
            if aim is Aim.WIN or len(self._sure) > 1:
                return self._gain_ahead(self._sure) or tr("Have the cards dealt again.")
            return tr("No better move was found, so have the cards dealt again.")
        if first.turns_stock:
            return self._why_draw()
        return self._chain() or self._gain(first) or self._gain_ahead(self._sure) or self._placing()

    def _why_draw(self) -> str:
        first, draws = self._first, list(takewhile(lambda step: step.turns_stock, self._sure))
        if len(self._sure) > len(draws):
            use = self._sure[len(draws)]
            pile = use.move.source if use.source_kind == "waste" else use.move.target
            if use.before.role(pile).kind == "waste" and (top := use.before.top(pile)):
                card, count = card_name(top), sum(step.source_kind == "stock" for step in draws)
                if first.target_kind == "stock":
                    return tr("Turn the waste over to reach the {card}.", card=card)
                if count < len(draws):
                    return tr("Go round the stock to reach the {card}.", card=card)
                return trn(
                    "Draw to reach the {card}.",
                    "Draw {n} times to reach the {card}.",
                    count,
                    card=card,
                )
        if first.target_kind == "stock":
            return tr("Turn the waste over to go through it again.")
        if words := chains.why_draw(self._game, first, self._hidden):
            return words
        if len(self._game.legal_moves(first.before)) == 1:
            return tr("Nothing else can move, so draw from the stock.")
        if waiting := self._card_that_can_wait():
            return tr("The {card} can go to a foundation later too, so draw first.", card=waiting)
        return tr("No other move looks better now, so draw from the stock.")

    def _card_that_can_wait(self) -> str:
        """Name a column's card that could go home now and also after the draw, or return ""."""
        first, state = self._first, self._first.before
        if first.target_kind != "waste":
            return ""
        later = self._game.legal_moves(first.after)
        for move in self._game.legal_moves(state):
            kinds = [state.role(pile).kind for pile in (move.source, move.target) if pile]
            if kinds == ["column", "foundation"] and move in later:
                return card_name(state[move.source][-1])
        return ""

    def _chain(self) -> str:
        pile, state = self._first.move.target, self._first.before
        homes = [name for name in state.piles if state.role(name).kind == "foundation"]
        if self._first.target_kind != "waste" and homes != [pile]:
            return ""
        chain = list(takewhile(lambda step: step.move.target == pile and step.lands, self._steps))
        if len(chain) < 2 or len(chain) == FARTHEST:
            return ""
        length = trn("Makes a chain of {n} card.", "Makes a chain of {n} cards.", len(chain))
        if turned := sum(map(self._turned_up, chain)):
            cards = trn("It turns up {n} hidden card.", "It turns up {n} hidden cards.", turned)
            return f"{length} {cards}"
        return length

    def _turned_up(self, step: Step) -> int:
        shows = disturbs(self._hidden, step.before, step.after)
        return max(0, -step.rise(face_down)) if shows else 0

    def _gain(self, step: Step) -> str:
        if turned := self._turned_up(step):
            return trn("Turns up {n} hidden card.", "Turns up {n} hidden cards.", turned)
        if (home := step.rise(_cards_home)) > 0:
            if home == 1 and step.card and step.target_kind == "foundation":
                return tr("Puts the {card} on a foundation.", card=card_name(step.card))
            return trn(
                "Sends {n} card to the foundations.", "Sends {n} cards to the foundations.", home
            )
        if step.card and step.partner:
            card, other = card_name(step.card), card_name(step.partner)
            return tr("Pairs the {card} with the {other}.", card=card, other=other)
        if step.card and step.move.target == "discard" and step.move.count == 1:
            return tr("Removes the {card}.", card=card_name(step.card))
        if self._empties_column(step):
            return tr("Empties a column.")
        if step.card and self._joins_suit(step):
            return tr("Joins the {card} to its own suit.", card=card_name(step.card))
        if words := chains.why_clear(self._game, step):
            return words
        points = step.rise(self._game.score)
        if points > 0 and not (step.lands and step.source_kind == "waste"):
            return trn("Scores {n} point.", "Scores {n} points.", points)
        return ""

    def _gain_ahead(self, steps: list[Step]) -> str:
        """Describe the first gain that the plan could not make without its first move."""
        game, without = self._game, self._first.before
        for count, step in enumerate(steps[1:], 2):
            source, move = step.move.source, step.move
            lifts_the_same = (
                not source or without[source][-move.count :] == step.before[source][-move.count :]
            )
            if lifts_the_same and move in game.legal_moves(without):
                without = game.play(without, move)
            elif words := self._later(step, count):
                return words
        return ""

    def _later(self, step: Step, count: int) -> str:
        """Describe what a later step gains. `count` is its number in the plan, from 2 up."""
        if step.turns_stock or draws_unseen(self._hidden, step.before, step.move):
            waits = step.move not in self._game.legal_moves(self._first.before)
            fills = not self._first.before.piles.get(self._first.move.target, (UNKNOWN,))
            return (
                tr("Fills an empty column, so that you can deal.")
                if waits and fills and step.target_kind == "column"
                else ""
            )
        if self._turned_up(step):
            return tr("Clears the way to turn up a hidden card in {n} moves.", n=count)
        card = card_name(step.card) if step.card else ""
        if step.rise(_cards_home) > 0 and not (
            step.target_kind == "foundation" and step.move.count == 1
        ):
            return tr("Clears the way to send cards to the foundations in {n} moves.", n=count)
        if card and step.rise(_cards_home) > 0:
            first = self._first.move
            covered = step.before[step.move.source]
            if (
                first.source == step.move.source
                and self._first.before[first.source][: -first.count][: len(covered)] == covered
            ):
                return tr(
                    "Frees the {card}, which goes to a foundation in {n} moves.", card=card, n=count
                )
            return tr(
                "Clears the way for the {card} to go to a foundation in {n} moves.",
                card=card,
                n=count,
            )
        if self._empties_column(step):
            return tr("Clears the way to empty a column in {n} moves.", n=count)
        if card and self._joins_suit(step):
            return tr(
                "Clears the way to join the {card} to its own suit in {n} moves.",
                card=card,
                n=count,
            )
        if card and (step.source_kind == "waste" or step.partner or step.move.target == "discard"):
            return tr("Clears the way to play the {card} in {n} moves.", card=card, n=count)
        return ""

    def _placing(self) -> str:
        step = self._first
        if not (step.card and step.lands):
            return tr("Leads to a more promising position.")
        name, onto = card_name(step.card), step.before.top(step.move.target)
        if step.source_kind == "waste":
            return tr("Gets the {card} out of the waste.", card=name)
        if onto and onto.face_up:
            return tr("Builds the {card} on the {other}.", card=name, other=card_name(onto))
        below = step.before[step.move.source][: -step.move.count][-1:]
        if below and below[0].face_up:
            return tr("Uncovers the {card}.", card=card_name(below[0]))
        return tr("Makes use of an empty place for the {card}.", card=name)

    def _empties_column(self, step: Step) -> bool:
        if self._spec:
            columns = [
                p for group in self._spec.of_kind("column") if group.starts for p in group.piles
            ]
        else:
            columns = [place.pile for place in self._game.layout(1) if place.fan == "down"]
        return step.rise(lambda state: sum(not state[column] for column in columns)) > 0

    def _joins_suit(self, step: Step) -> bool:
        """In a game of whole suits, return whether a run moves onto its own next card."""
        groups = self._spec.groups if self._spec else ()
        if not (
            step.card and step.lands and any(g.takes == "suit" or g.goal == "suits" for g in groups)
        ):
            return False
        below = step.before[step.move.source][: -step.move.count][-1:]
        onto = step.before[step.move.target][-1:]
        follows = [
            any(
                c.face_up and (c.suit, c.rank) == (step.card.suit, step.card.rank + 1)
                for c in cards
            )
            for cards in (below, onto)
        ]
        return follows == [False, True]


def _cards_home(state: State) -> int:
    return sum([len(state[pile]) for pile in state.piles if state.role(pile).kind == "foundation"])
