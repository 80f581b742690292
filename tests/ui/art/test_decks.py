from itertools import combinations, product

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from cardtable.ui.art import courts
from cardtable.ui.art.decks import back_choices, load_deck
from cardtable.ui.art.files import resource
from cardtable.ui.art.outlines import suit_path

pytestmark = pytest.mark.usefixtures("qapp")

CODES = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"] + ["JK"]
PORTRAITS = [code for code in CODES if code[0] in "JQK"]


def paint(deck, code, width=58, margin=0, ratio=1):
    height = round(width * deck.aspect)
    size = (width + 2 * margin) * ratio, (height + 2 * margin) * ratio
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    rect = QRectF(margin, margin, width, height)
    with QPainter(image) as painter:
        before = painter.transform(), painter.pen(), painter.brush(), painter.renderHints()
        deck.paint_face(painter, rect, code) if code else deck.paint_back(painter, rect)
        assert (
            painter.transform(),
            painter.pen(),
            painter.brush(),
            painter.renderHints(),
        ) == before
    return image


def channels(image):
    converted = image.convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
    return bytes(converted.constBits())


def mean_difference(one, other):
    a, b = channels(one), channels(other)
    return sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)


def ink(image):
    """The pixels that are dark, so that colour counts for nothing."""
    return {n for n, green in enumerate(channels(image)[1::4]) if green < 140}


@pytest.mark.parametrize("name", ["classic", "large"])
@pytest.mark.parametrize("strip", ["top", "left"])
def test_a_strip_of_a_small_card_tells_it_from_every_other(name, strip):
    deck = load_deck(name, "midnight", False)
    across, down = round(58 * deck.index_width), round(81 * deck.index_height)
    assert across <= 20 and down <= 16
    size = (58, down) if strip == "top" else (across, 40)
    marks = {code: ink(paint(deck, code).copy(0, 0, *size)) for code in CODES}
    alike = [pair for pair in combinations(CODES, 2) if len(marks[pair[0]] ^ marks[pair[1]]) < 5]
    assert alike == []


@pytest.mark.parametrize("name", ["classic", "large"])
def test_cards_fill_their_rectangle_and_stay_inside_it(name):
    deck = load_deck(name, "midnight", False)
    for code in [*CODES, None]:
        image = paint(deck, code, 100, margin=10)
        card = image.copy(10, 10, 100, 140)
        assert sum(channels(image)[3::4]) == sum(channels(card)[3::4]), code
        assert min(channels(card.copy(3, 3, 94, 134))[3::4]) == 255, code
        assert card.pixelColor(0, 0).alpha() == 0, code


def count_blots(pixels, width):
    count = 0
    while pixels:
        count += 1
        edge = [pixels.pop()]
        while edge:
            here = edge.pop()
            touching = {here - 1, here + 1, here - width, here + width} & pixels
            pixels -= touching
            edge += touching
    return count


@pytest.mark.parametrize("suit", "CDHS")
def test_a_number_card_has_that_many_pips_and_none_touch(suit):
    deck = load_deck("classic", "midnight", False)
    for count, rank in enumerate("23456789T", start=2):
        field = paint(deck, rank + suit, 250).copy(55, 55, 140, 240)
        assert count_blots(ink(field), 140) == count


@pytest.mark.parametrize("high_contrast", [False, True])
@pytest.mark.parametrize(("four_colour", "inks"), [(False, 2), (True, 4)])
def test_the_suits_come_in_two_colours_or_four(four_colour, inks, high_contrast):
    for name in ("classic", "large"):
        deck = load_deck(name, "midnight", four_colour, high_contrast)
        row = 70 if name == "classic" else 92
        assert len({paint(deck, f"3{suit}", 100).pixel(50, row) for suit in "CDHS"}) == inks


@pytest.mark.parametrize("code", PORTRAITS)
def test_the_png_of_a_portrait_matches_its_svg(code):
    proof = QImage(str(resource(f"courts/{code}.png")))
    assert proof.size() == courts.PROOF
    drawn = courts.draw_bust(code, courts.PROOF)
    assert mean_difference(proof.scaled(100, 80), drawn.scaled(100, 80)) < 1


def test_a_portrait_is_as_sharp_on_a_dense_screen_as_on_a_card_twice_the_size():
    deck = load_deck("classic", "midnight", False)
    for width in (60, 200):
        assert channels(paint(deck, "QH", width, ratio=2)) == channels(paint(deck, "QH", 2 * width))


def test_the_backs_differ_and_look_the_same_upside_down():
    backs = [paint(load_deck("classic", back, False), None, 100) for back in back_choices()]
    assert len(backs) >= 3
    for one, other in combinations(backs, 2):
        assert mean_difference(one, other) > 10
    for back in backs:
        assert mean_difference(back, back.transformed(QTransform().rotate(180))) < 4


def test_unknown_names_give_the_defaults():
    default, unknown = load_deck("classic", "midnight", False), load_deck("../x", "../y", False)
    for code in ("KH", None):
        assert paint(unknown, code) == paint(default, code)


def test_suit_signs_are_centred_in_the_unit_square_and_safe_to_change():
    for suit, _ in product("CDHS", range(2)):
        path = suit_path(suit)
        bounds = path.boundingRect()
        assert QRectF(-0.001, -0.001, 1.002, 1.002).contains(bounds)
        assert bounds.center().x() == pytest.approx(0.5)
        assert bounds.height() > 0.9
        path.translate(5, 5)
