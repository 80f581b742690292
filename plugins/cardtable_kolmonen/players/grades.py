"""A grade ranks a card by its worth to a player. Suits do not matter, and the best come last."""

from cardtable.api import Card
from cardtable_kolmonen import rules

_ORDINARY = [rank for rank in rules.LOW_TO_HIGH[:-2] if rank != rules.TEN]

SEVEN, EIGHT, QUEEN = map(_ORDINARY.index, (rules.SEVEN, rules.EIGHT, 12))
CLEAR_THREE, JOKER, TWO, TEN, GRADES = range(len(_ORDINARY), len(_ORDINARY) + 5)
FIRST_SPECIAL = CLEAR_THREE
"""From here up, a card fits on anything."""

RANK_OF_GRADE = (*_ORDINARY, rules.THREE, rules.JOKER_RANK, rules.TWO, rules.TEN)


def grade(table_rules: rules.Rules, card: Card) -> int:
    if table_rules.clear_threes and card.rank == rules.THREE:
        return CLEAR_THREE
    return RANK_OF_GRADE.index(card.rank)
