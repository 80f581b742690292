from dataclasses import replace

from cardtable.api import (
    Build,
    Columns,
    Figure,
    Foundations,
    Moment,
    Move,
    Option,
    Patience,
    Place,
    Reserve,
    Slots,
    Stock,
    Waste,
    tr,
)

ALTERNATE = Build("down", "alternate")


class Yukon(Patience):
    """Overrides every method, so that the host must go on calling each as it did."""

    id, title, help = "old-yukon", "Yukon", "Any face-up card moves with all that lies on it."
    options = (Option("suit", ("alternate", "same"), "Build in"),)

    def blocks(self):
        build = replace(ALTERNATE, suit=self.option("suit"))
        sizes = [1, 6, 7, 8, 9, 10, 11]
        columns = Columns(sizes, build, runs=Build("any"), empty="king", face_down=True, face_up=5)
        return [replace(columns, y=1.2), Foundations(4, x=3)]

    def seats(self):
        return super().seats()

    def pack(self):
        return super().pack()

    def shuffle(self, number):
        return super().shuffle(number)[::-1]

    def deal(self, cards):
        return super().deal(cards).with_data(moved=False)

    def moves(self, state):
        return [move for move in super().moves(state) if move.count <= 9]

    def play(self, state, move):
        return super().play(state, move).with_data(moved=True)

    def won(self, state):
        return all(len(state[f"f{number}"]) == 13 for number in range(1, 5))

    def winner(self, state):
        return 1

    def refusal(self, state, move):
        return tr("Nine cards at most.") if move.count > 9 else super().refusal(state, move)

    def safe_move(self, state):
        return super().safe_move(state)

    def finishing_moves(self, state):
        return super().finishing_moves(state)

    def layout(self, viewer):
        return [replace(place, y=place.y + 0.1) for place in super().layout(viewer)]

    def moments(self, state, move):
        return [Moment(state.move(move.source, move.target, move.count))]

    def describe(self, state, move):
        return tr("Moved {n}", n=move.count)

    def score(self, state):
        return 5 * super().score(state)

    def time_bonus(self, state, seconds):
        return 100 * self.won(state)

    def figures(self, state, score, seconds):
        return [*super().figures(state, score, seconds), Figure("Begun", str(state.data["moved"]))]

    def awards(self, before, after):
        return ["+5"] if self.score(after) > self.score(before) else []

    def value(self, state, seat):
        return super().value(state, seat)

    def key(self, state):
        return super().key(state.with_data(moved=True))

    def branches(self, state):
        return super().branches(state)

    def hint(self, view):
        return super().hint(view)

    def choose(self, view, level):
        return super().choose(view, level)

    def solve(self, state, stop):
        return super().solve(state, stop)


class Canfield(Patience):
    id, title, help = "old-canfield", "Canfield", "The reserve fills each empty column."

    def blocks(self):
        wrapping = Build("down", "alternate", wrap=True)
        return [
            Reserve(13, y=1.2),
            Columns([1] * 4, wrapping, runs=wrapping, x=3, y=1.2),
            Foundations(4, x=3),
            Stock(draw=3, redeals=None),
            Waste(x=1.1),
        ]

    def play(self, state, move):
        state = super().play(state, move)
        for column in ("t1", "t2", "t3", "t4"):
            if not state[column] and state["reserve"]:
                state = super().play(state, Move("reserve", column))
        return state


class Pocket(Patience):
    """Has a pile that no block has."""

    id, title, help = "old-pocket", "Pocket", "Clear the slots. The pocket holds one card."

    def blocks(self):
        return [
            Slots([[0.5, 1.5, 2.5], [0, 1, 2, 3]]),
            Waste(x=1.1, y=2, build=Build("either", wrap=True), dealt=1),
            Stock(y=2),
        ]

    def deal(self, cards):
        return super().deal(cards).with_piles({"pocket": ()})

    def moves(self, state):
        yield from super().moves(state)
        if state["pocket"]:
            yield Move("pocket", "waste")
        elif len(state["waste"]) > 1:
            yield Move("waste", "pocket")

    def layout(self, viewer):
        return [*super().layout(viewer), Place("pocket", 4, 2)]


def cardtable_games():
    return [Yukon, Canfield, Pocket]
