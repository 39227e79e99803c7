"""Runs a module that imports Prefect, as `python -m` would, but with less work for the garbage collector."""

import atexit
import gc
import runpy
import sys

#: Tells a Prefect server to end when its standard input closes, as it does even if its command is killed.
TEMPORARY = "HOPPER_TEMPORARY_SERVER"


def command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "hopper.ops.launch", module, *arguments]


if __name__ == "__main__":
    # Importing Prefect makes a million objects that live as long as the process. Searching them for cycles, again and
    # again as they come and once more at the exit, is a third of the cost of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
