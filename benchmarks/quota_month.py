"""Simulates March 2026 for every jurisdiction, and counts the queries that LegiScan and Open States receive.

Run it from the repository's root: python -m benchmarks.quota_month
"""

import tempfile
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest

from hopper.db.cluster import Cluster
from tests.driver import Hopper
from tests.fakes.legiscan import FakeLegiScan
from tests.fakes.openstates_server import FakeOpenStates
from tests.fakes.server import FakeServer
from tests.quota_month import Simulation


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        FakeServer() as nobody,
        FakeLegiScan() as legiscan,
        FakeOpenStates() as openstates,
        pytest.MonkeyPatch.context() as patch,
    ):
        cluster = Cluster(Path(folder))
        try:
            hopper = Hopper(cluster.start(), Path(folder, "home"), nobody.url)
            hopper.db.execute("ALTER SYSTEM SET fsync = off")
            hopper.db.execute("SELECT pg_reload_conf()")
            hopper("url")
            simulation = Simulation(hopper, patch, legiscan, openstates, datetime(2026, 3, 1, tzinfo=UTC))
            simulation.run(days=31)
        finally:
            cluster.stop()
    print("LegiScan:", dict(legiscan.queries), dict(Counter(legiscan.ops())))
    print("Most downloads of one dataset_hash:", max(legiscan.downloads.values()))
    print("Open States, most in a day:", max(simulation.openstates_by_day.values()))
    print("Runs:", dict(simulation.statuses))


if __name__ == "__main__":
    main()
