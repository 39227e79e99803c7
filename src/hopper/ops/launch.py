"""Runs a module that imports Prefect, as `python -m` would, but with less work for the garbage collector."""

import runpy
import sys

from hopper.core import collector

#: Tells a Prefect server to end when its standard input closes, as it does even if its command is killed.
TEMPORARY = "HOPPER_TEMPORARY_SERVER"


def command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "hopper.ops.launch", module, *arguments]


if __name__ == "__main__":
    collector.relax()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
