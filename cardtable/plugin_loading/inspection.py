"""Imports a plugin into this process to find out what it has."""

import contextlib
import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pluggy

from cardtable.api import API_VERSION, Game
from cardtable.plugin_loading.declarations import DeclarationError, describe, describe_deck
from cardtable.plugin_loading.descriptions import DeckInfo, GameInfo, PluginReport
from cardtable.plugin_loading.hooks import Hooks
from cardtable.plugin_loading.importing import import_target, locate
from cardtable.plugin_loading.origins import Origin
from cardtable.plugin_loading.plugin_faults import LOADING, Fault

_MACHINERY = (
    "<frozen ",
    str(Path(__file__).parent),
    contextlib.__file__,
    importlib.__file__,
    str(Path(pluggy.__file__).parent),
)


def examine(origin: Origin) -> tuple[PluginReport, dict[str, type[Game]]]:
    """Import a plugin, and report what it has.

    Whatever it raises becomes a fault, and whatever it prints goes to standard error.
    """
    found = locate(origin)
    infos: list[GameInfo] = []
    classes: dict[str, type[Game]] = {}
    faults: list[Fault] = []

    def take(game: Any) -> None:
        needed = getattr(game, "api_version", None)
        if isinstance(needed, int) and needed > API_VERSION:
            faults.append(Fault("newer", str(needed), f"This release has API {API_VERSION}."))
            return
        info = describe(game, origin.name)
        if info.id not in classes:
            classes[info.id] = game
            infos.append(replace(info, stamp=found.stamp))
        elif classes[info.id] is not game:
            raise DeclarationError(f"two of them have the id {info.id}.")

    decks: list[DeckInfo] = []
    reads_deals = False
    with _output_aside():
        for target in origin.targets:
            with _recording(faults):
                hooks = Hooks(import_target(target, origin.file))
                games = hooks.gather("cardtable_games")
                for game in games:
                    with _recording(faults):
                        take(game)
                decks += map(describe_deck, hooks.gather("cardtable_decks"))
                reads_deals |= hooks.has("cardtable_read_deal")
                if not (games or decks or reads_deals):
                    raise DeclarationError("its hooks must return a game or a deck.")
    report = PluginReport(
        *(tuple(infos), tuple(faults), found.roots, found.stamp),
        ids=tuple(classes),
        decks=tuple(decks),
        reads_deals=reads_deals,
    )
    return report, classes


def hooks_of(origin: Origin) -> Hooks:
    locate(origin)
    return Hooks(*[import_target(target, origin.file) for target in origin.targets])


@contextmanager
def _output_aside() -> Iterator[None]:
    """Send to standard error what Python, a C library or a child writes to standard output."""
    with ExitStack() as undo:
        with suppress(OSError):
            kept = os.dup(1)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 1)
            os.dup2(2, 1)
        undo.enter_context(redirect_stdout(sys.stderr))
        yield


@contextmanager
def _recording(faults: list[Fault]) -> Iterator[None]:
    """Turn whatever a block raises, but for Ctrl+C, into a fault."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        faults.append(fault_of(error))


def fault_of(error: BaseException, method: str = LOADING, game: str = "") -> Fault:
    if isinstance(error, DeclarationError):
        return Fault("declaration", str(error))
    trace = traceback.TracebackException.from_exception(error)
    # The frames that lead to the plugin would push its own out of sight.
    while trace.stack and trace.stack[0].filename.startswith(_MACHINERY):
        del trace.stack[0]
    details = "".join(trace.format())
    if isinstance(error, SystemExit):
        return Fault("exit", "", details, method, game)
    if isinstance(error, ModuleNotFoundError) and error.name and method == LOADING:
        return Fault("missing", error.name, details)
    return Fault("error", f"{type(error).__name__}: {error}", details, method, game)
