"""Each mechanism of the spec, in a declaration that uses it."""

import json
import random
from collections import Counter
from dataclasses import asdict, dataclass

import pytest

from cardtable.api import (
    Build,
    Card,
    Cells,
    Columns,
    Discard,
    Foundations,
    Gaps,
    Line,
    Move,
    OwnBlock,
    Place,
    Redeal,
    Reserve,
    State,
    Stock,
    Waste,
    make_pack,
)
from cardtable.api.patience.game import spec_of
from cardtable.engine.game.session import Session
from cardtable.search.hints import hint
from cardtable.search.search_choice import route
from cardtable.search.solver import plain_solve
from tests.api.declarations import ALTERNATE, DOWN, GAMES, IN_SUIT, LOOSE, ROUND, game_of
from tests.api.test_patience_shortcuts import can_win
from tests.games.search_checks import replays_to_a_win

SUIT = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def dealt(name, number=1):
    return GAMES[name].deal(GAMES[name].shuffle(number))


def table(name, **piles):
    """A position with only these cards, and seven as a dealt base."""
    state = dealt(name).with_data(base=7)
    return state.with_piles({p: map(Card, piles.get(p, "").split()) for p in state.piles})


def shown(state):
    return {name: " ".join(map(str, cards)) for name, cards in state.piles.items() if cards}


def play(name, state, text):
    return GAMES[name].play(state, next(m for m in GAMES[name].moves(state) if m.text == text))


@pytest.mark.parametrize("name", GAMES)
def test_random_play_keeps_the_cards_and_explains_itself(name):
    game, state, chance = GAMES[name], dealt(name), random.Random(1)
    assert (
        route(game).search == "spec" and hash(spec_of(game)) and json.dumps(asdict(spec_of(game)))
    )
    assert {place.pile for place in game.layout(1)} == set(state.piles)
    for _ in range(60):
        assert Counter(c.up for pile in state.piles.values() for c in pile) == Counter(game.pack())
        moves = game.legal_moves(state)
        if not moves:
            break
        assert len(set(moves)) == len(moves)
        source = chance.choice([pile for pile, cards in state.piles.items() if cards])
        for target in set(state.piles) - {source}:
            if Move(source, target) not in moves:
                assert game.refusal(state, Move(source, target)) != "That cannot go there."
        for line, end in game.branches(state):
            reached = state
            for move in line:
                reached = play(name, reached, move.text)
            assert reached == end
        state = game.play(state, chance.choice(moves))


@pytest.mark.parametrize(
    ("name", "piles", "legal", "illegal", "why"),
    [
        ("canfield", {"t1": "7H", "t2": "6C"}, "t1-f1", "t2-f1", "seven"),
        ("canfield", {"t1": "KH", "f1": "QH", "t2": "AS"}, "t1-t2", "t1-t3", "that pile"),
        ("canfield", {"t1": "5H 4C", "t2": "6C", "t3": "5D"}, "t1-t2x2", "t1-t3", "whole"),
        ("penguin", {"t1": "6H", "t2": "KC"}, "t1-t3", "t2-t3", "six"),
        ("calculation", {"f2": "QH", "waste": "AC", "f3": "KD"}, "waste-f2", "waste-f3", "3 ranks"),
        ("calculation", {"t1": "2H", "waste": "9C"}, "waste-t1", "t1-t2", "that pile"),
        ("calculation", {"stock": "#2H", "waste": "9C"}, "waste-t1", "stock-waste", "before"),
        (
            "clock",
            {"f1": "2H 3H 4H 5H", "f9": "KS", "t1": "6H", "t2": "AS"},
            "t2-f9",
            "t1-f1",
            "full",
        ),
        ("simon", {"t1": f"2D {SUIT}", "t2": "AH"}, "t1-f1x13", "t2-f1", "whole suit"),
        ("divorce", {"t1": f"AS {SUIT[:-3]}", "t2": "AH"}, "t1-f1x13", "t2-f1", "whole suit"),
        ("aces up", {"t1": "KH", "t2": "AH", "t3": "2S"}, "t1-discard", "t2-discard", "high"),
        ("montana", {"t2": "5H", "t9": "6H", "t8": "6S"}, "t9-t3", "t8-t3", "left"),
        ("montana", {"t13": "5H", "t9": "6H", "t8": "2S"}, "t8-t14", "t9-t14", "two"),
        ("accordion", {"t1": "5H", "t2": "9C", "t3": "2S", "t4": "5C"}, "t4-t1", "t4-t2", "1, 3"),
        ("monte carlo", {"t5": "5H", "t9": "5C", "t6": "5S"}, "t5-t9", "t5-t6", "touch"),
        ("thirteens", {"t1": "5H", "waste": "6C 7C"}, "waste-discardx2", "t1-waste", "worth 8"),
        (
            "osmosis",
            {"f1": "7H 2H", "f2": "7C", "r1": "2C", "r2": "3C"},
            "r1-f2",
            "r2-f2",
            "before",
        ),
        ("osmosis", {"f1": "7H", "r1": "7C"}, "r1-f2", "r1-f3", "before"),
        ("mod3", {"f1": "2H", "f2": "5H", "t1": "8H"}, "f2-f1", "t1-f2", "out of place"),
        ("gallery", {"f1": "2H", "f9": "2C", "t1": "8H"}, "f9-f2", "f1-f2", "come back"),
        ("braid", {"f1": "7H 6H", "f2": "7C", "c1": "6C", "c2": "8C"}, "c1-f2", "c2-f2", "lower"),
        ("braid", {"waste": "2H", "r1": "3C"}, "waste-c1", "r1-c1", "that pile"),
    ],
)
def test_what_is_legal_and_why_the_rest_is_not(name, piles, legal, illegal, why):
    game, state = GAMES[name], table(name, **piles)
    moves = [move.text for move in game.moves(state)]
    assert legal in moves and illegal not in moves
    assert why in game.refusal(state, Move(*illegal.split("-")))


@pytest.mark.parametrize(
    ("name", "before", "move", "after"),
    [
        (
            "canfield",
            {"t1": "7H", "reserve": "#2C 9D"},
            "t1-f1",
            {"f1": "7H", "t1": "9D", "t2": "2C"},
        ),
        (
            "accordion",
            {"t1": "5H", "t2": "2D 9H", "t3": "2S"},
            "t2-t1",
            {"t1": "5H 2D 9H", "t2": "2S"},
        ),
        ("cruel", {"t1": "5H", "t3": "9C 2D 3S KD"}, "redeal", {"t1": "5H 9C 2D 3S", "t2": "KD"}),
        (
            "grandfather",
            {"t1": "5H", "t3": "#9C 2D"},
            "redeal",
            {"t1": "9C", "t2": "2D", "t3": "5H"},
        ),
        (
            "monte carlo",
            {"t7": "5H", "stock": "#2C #3C"},
            "stock-t1",
            {"t1": "5H", "t2": "3C", "t3": "2C"},
        ),
        ("divorce", {"t2": "5H", "stock": "#2C #3C"}, "stock-t1", {"t2": "5H 3C", "stock": "#2C"}),
        ("gallery", {"t1": "9D AH 2H"}, "t1-f1", {"t1": "9D", "f1": "2H", "discard": "AH"}),
        (
            "montana",
            {"t1": "2H", "t2": "3H", "t3": "9C"},
            "redeal",
            {"t1": "2H", "t2": "3H", "t4": "9C"},
        ),
    ],
)
def test_where_a_move_leads(name, before, move, after):
    assert shown(play(name, table(name, **before), move)) == after


def test_deals():
    pack = GAMES["penguin"].shuffle(1)
    penguin = dealt("penguin")
    assert [penguin[p][0].rank for p in ("t1", "f1", "f2", "f3")] == [pack[0].rank] * 4
    assert dealt("canfield").data["base"] == pack[13].rank
    assert [sum(c.face_up for c in dealt("yukon")[f"t{n}"]) for n in (1, 2, 7)] == [1, 5, 5]
    assert [dealt("calculation")[f"f{n}"][0].rank for n in range(1, 5)] == [1, 2, 3, 4]
    assert [len(dealt("seahaven")[f"c{n}"]) for n in range(1, 5)] == [1, 1, 0, 0]
    assert dealt("lucie")["t2"] == tuple(pack[3:6])
    assert [card.rank for card in dealt("montana")["discard"]] == [1] * 4
    for cards in dealt("dozen").piles.values():
        assert [c.rank == 13 for c in cards] == sorted((c.rank == 13 for c in cards), reverse=True)


def test_goals():
    assert GAMES["scorpion"].won(table("scorpion", t3=SUIT))
    assert not GAMES["scorpion"].won(table("scorpion", t3=SUIT, stock="#2C"))
    assert GAMES["aces up"].won(table("aces up", t1="AH AS", t2="AC"))
    assert not GAMES["aces up"].won(table("aces up", t1="AH 2S"))
    assert not GAMES["thirteens"].won(table("thirteens", waste="2S"))
    rows = {f"t{n}": card.code for n, card in enumerate(make_pack()[1:], 1) if card.rank > 1}
    assert GAMES["montana"].won(table("montana", **rows))
    assert not GAMES["montana"].won(table("montana", **rows | {"t12": "", "t13": "KC"}))


def test_a_redeal_that_changes_nothing_is_no_move():
    assert Move(label="Redeal") not in GAMES["cruel"].moves(dealt("cruel"))


def test_a_shuffle_replays_but_cannot_be_foreseen():
    session = Session(GAMES["lucie"], 1)
    assert (
        play("lucie", session.view().state, "redeal").piles
        != play("lucie", session.state, "redeal").piles
    )
    again = Session(GAMES["lucie"], cards=session.cards)
    for _ in range(2):
        session.play("redeal")
        again.play("redeal")
    assert session.state == again.state and Move(label="Redeal") not in session.legal_moves


def test_a_hint_shuffles_last_and_promises_nothing_of_it():
    session = Session(GAMES["lucie"], 1)
    while (advice := hint(session.game, session.view())).move.text != "redeal":
        session.play(advice.move)
    assert session.score and "dealt again" in advice.reason
    assert not [move for move in session.legal_moves if move.target.startswith("f")]


def few(ranks, suits):
    return [card for card in make_pack(suits=suits) if card.rank <= ranks]


TWO = Foundations(2)
SMALL = {
    "refill": ([Columns([2, 2], IN_SUIT, refill="waste"), Stock(), Waste(), TWO], few(5, "CD")),
    "reserve": (
        [
            Reserve(4),
            Columns(
                [1, 1], ALTERNATE, runs=ALTERNATE, whole=True, refill="reserve", spaces_from="waste"
            ),
            Stock(draw=2, redeals=None),
            Waste(),
            TWO,
        ],
        few(5, "CD"),
    ),
    "base": (
        [Foundations(1, base="dealt"), Columns([3] * 4, Build("down", wrap=True))],
        few(13, "C"),
    ),
    "loose": ([Columns([3, 3, 4], ALTERNATE, runs=LOOSE, empty="none"), TWO], few(5, "CD")),
    "wrap": ([Columns([4] * 3, ROUND), TWO], few(6, "CD")),
    "shuffle": ([Columns([4] * 3, IN_SUIT, empty="none"), TWO, Redeal(1)], few(6, "CD")),
    "gather": (
        [Columns([6] * 2, empty="none"), TWO, Redeal(None, "forward")],
        few(6, "CD"),
    ),
    "beaten": ([Columns([1] * 3, goal="aces"), Stock(), Discard(beaten=True)], few(4, "CDH")),
    "gaps": ([Gaps(2, per_row=5), Discard(alone=1, at_once=True)], few(5, "CD")),
    "line": ([Line(9)], few(5, "CDHS")),
    "pairs": (
        [
            Columns([1] * 6, empty="none", per_row=3),
            Discard(pairs="rank", neighbours=True),
            Stock(),
            Redeal(None, "forward", from_stock=True),
        ],
        few(5, "CD"),
    ),
    "waits": ([Columns([2, 2], DOWN), Stock(spaces="wait"), TWO], few(5, "CD")),
}


@pytest.mark.parametrize("name", SMALL)
def test_short_cuts_never_change_a_verdict(name):
    game, verdicts = game_of(*SMALL[name]), set()
    for number in range(1, 26):
        state = game.deal(game.shuffle(number))
        solution = plain_solve(game, state, lambda: False)
        assert replays_to_a_win(game, state, solution.moves) == can_win(game, state), number
        verdicts.add(solution.verdict)
    assert verdicts == {"winnable", "unwinnable"}


def test_a_card_stays_while_a_buried_ace_may_need_it():
    assert GAMES["yukon"].safe_move(table("yukon", t1="2H", f1="AH", t2="AS 9D")) is None
    assert GAMES["yukon"].safe_move(table("yukon", t1="AH")) == Move("t1", "f1")


def test_a_game_finishes_from_a_dealt_base():
    state = table("canfield", f1="QH", t1="2H AH", t2="KH")
    assert list(map(str, GAMES["canfield"].finishing_moves(state))) == ["t2-f1", "t1-f1", "t1-f1"]


@dataclass(frozen=True)
class Throne(OwnBlock):
    def places(self):
        return [Place("throne", self.x, self.y)]

    def deal(self, cards):
        return {"throne": [next(cards)]}

    def takes(self, state, pile, cards):
        return cards[0].rank == 13

    def refusal(self, state, move):
        return "Kings only."


def test_a_block_of_ones_own():
    game = game_of([Throne(), Columns([1, 1], DOWN), Foundations(4)])
    state = game.deal([Card("AH"), Card("KS"), Card("5D")])
    assert list(map(str, game.moves(state))) == [
        "throne-f1",
        "throne-f2",
        "throne-f3",
        "throne-f4",
        "t1-throne",
    ]
    assert game.refusal(state, Move("t2", "throne")) == "Kings only."
    assert route(game).search == "plain"
    assert not game.won(State({**state.piles, "t1": (), "t2": ()}))


def test_data_tells_moves_apart():
    assert [str(Move(label=label, data=3)) for label in ("Bid", "Bid 3")] == ["bid 3"] * 2
    assert Move("t1", "t2", data="H") != Move("t1", "t2", data="S")


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        (lambda: [Stock, Waste()], "such as Stock"),
        (lambda: [Columns(7)], "a list"),
        (lambda: [Columns([1], refill="reserve")], "no block has a pile 'reserve'"),
        (lambda: [Columns([1], refill="t")], "refilled itself"),
        (lambda: [Columns([1, 2], face_down=True, face_up=[1])], "each column"),
        (lambda: [Columns([1], empty="below-base")], "needs Foundations"),
        (lambda: [Columns([1]), Columns([1])], "first="),
        (lambda: [Cells(4, dealt=2)], "filled"),
        (lambda: [Foundations(2, dealt="AS AS")], "no AS left"),
        (lambda: [Foundations(1, dealt="1S")], "neither a card"),
        (lambda: [Columns([1]), Redeal(None)], "no shuffle"),
        (lambda: [Discard()], "needs `pairs`"),
    ],
)
def test_a_slip_is_named(blocks, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        game_of(blocks()).deal(make_pack())
