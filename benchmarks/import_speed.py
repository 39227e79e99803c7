"""CPU and memory of import plus promote, against merely streaming the bundle and parsing each file.

Usage: python benchmarks/import_speed.py BUNDLE.tar.gz ROSTER...
"""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import psutil
from lxml import etree

from hopper.db.cluster import Cluster


def parse_only(bundle: Path) -> float:
    started = time.process_time()
    with tarfile.open(bundle, "r|gz") as opened:
        for member in opened:
            if stream := opened.extractfile(member):
                etree.fromstring(stream.read())
    return time.process_time() - started


def server_cpu(home: Path) -> float:
    """The postmaster's own time, that of its finished backends, and that of those still running."""
    time.sleep(1)
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))
    return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))


def hopper(home: Path, *arguments: object) -> tuple[float, float, float, float]:
    """Seconds of Python CPU, of PostgreSQL CPU and on the clock, and the peak megabytes of Python."""
    before, started = server_cpu(home), time.perf_counter()
    environment = os.environ | {"HOPPER_HOME": str(home), "DATABASE_URL": ""}
    command = [sys.executable, "-m", "hopper", *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, cwd=home, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - started
    if status:
        sys.exit(f"hopper {arguments[0]} failed")
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return usage.ru_utime + usage.ru_stime, server_cpu(home) - before, elapsed, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("rosters", type=Path, nargs="+")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        cluster = Cluster(home)
        cluster.start()
        try:
            hopper(home, "import", *(path.resolve() for path in given.rosters))
            hopper(home, "promote", "members")
            baseline = parse_only(given.bundle)
            steps = {
                "import": hopper(home, "import", given.bundle.resolve()),
                "promote": hopper(home, "promote", "--skip-refresh"),
                "import again": hopper(home, "import", given.bundle.resolve()),
                "status": hopper(home, "status"),
            }
        finally:
            cluster.stop()
    print(f"{'':14}{'Python s':>10}{'PostgreSQL s':>14}{'clock s':>10}{'peak MB':>10}")
    print(f"{'parse only':14}{baseline:10.1f}")
    for name, (python, postgres, clock, megabytes) in steps.items():
        print(f"{name:14}{python:10.1f}{postgres:14.1f}{clock:10.1f}{megabytes:10.0f}")
    total = sum(sum(steps[name][:2]) for name in ("import", "promote"))
    print(f"\nImport plus promote took {total / baseline:.1f} times the CPU of parsing alone.")


if __name__ == "__main__":
    main()
