"""The CPU of each feature as a command, a route and a page, and of small changes, on a small and a large database.

Usage: python benchmarks/features.py SMALL_HOME LARGE_HOME [--build]

Each home is a HOPPER_HOME with a private database that holds Kentucky from Open States' scraper; the large one holds
much else too. The benchmark changes copies of them. CPU is Python's, with its start, plus PostgreSQL's.
`benchmarks/stack.py` times the flows.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil
import yaml
from fastapi.testclient import TestClient

from hopper.core import clock
from hopper.core.settings import load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, column, connect, value
from hopper.web.app import create_app

CHANGED = 100
REPEATS = 10
YEAR = "since=2026-01-01&until=2026-12-31"
COMMANDS = (
    "status", "check", "coverage", "search housing", "search 'ky HB 4'", "bill ky/HB4", "trace ky/HB4", "review",
    "moved --state ky --since 2026-01-01 --until 2026-12-31 --csv", "hearings --state ky", "digest",
    "export bills --state ky", "export votes_wide --state ky", "promote", "refresh",
)  # fmt: skip
ADDRESSES = (
    "/api/bills?state=ky", "/api/bills/{bill}", "/api/search?q=housing", "/api/search?q=ky+HB+4",
    f"/api/moved?state=ky&{YEAR}", "/api/legislators?state=ky", "/api/legislators/{slug}",
    "/api/legislators/{slug}/votes", "/api/votes?state=ky", "/api/votes/{vote}", "/api/committees?state=ky",
    "/api/meetings?state=ky", "/api/coverage", "/api/changes",
    "/", "/states/", "/states/ky/", "/bills/{bill}/", "/legislators/{slug}/", "/votes/{vote}/", "/hearings/",
    "/coverage/", "/search/?q=housing", f"/moved/?state=ky&{YEAR}", "/sitedetails/", "/console/",
)  # fmt: skip
_NAMED = """
    SELECT r.bill_id, r.id, people_slug FROM roll_calls r JOIN votes ON roll_call_id = r.id
    JOIN entities_legislators l ON l.id = legislator_id WHERE r.jurisdiction = 'ky' AND r.bill_id NOTNULL LIMIT 1
"""
_BILLS = """
    SELECT detail_json FROM openstates_bill_staging
    WHERE jurisdiction IN (%s, 'ky') AND format = 'scraper' AND detail_json -> 'actions' <> '[]'
    ORDER BY jurisdiction = 'ky', record_key LIMIT %s
"""
_MEMBER = """
    SELECT raw_json FROM openstates_member_staging
    WHERE jurisdiction = 'ky' AND format = 'people-yaml' AND raw_json ? 'email' ORDER BY record_key LIMIT 1
"""


def cpu_of(home: Path, work: Callable[[], object]) -> float:
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))

    def spent() -> float:
        time.sleep(0.2)
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        database = sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))
        return time.process_time() + children.ru_utime + children.ru_stime + database

    before = spent()
    work()
    return spent() - before


def hopper(line: str) -> None:
    done = subprocess.run(f"{sys.executable} -m hopper {line}", shell=True, capture_output=True, text=True)
    if done.returncode == 2 or "Traceback" in done.stderr:
        sys.exit(f"`hopper {line}` failed: {done.stderr}")


def changed_bills(db: Connection, folder: Path, state: str = "ky", hour: int = 12) -> Path:
    """Kentucky's stand in for those of a state that is not held."""
    folder.mkdir()
    for number, bill in enumerate(column(db, _BILLS, [state, CHANGED])):
        bill["actions"].append(bill["actions"][-1] | {"description": "posted for the benchmark", "classification": []})
        (folder / f"bill_{number}.json").write_text(json.dumps(bill | {"scraped_at": f"2026-12-31T{hour}:00:00Z"}))
    return folder


def changed_member(db: Connection, folder: Path) -> Path:
    (path := folder / "member.yml").write_text(yaml.safe_dump(value(db, _MEMBER) | {"email": "new@example.org"}))
    return path


def measures(home: Path, build: bool) -> Iterator[tuple[str, float]]:
    def command(line: str) -> float:
        return cpu_of(home, partial(hopper, line))

    with connect(settings := load_settings()) as db:
        db.execute("ALTER SYSTEM SET autovacuum = off")
        db.execute("SELECT pg_reload_conf()")
        hopper("promote")
        db.execute("ANALYZE")
        for line in COMMANDS:
            yield f"hopper {line}", command(line)
        [(bill, vote, slug)] = db.execute(_NAMED)
        with TestClient(create_app(settings, console=True), base_url="http://localhost") as client:
            for address in ADDRESSES:
                get = partial(client.get, address.format(bill=bill, vote=vote, slug=slug))
                get().raise_for_status()
                yield address, cpu_of(home, lambda get=get: [get() for _ in range(REPEATS)]) / REPEATS
        if build:
            yield "build, first", command("build")
            yield "build, nothing changed", command("build")
        hopper(f"import {changed_bills(db, home / 'changed')}")
        yield f"promote {CHANGED} changed bills", command("promote --skip-refresh")
        yield "refresh after them", command("refresh")
        if build:
            yield "build after them", command("build")
            # Kentucky's bills name no sponsors, whose pages would change too.
            hopper(f"import {changed_bills(db, home / 'sponsored', 'nc', hour=13)}")
            hopper("promote")
            yield f"build after {CHANGED} changed bills of North Carolina, if held", command("build")
            with patch.dict(os.environ, HOPPER_TODAY=str(clock.today() + timedelta(days=1))):
                yield "build on the next day, nothing changed", command("build")
        hopper(f"import {changed_member(db, home)}")
        yield "promote a member's new e-mail", command("promote members")


def on_a_copy(home: Path, build: bool) -> dict[str, float]:
    Cluster(home).stop()
    with tempfile.TemporaryDirectory(dir=home.parent) as folder:
        Path(folder).chmod(0o755)
        subprocess.run(["cp", "-a", home, copy := Path(folder, "home")], check=True)
        shutil.rmtree(copy / "site", ignore_errors=True)
        os.environ.update(HOPPER_HOME=str(copy), DATABASE_URL="")
        try:
            return dict(measures(copy, build))
        finally:
            Cluster(copy).stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", nargs=2, type=Path)
    parser.add_argument("--build", action="store_true", help="add the static site, which takes minutes")
    given = parser.parse_args()
    small, large = (on_a_copy(home.resolve(), given.build) for home in given.homes)
    print(f"{'CPU seconds':70}{'small':>9}{'large':>9}{'ratio':>7}")
    for name, seconds in small.items():
        print(f"{name:70}{seconds:9.3f}{large[name]:9.3f}{large[name] / seconds:7.1f}")


if __name__ == "__main__":
    main()
