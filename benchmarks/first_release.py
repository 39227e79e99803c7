"""This checkout against the first release, on the same real files: storage, a year of `moved`, texts and the site.

Usage: python benchmarks/first_release.py CORPUS [--build] [--keep FOLDER]

Each release loads the files into a private database of its own, which takes minutes. With `--keep`, the first
release's database stays in FOLDER for the next run. CPU is Python's, with its start, plus PostgreSQL's.
"""

import argparse
import csv
import gzip
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from features import cpu_of

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from hopper.db.cluster import Cluster
from hopper.db.connection import open_url, value
from tests.conftest import ROOT
from tests.release import Release

FILES = (
    "congress-legislators", "govinfo/billstatus-117.tar.gz", "govinfo/bill-texts.tar.gz",
    "openstates/people-current.tar.gz", "openstates/people-retired.tar.gz", "openstates/scrape", "legiscan/json",
    "legiscan/csv", "legiscan/api/getBill_2023-03_later.tar.gz", "legiscan/api/getBillText_2023-03.tar.gz",
    "fec/bulk/2020",
)  # fmt: skip
TEXTS = 5000
_MAP = "texts: {file: texts.csv, fields: {jurisdiction: state, session: year, identifier: number, text: body}}"


def old_texts(corpus: Path, folder: Path) -> Path:
    with gzip.open(corpus / "text-reuse/state_bills_2023_fulltext.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    with (folder / "texts.csv").open("w", newline="") as file:
        rows = (("wy", 2023, f"HB {n}", f"{text} {n}") for n, text in enumerate(islice(cycle(texts), TEXTS), 1))
        csv.writer(file).writerows([("state", "year", "number", "body"), *rows])
    (folder / "old.yaml").write_text(_MAP)
    return folder / "old.yaml"


def measures(release: Release, home: Path, corpus: Path, build: bool) -> Iterator[tuple[str, float]]:
    url = Cluster(home).start()

    def hopper(*arguments: object, database: str = "postgres") -> float:
        def run() -> None:
            env = {"HOPPER_HOME": str(home), "DATABASE_URL": f"{url.rpartition('/')[0]}/{database}"}
            done = release.python("-m", "hopper", *arguments, env=env)
            if done.returncode == 2 or "Traceback" in done.stderr:
                sys.exit(f"`hopper {arguments[0]}` failed: {done.stderr}")

        return cpu_of(home, run)

    with open_url(url) as db:
        if not value(db, "SELECT to_regclass('entities_bills')"):
            hopper("import", *(corpus / name for name in FILES))
            hopper("promote")
        db.execute("VACUUM ANALYZE")
        yield (
            "kB for each bill",
            value(db, "SELECT pg_database_size('postgres') / 1000 / count(*)::float FROM entities_bills"),
        )
        yield "a year of `moved --csv`", hopper("moved", "--since", "2025-01-01", "--until", "2025-12-31", "--csv")
        db.execute("DROP DATABASE IF EXISTS texts")
        db.execute("CREATE DATABASE texts")
        hopper("promote", database="texts")
        yield f"`import --map` of {TEXTS:,} texts", hopper("import", "--map", old_texts(corpus, home), database="texts")
    if build:
        shutil.rmtree(home / "site", ignore_errors=True)
        yield "a first `build`", hopper("build")
        yield "`build` with nothing changed", hopper("build")


def measured(release: Release, home: Path, corpus: Path, build: bool) -> dict[str, float]:
    try:
        return dict(measures(release, home, corpus, build))
    finally:
        Cluster(home).stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--build", action="store_true", help="add the static site, which takes minutes")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    os.environ["DO_NOT_TRACK"] = "1"
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        corpus, kept = given.corpus.resolve(), (given.keep or folder).resolve()
        first = measured(Release.built_in(folder), kept / "first", corpus, given.build)
        now = measured(Release(ROOT), folder / "now", corpus, given.build)
    print(f"{'CPU seconds, or kB':40}{'first':>9}{'now':>9}{'ratio':>7}")
    for what, figure in first.items():
        print(f"{what:40}{figure:9.1f}{now[what]:9.1f}{now[what] / figure:7.2f}")


if __name__ == "__main__":
    main()
