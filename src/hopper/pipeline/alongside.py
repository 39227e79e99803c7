"""Promotes what is in while the rest is read."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Self

from hopper.core import progress
from hopper.pipeline.second_process import SecondProcess
from hopper.sourcekit.steps import Stage

#: The states to promote at each stage. An empty tuple stands for all that the run covers.
Wanted = dict[Stage, tuple[str, ...]]


class Alongside:
    """A thread runs the sequence, with its subflows. In a large run, it only waits while a second process promotes,
    and leaves the refreshes to another thread, since they are mostly PostgreSQL's work.

    What arrives while it is busy is taken together, so the further it falls behind, the less each state costs.
    """

    def __init__(self, promote: Callable[[Wanted], None], refresh: Callable[[], None]) -> None:
        self._promote, self._refresh = promote, refresh
        self._thread, self._refresher = ThreadPoolExecutor(1, "alongside"), ThreadPoolExecutor(1, "refresher")
        self._process = SecondProcess()
        self._waiting: deque[Wanted] = deque()
        self._started: list[Future[None]] = []
        self._is_large = self._is_over = False

    def add(self, wanted: Wanted, is_large: bool) -> None:
        self._is_large |= is_large
        self._waiting.append(wanted)
        with progress.listening(self._stop_if_asked):
            self._started.append(self._thread.submit(copy_context().run, self._take_waiting))

    def _take_waiting(self) -> None:
        together: Wanted = {}
        while self._waiting:
            for stage, states in self._waiting.popleft().items():
                earlier = together.get(stage, states)
                together[stage] = earlier and states and tuple(sorted({*earlier, *states}))
        if together and self._is_large:
            with self._process.in_use():
                self._promote(together)
            self._started.append(self._refresher.submit(copy_context().run, self._refresh))
        elif together:
            self._promote(together)
            self._refresh()

    def _stop_if_asked(self, *_: object) -> None:
        """Ctrl-C reaches only the main thread. Work reports its progress between batches."""
        if self._is_over:
            raise KeyboardInterrupt

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        """After a failure or Ctrl-C, what is not promoted yet stays in staging, for the next run."""
        try:
            # The list grows meanwhile, by each promotion's refresh.
            for work in () if failure else self._started:
                work.result()
        finally:
            self._is_over = True
            self._process.end()
            self._thread.shutdown(cancel_futures=True)
            self._refresher.shutdown(cancel_futures=True)
