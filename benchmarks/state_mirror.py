"""A first `hopper run` with no key against the states' mirror, then a poll, and then a day on which nothing changed.

Usage: python benchmarks/state_mirror.py [--cores] CORPUS [STATE]...

It commits each snapshot in CORPUS/nation to a git repository on loopback, and loads them into a private database
of its own. The CPU is that of Hopper, git and PostgreSQL, without the stand-in servers.

`--cores` makes the first run twice instead, with Hopper and PostgreSQL held to one core and then to two, and compares
the wall times and the content. It needs Linux's `taskset`, and a machine with nothing else to do.
"""

import compileall
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from hopper.core.settings import is_own
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url, value
from tests.builders import tarred, write
from tests.conftest import ROOT, Refuser
from tests.fakes.git_mirror import FakeMirror, packed
from tests.fakes.server import Answer, FakeServer
from tests.snapshot import snapshot

_ID = re.compile(rb"[0-9a-f]{8}-[0-9a-f]{4}-1[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
_HELD = """
    SELECT jurisdiction, count(*), sum((SELECT count(*) FROM bill_actions WHERE bill_id = b.id))::integer
    FROM mv_bills_list b GROUP BY 1
"""
_KEPT = "SELECT sum(pg_total_relation_size(name::regclass)) FROM unnest(ARRAY['raw_ingest', 'known_files']) name"
# Each is written under the promote lock, which a transaction takes before it is given its number.
_EVENTS_OUT_OF_ORDER = """
    SELECT count(*) FILTER (WHERE is_earlier), count(*)
    FROM (SELECT xmin::text::bigint < lag(xmin::text::bigint) OVER (ORDER BY id) AS is_earlier FROM bill_events) e
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    line: str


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


def hopper(home: Path, *arguments: str, cores: Sequence[int] = ()) -> Cost:
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))

    def of_server() -> float:
        time.sleep(0.5)
        return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))

    before, started, peaks = of_server(), time.monotonic(), {}
    command = [sys.executable, "-m", "hopper", *arguments]
    if cores:
        command[:0] = ["taskset", "--cpu-list", ",".join(map(str, cores))]
        for process in (server, *server.children()):
            process.cpu_affinity(cores)
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=home)
    while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            for process in (*psutil.Process(run.pid).children(recursive=True), *server.children()):
                peaks[process.name()] = max(peaks.get(process.name(), 0), process.memory_info().rss >> 20)
        time.sleep(0.25)
    wall, usage, database = time.monotonic() - started, ended[2], of_server() - before
    own = usage.ru_utime + usage.ru_stime
    line = (
        f"exit {os.waitstatus_to_exitcode(ended[1])}, {wall:.0f} s wall, {own:.1f} s of Hopper's and git's CPU, "
        f"{database:.1f} s of PostgreSQL's; peak {usage.ru_maxrss >> 10} MB; sampled peaks of the others {peaks}"
    )
    return Cost(own + database, wall, line)


def commit(corpus: Path, known: list[dict[str, str]], mirror: FakeMirror, day: int) -> None:
    """In a process of its own: a child's peak memory starts from its parent's."""
    states = [row["file"] for row in known]
    subprocess.run([sys.executable, __file__, "--commit", corpus, mirror.folder, str(day), *states], check=True)


@contextmanager
def database(home: Path) -> Iterator[str]:
    os.environ["HOPPER_HOME"] = str(home)
    try:
        yield Cluster(home).start()
    finally:
        Cluster(home).stop()


def compare_cores(folder: Path) -> None:
    homes, walls, contents = [folder / "one core", folder / "two cores"], [], []
    for count, home in enumerate(homes, 1):
        with database(home):
            cost = hopper(home, "run", "openstates", cores=sorted(os.sched_getaffinity(0))[:count])
        walls.append(cost.wall)
        print(f"On {home.name}: {cost.line}.", flush=True)
    print(f"Two cores take {walls[1] / walls[0]:.2f} of the wall time of one.", flush=True)
    for home in homes:
        with database(home) as url, open_url(url) as db:
            print(
                "On {}, {:,} of {:,} events are out of order.".format(
                    home.name, *db.execute(_EVENTS_OUT_OF_ORDER).fetchone()
                )
            )
            contents.append({table: hash(tuple(rows)) for table, rows in snapshot(db).items()})
    print(f"Tables that differ: {[table for table in contents[0] if contents[0][table] != contents[1][table]]}")


def measure(corpus: Path, known: list[dict[str, str]], mirror: FakeMirror, home: Path, url: str) -> None:
    def show(name: str, *arguments: str) -> float:
        seconds, _, line = hopper(home, *arguments)
        files = sum(path.stat().st_size for path in home.rglob("*") if path.is_file() and "postgres" not in path.parts)
        with open_url(url) as db:
            kept = int(value(db, _KEPT)) >> 10
        print(f"{name}: {line}. Kept: {kept:,} kB in the database, {files >> 10:,} kB in files.", flush=True)
        return seconds

    show("First run", "run", "openstates")
    with open_url(url) as db:
        held = {code: tuple(counts) for code, *counts in db.execute(_HELD)}
    wrong = [row["file"] for row in known if held.get(row["file"]) != (int(row["bills"]), int(row["actions"]))]
    print(f"{sum(bills for bills, _ in held.values()):,} bills. States that differ from the known answers: {wrong}")
    downloads = len(mirror.downloads)
    show("No new commit", "ingest", "openstates", "mirror")
    print(f"It made {len(mirror.downloads) - downloads} downloads.")
    for day in (1, 2):
        commit(corpus, known, mirror, day)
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


def main(arguments: list[str]) -> None:
    corpus, *states = (word for word in arguments if word != "--cores")
    with ((corpus := Path(corpus).resolve()) / "nation/snapshots.csv").open() as listed:
        known = [
            row for row in csv.DictReader(listed) if row["file"] in states or (not states and len(row["file"]) == 2)
        ]
    # As an installed release is.
    for package in ("src", "flows", "tasks", "blocks"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with (
        tempfile.TemporaryDirectory() as temporary,
        FakeMirror(folder := Path(temporary)) as mirror,
        People(corpus) as people,
        Refuser() as refuser,
    ):
        folder.chmod(0o755)
        entry = f"openstates: {{services: {{people: {{base_url: '{people.url}'}}}}}}"
        for name in [name for name in os.environ if is_own(name) or name.startswith("PREFECT_")]:
            del os.environ[name]
        os.environ |= {"HOPPER_SOURCES": str(write(folder / "sources.yaml", entry.encode())), "DO_NOT_TRACK": "1"}
        os.environ |= {"OPENSTATES_MIRROR": mirror.location, "HOPPER_STATES": ",".join(states)}
        os.environ |= {"http_proxy": refuser.url, "https_proxy": refuser.url, "no_proxy": "127.0.0.1,localhost"}
        os.environ["OLLAMA_HOST"] = refuser.url
        commit(corpus, known, mirror, 0)
        if "--cores" in arguments:
            compare_cores(folder)
        else:
            with database(folder / "home") as url:
                measure(corpus, known, mirror, folder / "home", url)


if __name__ == "__main__":
    commit_all(*sys.argv[2:]) if sys.argv[1] == "--commit" else main(sys.argv[1:])
