"""The API's latency on many bills, against an empty route of the same server, at rest and under a promotion.

Usage: python benchmarks/api_speed.py [--bills 400000]
       python benchmarks/api_speed.py --votes     # the routes for votes, on the database that the settings name
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from socket import socket
from statistics import quantiles
from urllib.parse import urlencode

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

ROUNDS = 300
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
_SOME_VOTES = """
    SELECT r.id, bill_id, r.jurisdiction, session, vote_date, people_slug
    FROM votes TABLESAMPLE BERNOULLI (1) REPEATABLE (1)
    JOIN roll_calls r ON r.id = roll_call_id JOIN entities_legislators l ON l.id = legislator_id
    WHERE bill_id NOTNULL AND vote_date NOTNULL AND NOT l.hidden
"""
#: Gives a round's paths by their kind, from the cursor that the last round reached.
Paths = Callable[[Random, str], dict[str, str]]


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


@contextmanager
def served() -> Iterator[httpx.Client]:
    with server.listen("127.0.0.1", 0) as listener:
        serving = multiprocessing.Process(target=serve, args=[listener])
        serving.start()
        try:
            with httpx.Client(base_url=server.address(listener), timeout=60, trust_env=False) as client:
                client.get("/api/bills")
                yield client
        finally:
            serving.terminate()
            serving.join()


def bill_paths(copies: int) -> Paths:
    def paths(random: Random, cursor: str) -> dict[str, str]:
        def word() -> str:
            return f"w{int(30 * (VOCABULARY / 30) ** random.random())}"

        state = random.choice(list(JURISDICTIONS))
        return {
            "list": random.choice([f"/api/bills?state={state}", f"/api/bills?state={state}&status=ENACTED"]),
            "list, paging on": f"/api/bills?cursor={cursor}",
            "detail": f"/api/bills/{1_000_000 + random.randint(1, copies)}",
            "search": "/api/search?q=" + random.choice([word(), f"{word()}+{word()}", f"{word()}&state={state}"]),
        }

    return paths


def vote_paths(db: Connection) -> Paths:
    """Each round asks about one member's vote drawn at random, so the largest chambers are asked about the most."""
    drawn = db.execute(_SOME_VOTES).fetchall()
    print(f"{db.execute('SELECT count(*) FROM votes').fetchall()[0][0]:,} votes are held.")

    def paths(random: Random, cursor: str) -> dict[str, str]:
        vote_id, bill_id, state, session, day, slug = random.choice(drawn)
        of_session = urlencode({"state": state, "session": session})
        narrowed = random.choice([f"since={day}&until={day}", "party_line=true", "max_margin=5", "sort=closest"])
        return {
            "list": f"/api/votes?state={state}",
            "list, paging on": f"/api/votes?cursor={cursor}",
            "list, filtered": f"/api/votes?{random.choice([of_session, ''])}&{narrowed}",
            "of a bill": f"/api/votes?bill={bill_id}",
            "roll call": f"/api/votes/{vote_id}",
            "of a member": f"/api/legislators/{slug}/votes",
            "against party": f"/api/legislators/{slug}/votes?against_party=true",
            "attendance": f"/api/attendance?{of_session}",
            "roll call's page": f"/votes/{vote_id}/",
            "member's page": f"/legislators/{slug}/votes/",
        }

    return paths


def measure(client: httpx.Client, paths: Paths, name: str, go_on: Callable[[int], bool]) -> None:
    """The kinds take turns, so that each meets the same load."""
    random, seconds = Random(name), defaultdict[str, list[float]](list)
    started, cursor = time.perf_counter(), ""
    while go_on(len(seconds["empty"])):
        for kind, path in ({"empty": "/empty"} | paths(random, cursor)).items():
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
    with served() as client:
        measure(client, paths := bill_paths(copies), "At rest", lambda rounds: rounds < ROUNDS)
        for command in (("promote", "--force", "--skip-refresh"), ("refresh",)):
            work = hopper(*command)
            measure(client, paths, f"During {command[0]}", lambda n, work=work: n < 2 or work.poll() is None)
            finish(work)


def run_on_votes() -> None:
    with connect(load_settings()) as db:
        paths = vote_paths(db)
    with served() as client:
        measure(client, paths, "At rest", lambda rounds: rounds < ROUNDS // 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bills", type=int, default=400_000)
    parser.add_argument("--votes", action="store_true")
    asked = parser.parse_args()
    if asked.votes:
        run_on_votes()
        return
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HOPPER_HOME=folder, DATABASE_URL="")
        try:
            run(Path(folder), asked.bills)
        finally:
            Cluster(Path(folder)).stop()


if __name__ == "__main__":
    main()
