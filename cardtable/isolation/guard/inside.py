"""Starts a guarded process from the inside, and links it to its parent."""

import faulthandler
import json
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import connection
from typing import Any, NoReturn

from cardtable.api import Game
from cardtable.isolation.guard.answers import check_in_place
from cardtable.isolation.guard.messages import PULSE_SECONDS, Calling, Loaded, Started
from cardtable.isolation.guard.stack_sampler import StackSampler
from cardtable.plugin_loading import editions
from cardtable.plugin_loading.origins import Edition
from cardtable.plugin_loading.plugin_faults import LOADING

_PR_SET_PDEATHSIG = 1
_exit: Callable[[int], NoReturn] = os._exit


class Link:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self.checks_answers = True
        """Whether games are made to check the answers that a search or a command relies on."""
        self._input = _inherited(incoming, writable=False)
        self._output = _inherited(outgoing, readable=False)
        self._sending = threading.RLock()
        self._working = threading.Event()
        self._working.set()
        self.sampler = StackSampler()
        self.send(Started(os.getpid()))
        threading.Thread(target=self._beat, daemon=True).start()

    def send(self, message: object) -> None:
        self.send_pickled(pickle.dumps(message))

    def send_pickled(self, body: bytes) -> None:
        try:
            with self._sending:
                self._output.send_bytes(body)
        except OSError:
            _exit(0)

    def receive(self) -> Any:
        try:
            return self._input.recv()
        except (EOFError, OSError):
            # The pipe closes however the parent ends, even by a kill.
            _exit(0)

    def wait(self, for_work: Callable[[], Any]) -> Any:
        """Call `for_work`, and send no pulses while it blocks."""
        self._working.clear()
        work = for_work()
        self._working.set()
        return work

    @contextmanager
    def calling(self, method: str) -> Iterator[None]:
        self.send(Calling(method))
        try:
            yield
        finally:
            self.send(Calling(""))

    def load_game(self, edition: Edition, game_id: str) -> type[Game]:
        self.send(Loaded(edition.origin.name, game_id, edition.is_own))
        if edition.is_own:
            return editions.import_game(edition, game_id)
        with self.calling(LOADING):
            game = editions.import_game(edition, game_id)
        self.sampler.watch(game, edition.origin.modules)
        if self.checks_answers:
            check_in_place(game)
        return game

    def _beat(self) -> None:
        while self._working.wait():
            time.sleep(PULSE_SECONDS)
            if self._working.is_set():
                # The lock keeps a pulse from arriving after news of the next call.
                with self._sending:
                    self.send(self.sampler.pulse())


def _inherited(handle: int, **direction: bool) -> Any:
    """Open a pipe from the parent, and keep it from any program that a plugin starts."""
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, False)
        return connection.PipeConnection(handle, **direction)
    os.set_inheritable(handle, False)
    return connection.Connection(handle, **direction)


def _leave_last_words() -> None:
    """Make the process write its stack to standard error, however it dies."""
    faulthandler.enable(all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)

    def exit_with_stack(status: int) -> NoReturn:
        if os.getpid() == pid:
            faulthandler.dump_traceback(2, all_threads=False)
        _exit(status)

    pid = os.getpid()
    os._exit = exit_with_stack


def main() -> None:
    incoming, outgoing, path, task, *words = sys.argv[1:]
    sys.path[:] = json.loads(path)
    _leave_last_words()
    if sys.platform == "linux":
        # Native code that never lets go of the interpreter would not notice the pipes close.
        with suppress(ImportError):
            import ctypes  # Some builds of Python lack it.

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    link = Link(int(incoming), int(outgoing))
    editions.load_game = link.load_game
    module, _, function = task.partition(":")
    getattr(import_module(module), function)(link, *words)
    # A thread that the plugin started would hold up an ordinary exit.
    _exit(0)


if __name__ == "__main__":
    main()
