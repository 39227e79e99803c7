"""A first `hopper run` with no key against the states' mirror, then a poll, and then a day on which nothing changed.

Usage: python benchmarks/state_mirror.py CORPUS [STATE]...

It commits each snapshot in CORPUS/nation to a git repository on loopback, and loads them into a private database
of its own. The CPU is that of Hopper, git and PostgreSQL, without the stand-in servers.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from hopper.core.settings import is_own
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url, value
from tests.builders import tarred, write
from tests.fakes.git_mirror import FakeMirror, packed
from tests.fakes.server import Answer, FakeServer

_ID = re.compile(rb"[0-9a-f]{8}-[0-9a-f]{4}-1[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
_HELD = """
    SELECT jurisdiction, count(*), sum((SELECT count(*) FROM bill_actions WHERE bill_id = b.id))::integer
    FROM mv_bills_list b GROUP BY 1
"""
_KEPT = "SELECT sum(pg_total_relation_size(name::regclass)) FROM unnest(ARRAY['raw_ingest', 'known_files']) name"


class People(FakeServer):
    def __init__(self, corpus: Path) -> None:
        super().__init__()
        bundles = ("openstates/people-current", "openstates/people-retired", "nation/people-retired")
        self._bundle = tarred({k: v for name in bundles for k, v in packed(corpus / f"{name}.tar.gz").items()})

    def answer(self, asked):
        if not asked.path.startswith("/tar.gz/"):
            return Answer("There is no stand-in for that.", 403)
        return Answer("", 304) if asked.headers["If-None-Match"] else Answer(self._bundle, 200, {"ETag": '"1"'})


def scraped_again(files: dict[str, bytes], day: int) -> dict[str, bytes]:
    """Every name, id and stamp is new, and nothing else."""

    def new_id(old: re.Match[bytes]) -> bytes:
        return str(uuid.uuid5(uuid.UUID(int=day), old[0].decode())).encode()

    def restamped(body: bytes) -> bytes:
        body = re.sub(rb'(?<="scraped_at": ")(\d{4}-\d\d-\d\d)T[^"]+', rb"\1T23:59:%02d+00:00" % day, body)
        return re.sub(rb'(?:(?<="_id": ")|(?<="bill": "))' + _ID.pattern, new_id, body)

    return {_ID.sub(new_id, name.encode()).decode(): restamped(body) for name, body in files.items()}


def reading_and_parsing(files: dict[str, bytes], folder: Path) -> float:
    with tempfile.TemporaryDirectory(dir=folder) as copy:
        paths = [write(Path(copy, name), body) for name, body in files.items()]
        started = time.process_time()
        for path in paths:
            json.loads(path.read_bytes())
        return time.process_time() - started


def hopper(home: Path, *arguments: str) -> tuple[float, str]:
    """The CPU seconds, and a line with all that was measured."""
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))

    def of_server() -> float:
        time.sleep(0.5)
        return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))

    before, started, peaks = of_server(), time.monotonic(), {}
    run = subprocess.Popen([sys.executable, "-m", "hopper", *arguments], stdout=subprocess.DEVNULL, cwd=home)
    while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            for process in (*psutil.Process(run.pid).children(recursive=True), *server.children()):
                peaks[process.name()] = max(peaks.get(process.name(), 0), process.memory_info().rss >> 20)
        time.sleep(0.25)
    wall, usage, database = time.monotonic() - started, ended[2], of_server() - before
    own = usage.ru_utime + usage.ru_stime
    return own + database, (
        f"exit {os.waitstatus_to_exitcode(ended[1])}, {wall:.0f} s wall, {own:.1f} s of Hopper's and git's CPU, "
        f"{database:.1f} s of PostgreSQL's; peak {usage.ru_maxrss >> 10} MB; sampled peaks of the others {peaks}"
    )


def measure(corpus: Path, known: list[dict[str, str]], mirror: FakeMirror, home: Path, url: str) -> None:
    def commit(day: int) -> None:
        # In a process of its own: a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, __file__, "--commit", corpus, mirror.folder, str(day), *states], check=True)

    def show(name: str, *arguments: str) -> float:
        seconds, line = hopper(home, *arguments)
        files = sum(path.stat().st_size for path in home.rglob("*") if path.is_file() and "postgres" not in path.parts)
        with open_url(url) as db:
            kept = int(value(db, _KEPT)) >> 10
        print(f"{name}: {line}. Kept: {kept:,} kB in the database, {files >> 10:,} kB in files.", flush=True)
        return seconds

    states = [row["file"] for row in known]
    commit(0)
    show("First run", "run", "openstates")
    with open_url(url) as db:
        held = {code: tuple(counts) for code, *counts in db.execute(_HELD)}
    wrong = [row["file"] for row in known if held.get(row["file"]) != (int(row["bills"]), int(row["actions"]))]
    print(f"{sum(bills for bills, _ in held.values()):,} bills. States that differ from the known answers: {wrong}")
    downloads = len(mirror.downloads)
    show("No new commit", "ingest", "openstates", "mirror")
    print(f"It made {len(mirror.downloads) - downloads} downloads.")
    for day in (1, 2):
        commit(day)
        seconds = show(f"Unchanged scrape {day}, ingest", "ingest", "openstates", "mirror")
        seconds += show(f"Unchanged scrape {day}, promote and refresh", "promote", "openstates")
        floor = float((mirror.folder / "floor").read_text())
        print(f"That is {seconds / floor:.2f} times the {floor:.1f} s of reading and parsing the files.")


def commit_all(corpus: str, folder: str, day: str, *states: str) -> None:
    mirror, floor = FakeMirror(Path(folder)), 0.0
    for state in states:
        files = packed(Path(corpus, f"nation/{state}.tar.xz"))
        if int(day):
            floor += reading_and_parsing(files := scraped_again(files, int(day)), mirror.folder)
        mirror.commit(state, files)
    (mirror.folder / "floor").write_text(str(floor))


def main(corpus: Path, states: list[str]) -> None:
    with (corpus / "nation/snapshots.csv").open() as listed:
        known = [
            row for row in csv.DictReader(listed) if row["file"] in states or (not states and len(row["file"]) == 2)
        ]
    with tempfile.TemporaryDirectory() as folder, FakeMirror(Path(folder)) as mirror, People(corpus) as people:
        Path(folder).chmod(0o755)
        home = Path(folder, "home")
        write(home / "sources.yaml", f"openstates: {{services: {{people: {{base_url: '{people.url}'}}}}}}".encode())
        for name in [name for name in os.environ if is_own(name) or name.startswith("PREFECT_")]:
            del os.environ[name]
        os.environ |= {"HOPPER_HOME": str(home), "HOPPER_SOURCES": str(home / "sources.yaml"), "DO_NOT_TRACK": "1"}
        os.environ |= {"OPENSTATES_MIRROR": mirror.location, "HOPPER_STATES": ",".join(states)}
        cluster = Cluster(home)
        try:
            measure(corpus, known, mirror, home, cluster.start())
        finally:
            cluster.stop()


if __name__ == "__main__":
    commit_all(*sys.argv[2:]) if sys.argv[1] == "--commit" else main(Path(sys.argv[1]).resolve(), sys.argv[2:])
