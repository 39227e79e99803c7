"""Loads real LegiScan datasets, alone and beside other sources in both orders, and counts what results.

Run it from the repository's root: python -m benchmarks.legiscan_merge CORPUS_FOLDER [PART...]
"""

import os
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from hopper.db.cluster import Cluster
from hopper.db.connection import open_url
from tests.driver import Hopper
from tests.fakes.server import FakeServer

Load = Callable[..., Hopper]
_TABLES = ("entities_bills", "bill_sponsorships", "bill_actions", "roll_calls", "votes")
_PEOPLE = """
    SELECT count(*), count(*) FILTER (WHERE external_ids ?| ARRAY['openstates', 'bioguide'])
    FROM entities_legislators l JOIN people ON slug = people_slug WHERE external_ids ? 'legiscan' AND NOT l.hidden
"""
_TWICE = """
    WITH shown AS (
        SELECT jurisdiction, state, lower(family_name) AS surname, left(display_name, 2) AS start, active,
               external_ids ? 'legiscan' AS ours, external_ids ?| ARRAY['openstates', 'bioguide'] AS theirs
        FROM entities_legislators l JOIN people ON slug = people_slug WHERE NOT l.hidden)
    SELECT count(*) FROM shown a JOIN shown b USING (jurisdiction, state, surname, start)
    WHERE a.ours AND NOT a.theirs AND NOT b.ours AND (jurisdiction <> 'us' OR b.active)
"""


def _report(name: str, hopper: Hopper) -> None:
    counts = ", ".join(f"{hopper.count(table):,} {table}" for table in _TABLES)
    unlinked = hopper.count("votes WHERE legislator_id IS NULL")
    unlinked += hopper.count("bill_sponsorships WHERE legislator_id IS NULL AND is_person")
    print(f"{name}: {counts}; {unlinked:,} unlinked", flush=True)


def _report_people(hopper: Hopper) -> None:
    ours, joined = hopper.one(_PEOPLE)
    print(f"  {joined:,} of LegiScan's {ours:,} legislators joined; {hopper.one(_TWICE)} apart from a namesake")


def datasets(corpus: Path, load: Load) -> None:
    for path in sorted([*corpus.glob("legiscan/json/*"), *corpus.glob("legiscan/csv/*")]):
        _report(path.name[:30], load([path]))


def overlaps(corpus: Path, load: Load) -> None:
    states = sorted(corpus.glob("openstates/people-[cr]*.tar.gz"))
    congress = [
        *corpus.glob("congress-legislators/legislators-current.json"),
        *corpus.glob("congress-legislators/legislators-historical.csv.gz"),
        *corpus.glob("govinfo/BILLSTATUS-119*"),
        *corpus.glob("congress/2026/bill_119*"),
    ]
    for name, dataset, others in (
        ("Kentucky and Open States", "KY_2025", [*states, corpus / "openstates/scrape/ky-2025RS.tar.gz", "--state=KY"]),
        ("Colorado's JSON and CSV", "CO_2025", list(corpus.glob("legiscan/csv/CO*"))),
        ("Congress and its own sources", "US_119", congress),
    ):
        ours = [corpus / f"legiscan/json/{dataset}.tar.gz"]
        one, other = load(ours, others), load(others, ours)
        _report(name, one)
        _report_people(one)
        print("  owners:", dict(one.rows("SELECT source, count(*) FROM entities_bills GROUP BY 1")))
        print("  the same in either order:", one.content() == other.content(), flush=True)


def people(corpus: Path, load: Load) -> None:
    theirs = [*corpus.glob("openstates/people-[cr]*.tar.gz"), *corpus.glob("congress-legislators/legislators-*.csv.gz")]
    hopper = load([*theirs, *corpus.glob("legiscan/*/*")], stage="members")
    print("Every person in the corpus:")
    _report_people(hopper)


def main(corpus: Path, parts: list[str]) -> None:
    os.environ["HOPPER_TODAY"] = "2026-08-05"
    numbers = count()
    with tempfile.TemporaryDirectory() as folder, FakeServer() as nobody:
        cluster = Cluster(Path(folder))

        def load(*groups: list[Path], stage: str = "") -> Hopper:
            name = f"merge_{next(numbers)}"
            with open_url(url) as admin:
                admin.execute(f"CREATE DATABASE {name}")
            hopper = Hopper(f"{url.rpartition('/')[0]}/{name}", Path(folder, name), nobody.url)
            for paths in groups:
                hopper("import", *paths)
                hopper("promote", *filter(None, [stage]), "--skip-refresh")
                hopper.db.execute("ANALYZE")
            return hopper

        try:
            url = cluster.start()
            for part in (datasets, overlaps, people):
                if not parts or part.__name__ in parts:
                    part(corpus, load)
        finally:
            cluster.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
