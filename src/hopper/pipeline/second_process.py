"""Does work in a second Python process, and so on another core, as if it were done in this one."""

import os
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection, Pipe
from threading import Lock
from typing import TypeVar, cast

from hopper.core import collector, progress, redaction, registry_files
from hopper.core.errors import HopperError
from hopper.db import ledger

R = TypeVar("R")
_in_use: ContextVar["SecondProcess | None"] = ContextVar("second process", default=None)


def can_help() -> bool:
    """A source that a program has added is known to this process alone."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores > 1 and registry_files.all_are_shipped()


def call(work: Callable[[], R]) -> R:
    """In the second process where one is in use, and else here. The work and its result must pickle."""
    return process.do(work) if (process := _in_use.get()) else work()


class SecondProcess:
    """It starts with its first work, and does one piece at a time.

    It is a new interpreter: a fork would inherit Prefect's threads, and `multiprocessing` would run the caller's
    script again.
    """

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._is_ended = False
        self._lock = Lock()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def do(self, work: Callable[[], R]) -> R:
        with self._lock:
            if self._is_ended:
                raise KeyboardInterrupt
            process, line = self._running = self._running or _start()
        try:
            line.send((work, ledger.whereabouts(), redaction.hidden()))
            while (message := line.recv())[0] == "progress":
                progress.report(*message[1])
        except BaseException as error:
            # Whatever it went on to say would be taken for the answer to the next work.
            self._stop()
            if self._is_ended:
                raise KeyboardInterrupt from None
            if isinstance(error, EOFError | ConnectionError):
                raise HopperError(
                    f"Hopper's second process ended early (status {process.wait()}), perhaps for lack of memory. "
                    "What was committed is kept: run it again."
                ) from None
            raise
        if message[0] == "error":
            raise message[1]
        return cast(R, message[1])

    def end(self) -> None:
        """Any thread may call it. Work that is under way is cut off as by a crash, which loses nothing."""
        self._is_ended = True
        self._stop()

    def _stop(self) -> None:
        with self._lock:
            if self._running:
                (process, _), self._running = self._running, None
                process.kill()
                process.wait()


def _start() -> tuple["subprocess.Popen[bytes]", Connection]:
    here, there = Pipe()
    with there:
        command = [sys.executable, "-P", "-m", __name__, str(there.fileno())]
        # In a group of its own, so that Ctrl-C reaches only the process that can report it.
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[there.fileno()], process_group=0), here


def _serve(line: Connection) -> None:
    def tell(what: str, content: object) -> None:
        try:
            line.send((what, content))
        except OSError:
            sys.exit()  # The first process was killed.

    while True:
        work, whereabouts, secrets = line.recv()
        for secret in secrets:
            redaction.hide(secret)
        try:
            with ledger.continuing(whereabouts), progress.listening(lambda *report: tell("progress", report)):
                result = work()
        except Exception as error:
            error.add_note(redaction.redact(traceback.format_exc()))
            tell("error", error)
        else:
            tell("result", result)


if __name__ == "__main__":
    collector.relax()
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
