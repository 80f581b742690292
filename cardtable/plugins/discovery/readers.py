"""Reads a text as a deal, with the app's own readers and those of plugins."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from cardtable.api import Card, Game, Reading, tr
from cardtable.engine.game.notation import check_pack
from cardtable.engine.game.options import options_of
from cardtable.formats import boards, solvitaire, typed_cards
from cardtable.formats.typed_lines import check_typed_length
from cardtable.isolation.guard.answers import check_for, fault_in
from cardtable.isolation.guard.child import Child, Ended
from cardtable.isolation.guard.messages import Calling
from cardtable.plugin_loading import editions, inspection
from cardtable.plugin_loading.hooks import Hooks
from cardtable.plugin_loading.origins import Origin
from cardtable.plugin_loading.plugin_faults import LOADING, Fault
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.support.errors import InputError
from cardtable.support.language import current_language, speak

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link

_HOOK = "cardtable_read_deal"
_BUILT_IN = (typed_cards, boards, solvitaire)


class SeveralReadings(InputError):
    """A text can be read as several deals, and only the player can say which is meant."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        ways = "; ".join(f"({n}) {reading.how}" for n, reading in enumerate(readings, 1))
        super().__init__(tr("This can be read in more than one way: {ways}.", ways=ways))
        self.readings = readings


def read_deal(
    text: str, game: Game, catalog: Catalog, warn: Callable[[str], None]
) -> tuple[Card, ...]:
    """Read a deal. If a plugin's reader fails, `warn` is told and the others are still asked."""
    check_typed_length(text)
    answers = [_ask(Hooks(reader), text, game) for reader in _BUILT_IN]
    for plugin in catalog.plugins():
        if plugin.enabled and plugin.reads_deals:
            answer = _ask_guarded(catalog.origin(plugin.name), text, game, catalog)
            if isinstance(answer, Fault):
                warn(str(answer.error(plugin.name)))
            else:
                answers.append(answer)
    readings, complaints = [], []
    for answer in answers:
        try:
            if isinstance(answer, str):
                raise InputError(answer)
            for reading in answer:
                check_pack(game, reading.cards)
                readings.append(reading)
        except InputError as error:
            complaints.append(error)
    if not readings:
        # The plain reader comes first, and complains of any text. A later one knew the format.
        raise complaints[-1]
    best = [reading for reading in readings if reading.sure] or readings
    different = {tuple(reading.cards): reading for reading in best}
    if len(different) > 1:
        raise SeveralReadings(list(different.values()))
    return next(iter(different))


def _ask(hooks: Hooks, text: str, game: Game) -> Sequence[Reading] | str:
    """Return the readings, or a message that says what is wrong with the text."""
    try:
        return hooks.gather(_HOOK, text=text, game=game)
    except (InputError, ValueError) as error:
        return str(error)[:500]


def _ask_guarded(
    origin: Origin, text: str, game: Game, catalog: Catalog
) -> Sequence[Reading] | str | Fault:
    edition = editions.sources.get(type(game)) or catalog.edition(game.id)
    try:
        with closing(Child(f"{__name__}:serve")) as child:
            child.send((origin, text, edition, game.id, options_of(game), current_language()))
            answer: Sequence[Reading] | str | Fault = child.receive()
    except Ended as ended:
        return replace(ended.fault, game="")
    except OSError as error:
        return Fault("error", str(error))
    return answer


def serve(link: "Link") -> None:
    origin, text, edition, game_id, options, language = link.receive()
    method = LOADING
    try:
        game_class = link.load_game(edition, game_id)
        speak(language, game_class)
        link.send(Calling(method))
        hooks = inspection.hooks_of(origin)
        link.send(Calling(method := _HOOK))
        answer = _ask(hooks, text, game_class(options))
        link.send(answer if isinstance(answer, str) else check_for(Sequence[Reading])(answer))
    except BaseException as error:
        link.send(fault_in(error, method, ""))
