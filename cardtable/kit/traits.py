"""Checks the traits that a game declares, and suggests those that it seems to lack."""

from collections.abc import Iterator
from random import Random
from typing import Any

from cardtable.api import Game, Patience, State
from cardtable.api.patience.spec import BASE, REDEALS, SEED
from cardtable.api.traits import PLAY_METHODS, declared_by
from cardtable.engine.game.session import Session
from cardtable.kit.trial import positions, require

_TRIAL_DEALS, _TRIAL_MOVES = range(1, 5), 80
_EVERY_MOVE_EACH = 3
"""Once in this many positions, the moves that were not played are compared as well."""


def promisers(game: Game) -> list[type[Game]]:
    """Return the classes of a game that declare `same_rules`."""
    return [owner for owner in type(game).__mro__ if declared_by(owner).same_rules]


def check_traits(session: Session) -> None:
    """Check that a class with `same_deal` deals, and one with `same_rules` plays, as its base."""
    game = session.game
    for owner, own, base in _variants(game):
        if declared_by(owner).same_deal:
            require(
                _position(own.deal(session.cards)) == _position(base.deal(session.cards)),
                f"{owner.__name__} declares same_deal, so its rules page may say what is false: "
                "its deal() differs from its base's.",
            )
        if not declared_by(owner).same_rules:
            continue
        lie = f"{owner.__name__} declares same_rules, so a search may prove what is false: its"
        plain = ours = session.opening
        for _ in positions(session):
            require(own.won(ours) == base.won(plain), f"{lie} won() differs from its base's here.")
            if not session.can_redo and own.won(ours):
                break
            moves = list(own.moves(ours))
            odd = sorted(map(str, set(moves) ^ set(base.moves(plain))))
            require(not odd, f"{lie} moves() and its base's differ on {', '.join(odd[:5])}.")
            played = session.steps[session.cursor].move if session.can_redo else None
            tried = [move for move in moves if move == played]
            for move in tried if session.cursor % _EVERY_MOVE_EACH else moves:
                require(
                    _position(own.play(ours, move)) == _position(base.play(plain, move)),
                    f"{lie} play() does something else with {move}.",
                )
            if not tried:
                break
            ours, plain = own.play(ours, played), base.play(plain, played)


def missing_traits(game: Game) -> Iterator[str]:
    """Yield advice for each override that acts as its base does in trials, but does not say so."""
    for owner, own, base in _variants(game):
        declared = declared_by(owner)
        methods = " and ".join(f"{name}()" for name in PLAY_METHODS if name in vars(owner))
        if methods and not declared.same_rules and _plays_alike(game, own, base):
            yield (
                f"The {methods} of {owner.__name__} kept the rules in trial games. If that always "
                "holds, declare traits = Traits(same_rules=True) to keep the base's search."
            )
        has_deal = isinstance(game, Patience) and "deal" in vars(owner)
        if has_deal and not declared.same_deal and _deals_alike(game, own, base):
            yield (
                f"The deal() of {owner.__name__} laid out the usual piles in trials. If that "
                "always holds, declare traits = Traits(same_deal=True) for a whole rules page."
            )


def _deals_alike(game: Game, own: Any, base: Any) -> bool:
    packs = map(game.shuffle, _TRIAL_DEALS)
    try:
        return all(_position(own.deal(cards)) == _position(base.deal(cards)) for cards in packs)
    except Exception:
        # The base need not be able to deal a variant's pack.
        return False


def _plays_alike(game: Game, own: Any, base: Any) -> bool:
    try:
        return all(_plays_deal_alike(game, own, base, number) for number in _TRIAL_DEALS)
    except Exception:
        # The base need not be able to read a variant's positions.
        return False


def _plays_deal_alike(game: Game, own: Any, base: Any, number: int) -> bool:
    state, chance = game.deal(game.shuffle(number)), Random(number)
    for _ in range(_TRIAL_MOVES):
        if own.won(state) or base.won(state):
            return bool(own.won(state) and base.won(state))
        moves = list(own.moves(state))
        if set(moves) != set(base.moves(state)):
            return False
        if not moves:
            break
        move = chance.choice(moves)
        state, expected = own.play(state, move), base.play(state, move)
        if _position(state) != _position(expected):
            return False
    return True


def _variants(game: Game) -> Iterator[tuple[type[Game], Any, Any]]:
    """Yield each class of a game whose base has rules, with its own methods and its base's."""
    for owner in type(game).__mro__:
        base = super(owner, game)
        if hasattr(base, "moves") and not getattr(base.moves, "__isabstractmethod__", False):
            yield owner, _Own(owner, game), base


class _Own:
    """Gives a game's methods as one of its classes has them, without its subclasses' overrides."""

    def __init__(self, owner: type[Game], game: Game) -> None:
        self._owner, self._game = owner, game

    def __getattr__(self, name: str) -> Any:
        if name in vars(self._owner):
            return vars(self._owner)[name].__get__(self._game)
        return getattr(super(self._owner, self._game), name)


def _position(state: State) -> object:
    return state.piles, state.turn, [state.data.get(name) for name in (REDEALS, BASE, SEED)]
