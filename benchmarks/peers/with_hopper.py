"""Hopper's commands. Usage: COMMAND... [--then COMMAND...]..."""

import importlib
import sys
from itertools import groupby

from clock import timed

from hopper.cli import main
from hopper.core.settings import load_settings
from hopper.ops import prefect_setup

commands = [list(words) for is_gap, words in groupby(sys.argv[1:], "--then".__eq__) if not is_gap]
for module in ("hopper.pipeline.steps", "hopper.pipeline.polling.plan"):
    importlib.import_module(module)
if commands[0][0] == "run":
    prefect_setup.configure(load_settings())
    importlib.import_module("hopper.flows.pipeline")
with timed():
    for command in commands:
        try:
            main(command)
        except SystemExit as stop:
            if stop.code:
                raise
