import gzip

import pytest
from PySide6.QtCore import QRectF, QStandardPaths
from PySide6.QtGui import QImage, QPainter

from cardtable.ui.art.decks import installed_choices, load_deck
from cardtable.ui.art.svg_deck import SvgDeck

RANKS = [*range(1, 11), "jack", "queen", "king"]
SUITS = ["club", "diamond", "heart", "spade"]
PAPER = '<rect width="100" height="150" rx="10" fill="{}"/>'


def deck_svg(naming="{suit}_{rank}", **changed):
    """A deck of plain cards, each in a colour of its own: the red counts the cards."""
    names = [naming.format(rank=rank, suit=suit) for suit in SUITS for rank in RANKS]
    cards = {name: PAPER.format(f"rgb({n},0,0)") for n, name in enumerate(names)} | changed
    groups = "".join(f'<g id="{name}">{card}</g>' for name, card in cards.items() if card)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 150">{groups}</svg>'.encode()


@pytest.fixture
def install(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(QStandardPaths, "standardLocations", lambda _: [str(tmp_path)])

    def write(name, data):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(data) if file.suffix == ".svgz" else data)
        return file

    return write


def picture(name, code):
    deck = load_deck(name, "midnight", False)
    image = QImage(40, 60, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        rect = QRectF(image.rect())
        deck.paint_face(painter, rect, code) if code else deck.paint_back(painter, rect)
    return image


def test_both_kinds_are_offered_after_ours_and_painted(install):
    install("aisleriot/cards/old_style.svgz", deck_svg())
    install("carddecks/svg-plain/plain.svg", deck_svg("{rank}_{suit}"))
    install("carddecks/svg-plain/index.desktop", b"[KDE Backdeck]\nName=100% Plain\nSVG=plain.svg")
    assert list(dict(installed_choices()).items()) == [
        ("kde:svg-plain", "100% Plain (KDE)"),
        ("aisleriot:old_style", "Old Style (AisleRiot)"),
    ]
    for name in ("kde:svg-plain", "aisleriot:old_style"):
        deck = load_deck(name, "midnight", False)
        assert (deck.aspect, deck.corner) == pytest.approx((1.5, 0.1), abs=0.015)
        reds = [picture(name, code).pixelColor(20, 30).red() for code in ("AC", "TD", "KS")]
        assert reds == [0, 22, 51]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(deck_svg(heart_7=""), id="a card is missing"),
        pytest.param(deck_svg(heart_7=PAPER.format("#000")), id="two cards are alike"),
        pytest.param(deck_svg(heart_7=PAPER.format("red") + '<circle r="30"/>'), id="sticks out"),
        pytest.param(deck_svg(heart_7='<path d="M0 0H100V150z"/>'), id="no paper"),
        pytest.param(deck_svg().replace(b'height="150"', b'height="50"'), id="lies on its side"),
        pytest.param(deck_svg()[:900], id="cut short"),
        pytest.param(b"", id="empty"),
    ],
)
def test_a_deck_that_draws_wrongly_is_left_out_and_never_loaded(install, data):
    install("aisleriot/cards/bad.svgz", data)
    assert list(dict(installed_choices())) == []
    assert picture("aisleriot:bad", "7H") == picture("classic", "7H")


@pytest.mark.parametrize("index", [b"", b"\xff\xfe", b"Name=x", b"[KDE Backdeck]\nName=x\nSVG=no"])
def test_a_broken_index_is_passed_over(install, index):
    install("carddecks/bad/index.desktop", index)
    assert list(dict(installed_choices())) == []


def test_our_joker_and_back_stand_in_only_where_the_deck_has_no_good_one(install):
    blue = PAPER.format("blue")
    install("aisleriot/cards/full.svg", deck_svg(joker_red=blue, back=blue))
    install("aisleriot/cards/bare.svg", deck_svg())
    lettered = blue + '<text x="20" y="70">J</text>'
    install("aisleriot/cards/odd.svg", deck_svg(joker_red=lettered, back=blue + '<circle r="60"/>'))
    for code in ("JK", None):
        assert picture("aisleriot:full", code).pixelColor(20, 30).name() == "#0000ff"
        assert picture("aisleriot:bare", code) == picture("classic", code)
        assert picture("aisleriot:odd", code) == picture("classic", code)


def test_a_deck_is_checked_once_until_its_file_changes(install, monkeypatch):
    checks = []
    check = SvgDeck.draws_correctly
    monkeypatch.setattr(SvgDeck, "draws_correctly", lambda deck: checks.append(1) or check(deck))
    install("aisleriot/cards/plain.svg", deck_svg())
    assert "aisleriot:plain" in dict(installed_choices())
    assert "aisleriot:plain" in dict(installed_choices())
    assert len(checks) == 1
    install("aisleriot/cards/plain.svg", deck_svg(club_1=""))
    assert "aisleriot:plain" not in dict(installed_choices())
