"""Patiences whose shapes make a search in Python slow, written as a stranger would write them."""

from cardtable.api import Build, Columns, Foundations, Game, Move, Patience, Place, State, make_pack

SHIFT = Move(label="Shift")


class Crescent(Patience):
    """It has blocks, and a move of its own that brings each pile's bottom card to the top."""

    id, title, packs = "crescent", "Crescent", 2

    def blocks(self):
        down = Build("down", "same")
        return [
            Foundations(4, dealt="AC AD AH AS", take_back=True),
            Foundations(4, build=down, base=13, dealt="KC KD KH KS", first=5, x=4),
            Columns([6] * 16, Build("either", "same", wrap=True), empty="none", per_row=8, y=1.2),
        ]

    def deal(self, cards):
        return super().deal(cards).with_data(shifts=3)

    def moves(self, state):
        return [*super().moves(state), *[SHIFT] * bool(state.data["shifts"])]

    def play(self, state, move):
        if move != SHIFT:
            return super().play(state, move)
        piles = {
            name: cards[1:] + cards[:1] for name, cards in state.piles.items() if name[0] == "t"
        }
        return state.with_piles(piles).with_data(shifts=state.data["shifts"] - 1)


class Heaps(Game):
    """It has three packs and no blocks. A card goes on any card of a higher rank."""

    id, title = "heaps", "Heaps"
    columns = tuple(f"t{number}" for number in range(1, 25))
    homes = tuple(f"f{number}" for number in range(1, 13))
    face_down = 0

    def pack(self):
        return make_pack(3)

    def deal(self, cards):
        piles = {name: cards[at :: len(self.columns)] for at, name in enumerate(self.columns)}
        down = self.face_down
        piles = {
            name: [c.down for c in pile[:down]] + [*pile[down:]] for name, pile in piles.items()
        }
        return State(piles | dict.fromkeys(self.homes, ()))

    def moves(self, state):
        for source in filter(state.top, self.columns):
            card = state.top(source)
            for home in self.homes:
                top = state.top(home)
                if card.rank == len(state[home]) + 1 and (not top or top.suit == card.suit):
                    yield Move(source, home)
            for target in self.columns:
                if target != source and self.fits(card, state.top(target)):
                    yield Move(source, target)

    def fits(self, card, top):
        return not top or top.rank > card.rank

    def play(self, state, move):
        state = state.move(move.source, move.target)
        left = state[move.source]
        return state.with_piles({move.source: [*left[:-1], *[card.up for card in left[-1:]]]})

    def won(self, state):
        return not any(state[name] for name in self.columns)

    def score(self, state):
        return sum(len(state[home]) for home in self.homes)

    def layout(self, viewer):
        names = enumerate([*self.homes, *self.columns])
        return [Place(name, at % 12, at // 12 * 2) for at, name in names]


class HiddenHeaps(Heaps):
    id, face_down = "hidden-heaps", 3


class TightHeaps(Heaps):
    """It has few legal moves, which take as long to list as many do."""

    id = "tight-heaps"

    def fits(self, card, top):
        return not top or (top.suit, top.rank) == (card.suit, card.rank + 1)


class Sprawl(Patience):
    """It has three packs in blocks, hundreds of legal moves, and a rule of its own."""

    id, title, packs = "sprawl", "Sprawl", 3

    def blocks(self):
        build = Build("down")
        return [Foundations(12), Columns([6] * 26 + [0] * 4, build, runs=build, per_row=15, y=1.2)]

    def moves(self, state):
        return [move for move in super().moves(state) if move.target != "t1"]


SLOW_GAMES = (Crescent, Heaps, HiddenHeaps, TightHeaps, Sprawl)
