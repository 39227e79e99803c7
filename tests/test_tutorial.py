"""The tutorial's commands, as the page has them, in one shell."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from hopper.db.cluster import Cluster
from tests.conftest import ROOT

#: The set-up has been done, or no test would be running.
SKIP_SETUP = 'make() { command make --old-file=setup "$@"; }'


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="The page gives the folder that Linux uses.")
def test_the_commands_print_what_the_page_shows(tmp_path):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    steps = []
    for kind, text in blocks:
        if kind == "sh":
            steps.append((text, []))
        else:
            steps[-1][1].extend(filter(None, text.splitlines()))
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    newcomer = {name: text for name, text in os.environ.items() if name not in ("HOPPER_HOME", "XDG_DATA_HOME")}
    script = "\n".join([SKIP_SETUP, *(f"{commands}printf '\\0'" for commands, _ in steps)])
    try:
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=tmp_path,
            env=newcomer | {"HOME": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    finally:
        Cluster(tmp_path / ".local/share/hopper/demo").stop()
    assert done.returncode == 0, done.stdout
    for (_, shown), printed in zip(steps, done.stdout.split("\0")[:-1], strict=True):
        assert [line for line in shown if line not in printed.splitlines()] == [], printed
    assert len((tmp_path / "votes.csv").read_text().splitlines()) == 1 + 99
