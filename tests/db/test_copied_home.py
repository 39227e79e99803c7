"""A copy of a home never reaches, or stops, the original's server."""

import subprocess

import psutil
import pytest

from hopper.core.errors import HopperError
from hopper.db.cluster import Cluster

pytestmark = pytest.mark.slow


def test_a_copy_made_while_running_is_refused_until_the_original_stops(tmp_path):
    original, copy = Cluster(tmp_path / "original"), Cluster(tmp_path / "copy")
    url = original.start()
    server = psutil.Process(int((tmp_path / "original/postgres/data/postmaster.pid").read_text().split()[0]))
    try:
        subprocess.run(["cp", "-a", tmp_path / "original", tmp_path / "copy"], check=True)
        assert copy.last_url() is None
        for act in (copy.start, copy.stop):
            with pytest.raises(HopperError, match="copied while its database was running"):
                act()
        assert original.last_url() == url
    finally:
        original.stop()
    server.wait(30)
    try:
        assert copy.start() == copy.last_url()
    finally:
        copy.stop()
