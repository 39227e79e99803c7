"""Promotes the states that are in while the next ones are read."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import copy_context
from typing import Self

from hopper.core import progress
from hopper.pipeline import second_process

#: Makes these states usable.
Work = Callable[[tuple[str, ...]], None]


class Alongside:
    """A thread runs the sequence, with its subflows. In a large run, it only waits while a second process promotes.

    States that arrive while it is busy are taken together, so the further it falls behind, the less each one costs.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "alongside")
        self._process = second_process.SecondProcess()
        self._waiting: deque[tuple[str, Work]] = deque()
        self._started: list[Future[None]] = []
        self._is_large = self._is_over = False

    def add(self, state: str, work: Work, is_large: bool) -> None:
        """This work stands for that of the earlier states too, where they still wait."""
        self._is_large |= is_large and second_process.can_help()
        self._waiting.append((state, work))
        with progress.listening(self._stop_if_asked):
            self._started.append(self._thread.submit(copy_context().run, self._take_waiting))

    def _take_waiting(self) -> None:
        if taken := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            states, works = zip(*taken, strict=True)
            with self._process.in_use() if self._is_large else nullcontext():
                works[-1](tuple(sorted(set(states))))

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
            self._process.end()
            self._thread.shutdown(cancel_futures=True)
