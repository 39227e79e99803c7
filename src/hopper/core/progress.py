"""How long work reports its progress. Whoever runs it decides where that goes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: Called with a label, how much is done, and the total if it is known.
Listener = Callable[[str, int, int | None], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("progress", default=())


def report(label: str, done: int, total: int | None = None) -> None:
    for listener in _listeners.get():
        listener(label, done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


def every(seconds: float, listener: Listener) -> Listener:
    """Passes on at most one report in that time, so that quick work shows none."""
    last = time.monotonic()

    def throttled(label: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last >= seconds:
            last = time.monotonic()
            listener(label, done, total)

    return throttled
