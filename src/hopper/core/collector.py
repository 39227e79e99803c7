"""Less work for the garbage collector, in a process that is Hopper's own."""

import atexit
import gc
from functools import cache


@cache
def relax() -> None:
    """Records come and go by the million with no cycles among them, and what is imported lives until the exit.

    Searching all that for cycles, again and again and once more at the exit, is up to a third of a short run.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
