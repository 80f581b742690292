import base64
import codecs
import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.api import Move
from cardtable.engine.game.players import Player
from cardtable.engine.game.session import Session
from cardtable.formats.record import (
    open_record,
    parse_record,
    parse_record_text,
    read_record,
    record_json,
    replay,
    write_record,
)
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import InputError
from cardtable.support.files import MAX_BYTES, read_text
from tests.storage.games import Choice, load, moves

BASE = {"game": "choice", "deal": 7, "moves": ["one"], "players": [{"name": "Åsa"}]}
TEXT = json.dumps(BASE, indent=1, ensure_ascii=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.cardtable"


def test_a_record_reopens_as_it_was_written_but_not_started(path):
    session = Session(Choice({"seats": 2}), 7, players=[Player(name="Åsa"), Player("hard")])
    session.paused = True
    session.play("ten")
    session.aids.add("hint")
    session.clock.set(4.35)
    write_record(session, path)
    again = open_record(path, load)
    assert (record_json(again), again.started) == (record_json(session), False)
    assert (again.id, again.aids, again.clock.seconds) == (session.id, {"hint"}, 4.35)


def test_a_bare_deal_is_written_the_same_way_every_time():
    assert record_json(Session(Choice(), 7)) == record_json(Session(Choice(), 7))


@pytest.mark.parametrize(
    "data",
    [
        *[TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        *[TEXT.encode(name) for name in ("utf-32", "cp1252")],
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        f"\n\n{TEXT}\n\n".replace("\n", "\r\n").encode(),
        json.dumps(BASE | {"cards": None, "id": [], "other": {"a": ["]" * 99, "[" * 99]}}).encode(),
    ],
    ids=range(9),
)
def test_every_encoding_gives_the_same_record(path, data):
    path.write_bytes(data)
    session = open_record(path, load)
    assert (session.deal, moves(session), session.players) == (7, "one", (Player(name="Åsa"),))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_and_long_ones_keep_their_letters(path, encoding):
    texts = [
        "",
        "5a",
        "7H café",
        "Sørens giv\r\n7H",
        "Päivi – € “7H”",
        "t1-waste\n" * 30_000 + "Åsa",
    ]
    for text in texts + ["Q♠ 10♥ 4♦ A♣", "Łukasz 李"] * (encoding != "cp1252"):
        path.write_bytes(text.encode(encoding))
        assert read_text(path) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("between", [" ", ", ", "\r\n"])
def test_suit_signs_in_utf_16_need_no_mark(path, encoding, between):
    text = between.join(rank + suit for rank in "A23456789TJQK" for suit in "♣♦♥♠")
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize(
    ("ending", "encoding"), [("", "utf-8"), ("♠", "utf-8"), ("Å", "cp1252"), ("Åsa", "cp1252")]
)
@pytest.mark.parametrize(
    "run", [base64.b64encode(random.Random(1).randbytes(300)), b"+A", b"~{"], ids=range(3)
)
def test_the_largest_file_is_read_whatever_it_holds(path, run, ending, encoding):
    last = ending.encode(encoding)
    data = (run * (MAX_BYTES // len(run)))[len(last) :] + last
    path.write_bytes(data)
    is_same = read_text(path) == data.decode(encoding)  # A failure must not print 5 MB.
    assert is_same


def having_made(count, text):
    session = Session(Choice(), 7)
    session.play("one")
    session.steps = [replace(session.steps[0], move=Move(label="x", text=text))] * count
    session.cursor = count
    return session


def test_the_longest_game_is_written_and_read_again(path):
    # All but one are listed as automatic too, and no bundled game has a move as long.
    session = having_made(100_000, "x" * 36)
    session.steps[1:] = [replace(session.steps[0], follows=True)] * 99_999
    session.clock.set(10**9 + 5)
    write_record(session, path)
    record = read_record(path)
    assert (len(record.moves), len(record.automatic), record.seconds) == (100_000, 99_999, 10**9)


@pytest.mark.parametrize(
    ("count", "length", "cause"),
    [(100_001, 3, "limit is 100,000"), (30_000, 200, "limit of 5 MB"), (1, 201, "is not a move")],
)
def test_a_record_that_could_not_be_opened_is_not_written(path, count, length, cause):
    path.write_text("old")
    with pytest.raises(InputError, match=f"The record is not written.*{cause}"):
        write_record(having_made(count, "x" * length), path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_cards_win_over_a_deal_that_does_not_give_them():
    cards = tuple(Choice().shuffle(8))
    typed = [card.code.lower().replace("t", "10").replace("h", "♥") for card in cards]
    session = replay(parse_record(BASE | {"cards": typed}), load)
    assert (session.cards, session.deal) == (cards, None)
    assert "deal" not in record_json(session)
    assert replay(parse_record(BASE | {"cards": " ".join(typed), "deal": 8}), load).deal == 8


def test_players_may_be_plain_kinds():
    record = parse_record(BASE | {"players": ["human", "Hard"]})
    assert record.players == (Player(), Player("hard"))


def test_a_deal_with_no_moves_opens_under_any_rules():
    assert replay(parse_record(BASE | {"rules": 9, "moves": []}), load).deal == 7


def changed(**fields):
    return json.dumps(BASE | fields)


FAULTS = {
    "It is empty": " \n",
    "Line 2, column 1: this is not valid JSON": '{"game":\n}',
    "A JSON object is needed, not […]": "[]",
    "nested more than 32": '{"a":' + "[" * 200_000,
    "limit of 5 MB": TEXT + " " * 5_000_000,
    "not text": "\0\0\0",
    "more than 100 digits": '{"deal": ' + "9" * 9000 + "}",
    "'deal' is given twice": '{"game": "choice", "deal": 1, "deal": 2}',
    'no "game"': '{"deal": 1}',
    'neither "deal" nor "cards"': '{"game": "choice"}',
    "format 2, from a newer release": changed(format=2, moves=5),
    '"format": A whole number is needed, not true': changed(format=True),
    '"game": Text is needed, not 5': changed(game=5),
    "from 1 to 9007199254740991, not 9007199254740992": changed(deal=2**53),
    '"deal": A deal is a whole number': changed(deal=1.5),
    "not nan": changed(seconds=float("nan")),
    "not inf": changed(seconds=float("inf")),
    "not -1": changed(seconds=-1),
    '"moves": A list is needed': changed(moves="one"),
    "Move 2: null is not a move": changed(moves=["one", None]),
    "There are 100,001, and the limit is 100,000": changed(moves=["one"] * 100_001),
    "Move 3 ('one'): The game is already over": changed(moves=["one", "win", "one"]),
    "Card 2: '1H' is not a card": changed(cards=["7H", "1H"]),
    "Wrong pack": changed(cards=[]),
    "no option 'size'": changed(options={"size": 1}),
    "fancy cannot be 1": changed(options={"fancy": 1}),
    "The option 'seats' is true, false": changed(options={"seats": 1.0}),
    "longer than 40 characters": changed(players=[{"name": "x" * 41}]),
    "Seat 1: A JSON object is needed": changed(players=[5]),
    "'wizard' is not a kind of player": changed(players=["wizard"]),
    "version 2 of the rules of Choice": changed(rules=2),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_names_the_file_and_the_cause(path, cause):
    path.write_text(FAULTS[cause])
    with pytest.raises(InputError) as error:
        open_record(path, load)
    assert str(error.value).startswith(f"{path}: ") and cause in str(error.value)
    assert "\n" not in str(error.value)


def test_a_missing_file_and_a_folder_are_named(path):
    for unusable in (path / "missing", path.parent):
        with pytest.raises(InputError, match=f"{unusable.name}: It cannot be read"):
            open_record(unusable, load)
        with pytest.raises(InputError, match=f"{unusable.name}: It cannot be written"):
            write_record(Session(Choice()), unusable)


def test_a_failed_write_leaves_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_record(Session(Choice()), path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("records") / "a"


def opens_or_is_refused_clearly(read):
    try:
        session = replay(parse_record_text(read()), load)
    except InputError as error:
        assert 0 < len(str(error).encode()) < 1000 and "\n" not in str(error)
    else:
        written = record_json(session)
        assert record_json(replay(parse_record(written), load)) == written


WORDS = st.sampled_from(["kind", "name", "seats", "human", "one", "7H", "\ud800"]) | st.text()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
FIELDS = [*BASE, "format", "options", "cards", "seconds", "rules", "id", "aids"]


@settings(max_examples=300)
@given(st.sampled_from(FIELDS), VALUES)
def test_any_value_in_any_field(field, value):
    opens_or_is_refused_clearly(lambda: changed(**{field: value}))


@settings(max_examples=200)
@given(st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 200), st.integers(0, 9), st.binary())
def test_any_bytes_spliced_in(scratch, encoding, start, length, junk):
    data = TEXT.encode(encoding)
    scratch.write_bytes(data[:start] + junk + data[start + length :])
    opens_or_is_refused_clearly(lambda: read_text(scratch))


def test_whoever_opens_a_computers_game_takes_its_seat_and_can_undo(path):
    record = BASE | {"players": ["hint"]}
    path.write_text(json.dumps(record))
    session = open_record(path, load)
    assert session.player.is_human
    assert session.can_undo


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"seconds": 3}, "unaided"),
        ({}, "shown"),
        ({"seconds": 0.004}, "shown"),
        ({"seconds": 3, "players": ["hint"]}, "shown"),
        ({"moves": [], "players": ["hint"]}, "unaided"),
    ],
)
def test_moves_that_no_person_made_count_as_the_solvers(fields, kind):
    record = parse_record({"game": "tripeaks", "deal": 1, "moves": ["stock-waste"] * 2} | fields)
    assert replay(record.for_a_person(), Catalog().load).aids.kind == kind
