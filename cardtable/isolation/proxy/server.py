"""Answers a proxy's calls, inside the guarded process that has imported the plugin."""

import pickle
from traceback import walk_tb
from typing import TYPE_CHECKING, Any

from cardtable.api import Game
from cardtable.api.traits import own_methods, stand_in_traits
from cardtable.isolation.guard.answers import METHODS, call, fault_in
from cardtable.isolation.proxy.read_ahead import LINE, play_line
from cardtable.isolation.wire import Call, Load, SentPositions, for_window
from cardtable.plugin_loading.editions import NotLoaded
from cardtable.plugin_loading.origins import Edition
from cardtable.plugin_loading.plugin_faults import LOADING, Fault
from cardtable.support.language import LANGUAGES, current_language, game_catalogue, speak

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link


def serve(link: "Link") -> None:
    link.checks_answers = False
    rules = _Rules(link)
    while True:
        link.send_pickled(rules.answer(link.wait(link.receive)))


class _Rules:
    def __init__(self, link: "Link") -> None:
        self._link = link
        self._classes: dict[str, type[Game]] = {}
        self._games: dict[object, Game] = {}
        self._speaks_for = ""
        self._positions = SentPositions()

    def answer(self, request: Load | Call) -> bytes:
        """Return a pickle of the answer in a tuple, or of a fault."""
        try:
            if isinstance(request, Load):
                return for_window((self._load(request.edition, request.game_id),))
            return for_window((self._call(request),))
        except NotLoaded as error:
            fault = next(iter(error.report.faults), Fault("damaged"))
        except BaseException as error:
            method = LOADING if isinstance(request, Load) else _blamed(request.method, error)
            fault = fault_in(error, method, request.game_id)
        self._positions = SentPositions()
        return for_window(fault)

    def _load(self, edition: Edition, game_id: str) -> dict[str, Any]:
        """Import a game, and return what its class declares and which methods it overrides."""
        game = self._classes[game_id] = self._link.load_game(edition, game_id)
        names = {*vars(Game), *Game.__annotations__} - {*METHODS, "option"}
        declared = {name: getattr(game, name) for name in names if not name.startswith("_")}
        catalogues = {language: dict(game_catalogue(game, language)) for language in LANGUAGES}
        declared |= {"translations": catalogues, "traits": stand_in_traits(game)}
        own = (*own_methods(game, Game, *METHODS), "legal_moves")
        return declared | {"__qualname__": game.__name__, "_remote": own}

    def _call(self, request: Call) -> object:
        game_class = self._classes[request.game_id]
        arguments = [self._positions.unpack(value) for value in pickle.loads(request.arguments)]
        if (request.language, request.game_id) != (current_language(), self._speaks_for):
            self._speaks_for = request.game_id
            speak(request.language, game_class)
        key = (request.game_id, request.options)
        if key not in self._games:
            self._games[key] = game_class(dict(request.options))
        game = self._games[key]
        if request.method == LINE:
            line = play_line(game, *arguments)
            return [(self._positions.pack(state), *rest) for state, *rest in line]
        return self._positions.pack(call(game, request.method, *arguments))


def _blamed(method: str, error: BaseException) -> str:
    if method != "legal_moves":
        return method
    names = {frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__)}
    return "won" if "won" in names else "moves"
