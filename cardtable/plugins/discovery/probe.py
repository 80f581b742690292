"""Examines and tries a plugin in a child process, where a hang or a crash does no harm."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardtable.api import Game
from cardtable.isolation.guard import watchdog
from cardtable.isolation.guard.answers import call, fault_in
from cardtable.isolation.guard.child import Child, Ended
from cardtable.isolation.guard.messages import Calling
from cardtable.plugin_loading.descriptions import PluginReport
from cardtable.plugin_loading.editions import is_own
from cardtable.plugin_loading.importing import discard_bytecode, locate
from cardtable.plugin_loading.inspection import examine
from cardtable.plugin_loading.origins import Origin
from cardtable.plugin_loading.plugin_faults import LOADING, Fault
from cardtable.plugin_loading.sample_deals import write_sample
from cardtable.plugin_loading.wheels import outdated
from cardtable.plugins.errors import Cancelled

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link

LIMIT_SECONDS = 10


def probe(origin: Origin, cancelled: Callable[[], bool] = lambda: False) -> PluginReport:
    """Report what a plugin has. A game that fails its trial is left out, and gets a fault."""
    if not origin.targets:
        return PluginReport(faults=(Fault("damaged"),))
    verdicts: dict[str, Fault | str] = {}
    while True:
        try:
            found = _probe(origin, cancelled, verdicts)
        except OSError as error:
            return PluginReport(faults=(Fault("error", str(error)),))
        if verdicts.keys() >= {game.id for game in found.games}:
            break
    tried = [(game, verdicts[game.id]) for game in found.games]
    games = [replace(game, sample=sample) for game, sample in tried if isinstance(sample, str)]
    faults = [fault for _, fault in tried if isinstance(fault, Fault)]
    faults = [*found.faults, *faults]
    if packages := outdated(origin):
        # The other faults probably follow from this one, and would mislead.
        details = "\n".join(fault.details for fault in faults)
        faults = [Fault("outdated", ", ".join(packages), details)]
    return replace(found, games=tuple(games), faults=tuple(faults))


def _probe(
    origin: Origin, cancelled: Callable[[], bool], verdicts: dict[str, Fault | str]
) -> PluginReport:
    """Try the games that have no verdict yet, until one of them ends the process.

    A verdict is the game's sample, or its fault.
    """
    limits = replace(watchdog.LIMITS, loading=LIMIT_SECONDS)
    child = Child(f"{__name__}:serve", limits=limits, relays=False)

    def answer() -> Any:
        while not cancelled():
            message: Any = child.poll(watchdog.LOOK_SECONDS)
            if message is not None:
                return message
        raise Cancelled

    report, game_id, tries = PluginReport(), "", not is_own(origin)
    try:
        child.send(origin)
        for _ in ("where its code is", "what it declares"):
            report = answer()
        for game_id in [game.id for game in report.games if game.id not in verdicts]:
            if tries:
                child.send(game_id)
            verdicts[game_id] = answer() if tries else ""
    except Ended as ended:
        if not game_id:
            return replace(report, faults=(replace(ended.fault, method=LOADING),))
        verdicts[game_id] = replace(ended.fault, game=game_id)
    finally:
        child.close()
    return report


def serve(link: "Link") -> None:
    """Run the child's side: locate a plugin, examine it, and deal each game that is asked for."""
    origin = link.receive()
    with link.calling(LOADING):
        found = locate(origin)
        link.send(found)
        discard_bytecode(found.roots)
        report, classes = examine(origin)
    link.send(report)
    while True:
        link.send(_try(link, classes[link.receive()]))


def _try(link: "Link", game_class: type[Game]) -> Fault | str:
    """Call the methods that a first deal needs, and return the deal's sample or a fault."""
    method = "__init__"

    def ask(name: str, *arguments: object) -> Any:
        nonlocal method
        method = name
        link.send(Calling(name))
        return call(game, name, *arguments)

    try:
        link.send(Calling(method))
        game = game_class()
        ask("pack")
        state = ask("deal", ask("shuffle", 1))
        if not ask("won", state):
            ask("moves", state)
        return write_sample(state, ask("layout", 1))
    except BaseException as error:
        return fault_in(error, method, game_class.id)
