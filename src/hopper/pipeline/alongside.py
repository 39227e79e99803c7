"""Promotes the states that are in while the next ones are read, so that Python and PostgreSQL work at once."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Self

from hopper.core import progress


class Alongside:
    """One piece of work at a time, in the order given, so that ids are given in the same order as without it."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "alongside")
        self._started: list[Future[None]] = []
        self._is_over = False

    def start(self, work: Callable[[], None]) -> None:
        with progress.listening(self._stop_if_asked):
            self._started.append(self._worker.submit(copy_context().run, work))

    def _stop_if_asked(self, *_: object) -> None:
        """Ctrl-C reaches only the main thread. Work reports its progress between batches."""
        if self._is_over:
            raise KeyboardInterrupt

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        """After a failure or Ctrl-C, what is not promoted yet stays in staging, for the next run."""
        try:
            for work in () if failure else self._started:
                work.result()
        finally:
            self._is_over = True
            self._worker.shutdown(cancel_futures=True)
