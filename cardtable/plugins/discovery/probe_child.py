"""Runs the child's side of a probe: it locates a plugin, examines it and deals each game."""

from typing import TYPE_CHECKING, Any

from cardtable.api import Game
from cardtable.isolation.guard.answers import call, fault_in
from cardtable.isolation.guard.messages import Calling
from cardtable.loading.importing import discard_bytecode, locate
from cardtable.loading.info import LOADING, Fault
from cardtable.loading.inspection import examine
from cardtable.loading.sample_deals import write_sample

if TYPE_CHECKING:
    from cardtable.isolation.guard.inside import Link


def serve(link: "Link") -> None:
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
