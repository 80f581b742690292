import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.api import make_pack
from cardtable.formats.typed_cards import parse_cards, parse_deal
from cardtable.support.errors import InputError
from cardtable_corona.game import Corona
from cardtable_tower.game import Tower

GAME = Tower()
PACK = tuple(GAME.shuffle(5))
CODES = [card.code for card in PACK]
SIGNS = {"C": "♣♧", "D": "♦♢", "H": "♥♡", "S": "♠♤"}


@st.composite
def typed(draw):
    chance = draw(st.randoms(use_true_random=True))
    text = draw(st.sampled_from(["", "\ufeff", "\n\n", "Deal 42\n", "As dealt\r\n\r\n", "7\n"]))
    for card in PACK:
        word = card.code
        if not card.joker:
            rank = chance.choice(["T", "10"]) if card.rank == 10 else word[0]
            sign = chance.choice(SIGNS[card.suit]) + chance.choice(["", "\ufe0f"])
            word = chance.choice([rank + card.suit, rank + sign, sign + rank])
        word = chance.choice([word, word.lower(), f'"{word}"'])
        text += word + chance.choice(
            [" ", "\t", ",", ", ", ";", "\n", "\r\n", "\r", "\xa0", ";\n\n"]
        )
    return text


@given(typed())
def test_every_spelling_gives_the_same_deal(text):
    assert parse_deal(text, GAME) == PACK


def test_a_title_is_passed_over_without_knowing_the_game():
    assert parse_cards("Monday's deal\n7H 8S") == parse_cards("7H 8S")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([CODES[1], *CODES[1:]], f"Doubled or extra: {CODES[1]}. Missing: {CODES[0]}."),
        ([code for code in CODES if code != "JK"], "52 cards given, 54 needed. Missing: JK (×2)."),
        (["Title\n\n", *CODES[:9], "\n1H", *CODES[9:]], "Line 4: '1H' is not a card."),
        (["7X\n", *CODES[1:]], "Line 1: '7X' is not a card."),
        (["seven\n", *CODES[1:]], "Line 1 was taken as a title, since 'seven' is not a card."),
        (["7H 8H 9X\n", *CODES], "Line 1: '9X' is not a card."),
        ([*CODES, "\nThe end"], "Line 2: 'The' is not a card."),
        (["hello"], "Line 1: 'hello' is not a card."),
        ([], "0 cards given, 54 needed."),
        (["7H"] * 1001, "limit of 1000"),
        (["7H"] * 50_000, "limit of 100,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_deal_names_its_cause(words, cause):
    with pytest.raises(InputError) as error:
        parse_deal(" ".join(words), GAME)
    assert cause in str(error.value)


def test_a_third_card_is_too_many_in_two_packs():
    cards = [card.code for card in make_pack(2)]
    with pytest.raises(InputError, match=r"Doubled or extra: 2C\. Missing: AC\."):
        parse_deal(" ".join(["2C", *cards[1:]]), Corona())
