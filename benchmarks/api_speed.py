"""The API's latency on many bills, against an empty route of the same server, at rest and under a promotion.

Usage: python benchmarks/api_speed.py [--bills 400000]
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from socket import socket
from statistics import quantiles

import httpx
import uvicorn

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.settings import load_settings
from hopper.db import views
from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, connect
from hopper.ops.sample.generator import write_sample
from hopper.web import server
from hopper.web.app import create_app

SEED_BILLS = 1000
VOCABULARY = 30_000
# Word n is drawn with a chance near 1/n, as in English; the 30 commonest stand for stop words, and are left out.
_WORD = f"'w' || floor(30 * power({VOCABULARY} / 30.0::float8, random()))::int"
_WORDS = f"(SELECT string_agg({_WORD}, ' ') FROM generate_series(1, {{}} + 0 * n))"
_FILL = f"""
    SELECT setseed(0.5);
    CREATE TEMP TABLE copies AS
    SELECT 1000000 + n AS id, n, seeds[1 + n % cardinality(seeds)] AS seed, (random() * 1400)::int AS age,
           ('{{{",".join(JURISDICTIONS)}}}'::text[])[1 + floor(53 * random() ^ 2)] AS state
    FROM generate_series(1, COPIES) n, (SELECT array_agg(id) AS seeds FROM entities_bills) s;
    INSERT INTO sessions (jurisdiction, name, start_year, end_year, special, ordinal)
    SELECT DISTINCT state, 'filler', 2001, 2002, false, 0 FROM copies;
    INSERT INTO entities_bills (id, session_id, jurisdiction, session, identifier, title, measure, source_summary,
        status, own_status, introduced_date, last_action_date, source, openstates_bill_id, part_sources)
    OVERRIDING SYSTEM VALUE
    SELECT c.id, s.id, state, s.name, 'HB ' || n, {_WORDS.format(8)}, measure,
           CASE WHEN n % 2 = 0 THEN {_WORDS.format(30)} END, status, own_status,
           introduced_date - age, last_action_date - age, 'openstates', n, part_sources
    FROM copies c JOIN entities_bills b ON b.id = seed JOIN sessions s ON (s.jurisdiction, s.name) = (state, 'filler');
    INSERT INTO bill_actions SELECT id, position, action_date - age, description, chamber, action_type, effective_type
    FROM copies JOIN bill_actions ON bill_id = seed ORDER BY 1, 2;
    INSERT INTO bill_sponsorships SELECT id, sponsor_key, legislator_id, name, role, is_person, withdrawn_date,
        position, party
    FROM copies JOIN bill_sponsorships ON bill_id = seed ORDER BY 1, 2;
    INSERT INTO bill_subjects SELECT id, position, subject FROM copies JOIN bill_subjects ON bill_id = seed
"""


def hopper(*arguments: object) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-m", "hopper", *map(str, arguments)], stdout=subprocess.DEVNULL)


def finish(process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        sys.exit(f"{process.args!r} failed")


def stage_sample(folder: Path, bills: int, seed: int) -> None:
    folder.mkdir()
    finish(hopper("import", *write_sample(folder, bills, seed)))


def fill(db: Connection, copies: int) -> None:
    # The copies' keys are sound, and checking them would take most of the time.
    db.execute("SET session_replication_role = replica")
    db.execute(_FILL.replace("COPIES", str(copies)))
    db.execute("ANALYZE")
    started = time.perf_counter()
    views.refresh(db, force=True)
    print(f"The first refresh, with the search index, took {time.perf_counter() - started:.0f} s.", flush=True)
    db.execute("VACUUM ANALYZE")


def serve(listener: socket) -> None:
    app = create_app(load_settings(), console=False)

    @app.get("/empty")
    def empty() -> None:
        pass

    app.router.routes.insert(0, app.router.routes.pop())
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def measure(client: httpx.Client, copies: int, name: str, go_on: Callable[[int], bool]) -> None:
    """The kinds take turns, so that each meets the same load."""
    random, seconds = Random(name), defaultdict[str, list[float]](list)
    started, cursor = time.perf_counter(), ""

    def word() -> str:
        return f"w{int(30 * (VOCABULARY / 30) ** random.random())}"

    while go_on(len(seconds["empty"])):
        state = random.choice(list(JURISDICTIONS))
        paths = {
            "empty": "/empty",
            "list": random.choice([f"/api/bills?state={state}", f"/api/bills?state={state}&status=ENACTED"]),
            "list, paging on": f"/api/bills?cursor={cursor}",
            "detail": f"/api/bills/{1_000_000 + random.randint(1, copies)}",
            "search": "/api/search?q=" + random.choice([word(), f"{word()}+{word()}", f"{word()}&state={state}"]),
        }
        for kind, path in paths.items():
            before = time.perf_counter()
            reply = client.get(path).raise_for_status()
            seconds[kind].append(time.perf_counter() - before)
            if "cursor" in path:
                cursor = reply.json()["next_cursor"] or ""
    p95 = {kind: quantiles(times, n=20)[-1] for kind, times in seconds.items()}
    took, load = time.perf_counter() - started, os.getloadavg()[0]
    print(f"\n{name}: {len(seconds['empty']):,} of each in {took:.0f} s, none failed; load {load:.1f}")
    for kind, times in seconds.items():
        ratio = p95[kind] / p95["empty"]
        print(f"  {kind:16} p95 {p95[kind] * 1000:6.1f} ms {ratio:6.1f}x   slowest {max(times) * 1000:5.0f} ms")
    sys.stdout.flush()


def run(home: Path, bills: int) -> None:
    stage_sample(home / "first", SEED_BILLS, seed=1)
    finish(hopper("promote"))
    copies = bills - SEED_BILLS
    with connect(load_settings()) as db:
        fill(db, copies)
    stage_sample(home / "second", 3 * SEED_BILLS, seed=2)
    with server.listen("127.0.0.1", 0) as listener:
        serving = multiprocessing.Process(target=serve, args=[listener])
        serving.start()
        try:
            with httpx.Client(base_url=server.address(listener), timeout=60, trust_env=False) as client:
                client.get("/api/bills")
                measure(client, copies, "At rest", lambda rounds: rounds < 300)
                for command in (("promote", "--force", "--skip-refresh"), ("refresh",)):
                    work = hopper(*command)
                    measure(client, copies, f"During {command[0]}", lambda n, work=work: n < 2 or work.poll() is None)
                    finish(work)
        finally:
            serving.terminate()
            serving.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bills", type=int, default=400_000)
    bills = parser.parse_args().bills
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOPPER_HOME=folder, DATABASE_URL="")
        try:
            run(Path(folder), bills)
        finally:
            Cluster(Path(folder)).stop()


if __name__ == "__main__":
    main()
