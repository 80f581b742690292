"""Starts a guarded process, exchanges messages with it and ends it at a limit."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import Any

from cardtable.isolation.guard import watchdog
from cardtable.isolation.guard.messages import Calling, Loaded, Pulse, Started
from cardtable.isolation.guard.process_tree import ProcessTree
from cardtable.isolation.guard.stray_output import StrayOutput
from cardtable.isolation.guard.watchdog import LOOK_SECONDS, Limits, Meter, Watchdog
from cardtable.plugin_loading.origins import host_path
from cardtable.plugin_loading.plugin_faults import Fault
from cardtable.support.errors import GameFault

_GONE = object()
_LAST_WORDS_SECONDS = 0.3
# Any pipe takes this much at once, so writing it cannot block.
_SHORT_BYTES = 4000
_MOST_BYTES = 200_000_000


class Ended(Exception):
    """The process died, or was ended for passing a limit."""

    def __init__(self, fault: Fault, plugin: str) -> None:
        super().__init__(fault.cause)
        self.fault = fault
        self.plugin = plugin
        """The plugin's name, or "" if the process had not loaded one yet."""

    @property
    def error(self) -> GameFault:
        return self.fault.error(self.plugin or "Card Table")


class Child:
    """A child runs `task`, a `module:function` that is given the process's `Link` and the `words`.

    On Linux it dies with the thread that started it.
    """

    def __init__(
        self,
        task: str,
        *words: str,
        limits: Limits | None = None,
        listens: bool = True,
        relays: bool = True,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        """Start the process.

        Unless `listens` is true, it inherits this process's standard input. With `relays`, its
        prints go to standard error. `wake` is called, on any thread, when a message arrives.
        """
        path = json.dumps([str(Path(entry).absolute()) for entry in host_path()])
        self._input, their_output = Pipe(duplex=False)
        their_input, self._output = Pipe(duplex=False)
        with their_input, their_output:
            handles = [their_input.fileno(), their_output.fileno()]
            # -P keeps whatever lies in the current folder from being imported.
            program = [sys.executable, "-P", "-m", "cardtable.isolation.guard.inside"]
            self._process = ProcessTree(
                [*program, *map(str, handles), path, task, *words],
                bufsize=0,
                stdin=subprocess.DEVNULL if listens else None,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, "PYTHONIOENCODING": "utf-8:replace", "PYTHONUNBUFFERED": "1"},
                **_passing(handles, and_no_others=listens),
            )
        self.watchdog = Watchdog(limits or watchdog.LIMITS)
        self._meter = Meter(self._process.pid)
        self._stray = StrayOutput(relays)
        self._wake = wake
        self._is_closed = False
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = _thread(self._read)
        self._draining = _thread(self._stray.drain, self._process.stdout)
        _thread(self._write)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return not self._is_closed and self._process.poll() is None

    def send(self, message: object) -> None:
        """Queue a message for the process, without waiting."""
        self._outbox.put(pickle.dumps(message))

    def begin(self, method: str = "") -> None:
        """Restart the time limits, as an idle process gets work.

        Name the method if there is just one.
        """
        self._meter.restart()
        self.watchdog.expect(method)

    def ask(self, message: object, method: str = "") -> Any:
        """Send to a process that is waiting for this, and wait for its answer."""
        self.begin(method)
        body = pickle.dumps(message)
        if len(body) < _SHORT_BYTES:
            with suppress(OSError):
                self._output.send_bytes(body)
        else:
            self._outbox.put(body)
        return self.receive()

    def receive(self) -> Any:
        while (message := self.poll(LOOK_SECONDS)) is None:
            pass
        return message

    def poll(self, seconds: float = 0) -> Any:
        """Return the next message, or None. The limits hold only while this is called often."""
        try:
            while True:
                message = self._inbox.get(timeout=seconds)
                if message is _GONE:
                    raise self._died()
                if self._is_for_caller(message):
                    self.watchdog.hear()
                    return message
                seconds = 0
        except queue.Empty:
            self._look()
            return None

    def close(self) -> None:
        """End the process, and any that it has started."""
        if self._is_closed:
            return
        self._is_closed, self._wake = True, lambda: None
        self._process.end()
        self._outbox.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._draining.join(_LAST_WORDS_SECONDS)

    def _is_for_caller(self, message: object) -> bool:
        if isinstance(message, Pulse):
            self.watchdog.feel(message)
        elif isinstance(message, Calling):
            self.watchdog.expect(message.method)
        elif isinstance(message, Loaded):
            self.watchdog.game = message
        elif isinstance(message, Started):
            self._meter.pid = message.pid
        else:
            return True
        return False

    def _look(self) -> None:
        if self._process.poll() is not None:
            # A process that it forked may be holding the pipe open.
            self._reader.join(_LAST_WORDS_SECONDS)
            self._inbox.put(_GONE)
        elif self._meter.is_due and (fault := self.watchdog.judge(*self._meter.read())):
            if sys.platform != "win32":
                # The process writes its stack at this signal, and dies.
                self._process.send_signal(signal.SIGUSR1)
                self._draining.join(_LAST_WORDS_SECONDS)
            raise self._ended(fault)

    def _died(self) -> Ended:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_LAST_WORDS_SECONDS)
        self.close()
        return self._ended(self.watchdog.fault("crash", self._process.returncode or 0))

    def _ended(self, fault: Fault) -> Ended:
        self.close()
        method = fault.method or self._stray.method_at_death()
        game = self.watchdog.game
        fault = replace(fault, method=method, details=self._stray.details)
        return Ended(fault, game.plugin if game else "")

    def _read(self) -> None:
        with self._input, suppress(Exception):
            while True:
                message = pickle.loads(self._input.recv_bytes(_MOST_BYTES))
                self._inbox.put(message)
                if not isinstance(message, Pulse):
                    self._wake()
        self._inbox.put(_GONE)
        # The Qt object behind `wake` may have been deleted.
        with suppress(RuntimeError):
            self._wake()

    def _write(self) -> None:
        with suppress(OSError), self._output:
            while body := self._outbox.get():
                with suppress(OSError):
                    self._output.send_bytes(body)


def _passing(handles: list[int], and_no_others: bool) -> dict[str, Any]:
    """Return the settings with which a new process inherits these pipes.

    A command inherits the shell's descriptors too, since it may be given a file such as /dev/fd/63.
    """
    if sys.platform == "win32":
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})}
    if and_no_others:
        return {"pass_fds": handles}
    for handle in handles:
        os.set_inheritable(handle, True)
    return {"close_fds": False}


def _thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
