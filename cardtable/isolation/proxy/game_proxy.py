"""Makes proxy game classes, which ask a guarded process for every answer."""

import inspect
import pickle
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from weakref import finalize, ref

from cardtable.api import Game, Move, State
from cardtable.engine.game.options import options_of
from cardtable.isolation.guard import watchdog
from cardtable.isolation.guard.child import Child, Ended
from cardtable.isolation.proxy.read_ahead import LINE, Outcome, ReadAhead
from cardtable.isolation.wire import Call, Load, SentPositions
from cardtable.plugin_loading import editions
from cardtable.plugin_loading.origins import Edition
from cardtable.plugin_loading.plugin_faults import LOADING, Fault
from cardtable.support.errors import GameFault
from cardtable.support.language import current_language

_MOST_PROCESSES = 3
_MEGABYTES = 600
_CHANCES = 2
_KILLED_FROM_OUTSIDE = ("-9", "-15")
# No game can do without these methods, so they are tried again however often they failed.
_ESSENTIAL = {*Game.__abstractmethods__, "deal_in_match", "legal_moves", "shuffle"}

_running: list["ref[PluginProcess]"] = []
"""The plugin processes that are running, the oldest first."""


class PluginProcess:
    """One plugin runs in this process, which starts when it is needed and again after a fault."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._classes: dict[str, type[Game]] = {}
        self._child: Child | None = None
        self._loaded: set[str] = set()
        self._positions = SentPositions()
        self._ahead: tuple[Game, ReadAhead] | None = None
        # A call that ended a process is not made again. These are kept by game and method.
        self._costly: dict[object, list[tuple[object, Fault]]] = defaultdict(list)

    def game(self, game_id: str) -> type[Game]:
        if game_id not in self._classes:
            members = self._load(game_id)
            members |= {name: self._method(name) for name in members.pop("_remote")}
            members["_foresee"] = lambda game, state, texts: self._foresee(game, state, texts)
            self._classes[game_id] = type(str(members["__qualname__"]), (Game,), members)
            editions.sources[self._classes[game_id]] = self._edition
            if threading.current_thread() is not threading.main_thread():
                self._close()
        return self._classes[game_id]

    def _method(self, name: str) -> Callable[..., Any]:
        signature = inspect.signature(getattr(Game, name))

        def method(game: Game, /, *arguments: object, **keywords: object) -> Any:
            if keywords:
                arguments = signature.bind(game, *arguments, **keywords).args[1:]
            ahead = self._ahead
            foreseen = ahead[1].answer(name, arguments) if ahead and ahead[0] is game else None
            return self._call(game, name, arguments) if foreseen is None else foreseen

        return method

    def _foresee(self, game: Game, state: State, texts: Sequence[str]) -> None:
        def fetch(start: State, line: list[str]) -> list[Outcome]:
            try:
                packed = self._call(game, LINE, (start, line))
            except GameFault:
                return []
            return [
                (self._positions.unpack(after), legal, moments) for after, legal, moments in packed
            ]

        self._ahead = (game, ReadAhead(state, texts, fetch))

    def _call(
        self, game: Game, method: str, arguments: tuple[object, ...], again: bool = False
    ) -> Any:
        options = tuple(options_of(game).items())
        costly = self._costly[game.id, options, method]
        # Calls are compared without their numbers, since one of those is the clock.
        occasion = [given for given in arguments if isinstance(given, State | Move | tuple)]
        for earlier, fault in costly:
            if (earlier == occasion and occasion) or earlier == arguments:
                raise fault.error(self._edition.origin.name)
        if len(costly) >= _CHANCES and method not in _ESSENTIAL:
            raise costly[-1][1].error(self._edition.origin.name)
        if not (self._child and self._child.is_alive and game.id in self._loaded):
            self._load(game.id)
        packed = pickle.dumps([self._positions.pack(given) for given in arguments])
        try:
            answer = self._ask(Call(game.id, options, current_language(), method, packed), method)
        except Ended as ended:
            if ended.fault.subject in _KILLED_FROM_OUTSIDE and not again:
                return self._call(game, method, arguments, again=True)
            costly.append((occasion or arguments, _told(ended, game.id)))
            raise costly[-1][1].error(self._edition.origin.name) from None
        return self._positions.unpack(answer)

    def _load(self, game_id: str) -> dict[str, Any]:
        for _, fault in self._costly[LOADING]:
            raise fault.error(self._edition.origin.name)
        try:
            if not (self._child and self._child.is_alive):
                self._start()
            declared: dict[str, Any] = self._ask(Load(self._edition, game_id), "")
        except Ended as ended:
            fault = replace(ended.fault, method=LOADING)
            if fault.kind != "crash":
                self._costly[LOADING].append((None, fault))
            raise fault.error(self._edition.origin.name) from None
        except OSError as error:
            raise Fault("error", str(error)).error(self._edition.origin.name) from None
        self._loaded.add(game_id)
        return declared

    def _ask(self, request: Load | Call, method: str) -> Any:
        assert self._child
        answer = self._child.ask(request, method)
        if isinstance(answer, Fault):
            self._positions = SentPositions()
            raise answer.error(self._edition.origin.name)
        return answer[0]

    def _start(self) -> None:
        self._close()
        limits = replace(watchdog.LIMITS, megabytes=min(_MEGABYTES, watchdog.LIMITS.megabytes))
        self._child = Child("cardtable.isolation.proxy.server:serve", limits=limits)
        self._end = finalize(self, self._child.close)
        self._loaded, self._positions = set(), SentPositions()
        if threading.current_thread() is threading.main_thread():
            _running[:] = [other for other in _running if other() not in (None, self)] + [ref(self)]
            if len(_running) > _MOST_PROCESSES and (oldest := _running.pop(0)()):
                oldest._close()

    def _close(self) -> None:
        if self._child:
            self._end()
            self._child = None


def _told(ended: Ended, game_id: str) -> Fault:
    """Blame `won` or `moves`, which an author writes, in place of the host's `legal_moves`."""
    fault = replace(ended.fault, game=game_id)
    if fault.method != "legal_moves":
        return fault
    return replace(fault, method="won" if " in won\n" in fault.details else "moves")
