"""Peak memory of `hopper import` on a constructed Open States JSON zip and dump of a given size.

    python benchmarks/large_files.py [--megabytes 2048] [--text-kilobytes 200] [json] [dump]

It works in a temporary folder with a PostgreSQL cluster of its own, and needs about four times
the size in free disk. It exits with 1 if an import goes over the limit or loses a bill.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from hopper.core.postgres import find_programs
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url

MEGABYTE = 1 << 20
LIMIT_MEGABYTES = 500
ACTIONS_PER_BILL = 10
ALABAMA = "ocd-jurisdiction/country:us/state:al/government"
DUMP_TABLES = {
    "legislativesession": "id text, identifier text, jurisdiction_id text",
    "bill": "id text, identifier text, title text, legislative_session_id text",
    "billaction": 'bill_id text, description text, date text, "order" integer',
    "searchablebill": "bill_id text, raw_text text",
}


def bills(count: int, text_bytes: int) -> Iterator[dict]:
    dice = random.Random(0)
    words = ["section", "shall", "the", "county", "tax", "amended", "of", "any", "person", "board", "act\n"]
    text = " ".join(dice.choices(words, k=text_bytes // 3))[:text_bytes]
    actions = [{"description": f"Read {n} times", "date": "2026-01-13", "order": n} for n in range(ACTIONS_PER_BILL)]
    for number in range(1, count + 1):
        yield {
            "id": f"ocd-bill/{number}",
            "legislative_session": "2026rs",
            "jurisdiction_name": "Alabama",
            "identifier": f"HB {number}",
            "title": f"Act {number}",
            "actions": actions,
            "raw_text": f"{number} {text}",
        }


def write_json_zip(path: Path, count: int, text_bytes: int, _server: str) -> None:
    """Uncompressed and on one line, as the vendor's is."""
    with zipfile.ZipFile(path, "w") as archive, archive.open("AL_2026rs_bills.json", "w", force_zip64=True) as member:
        for position, bill in enumerate(bills(count, text_bytes)):
            member.write((", " if position else "[").encode() + json.dumps(bill).encode())
        member.write(b"]")


def write_dump(path: Path, count: int, text_bytes: int, server: str) -> None:
    """Uncompressed, so that the file has the size asked for."""
    rows = {
        "legislativesession": [("1", "2026rs", ALABAMA)],
        "bill": ((bill["id"], bill["identifier"], bill["title"], "1") for bill in bills(count, 0)),
        "billaction": ((bill["id"], *action.values()) for bill in bills(count, 0) for action in bill["actions"]),
        "searchablebill": ((bill["id"], bill["raw_text"]) for bill in bills(count, text_bytes)),
    }
    with open_url(f"{server}/postgres") as db:
        for name, columns in DUMP_TABLES.items():
            db.execute(f"CREATE UNLOGGED TABLE opencivicdata_{name} ({columns})")
            with db.cursor().copy(f"COPY opencivicdata_{name} FROM STDIN") as copy:
                for row in rows[name]:
                    copy.write_row(row)
    subprocess.run([find_programs() / "pg_dump", "-Fc", "-Z0", "-a", "-f", path, f"{server}/postgres"], check=True)


def measure_import(path: Path, server: str, route: str) -> tuple[int, int, float]:
    """Bills staged, the peak resident megabytes of Hopper or of any pg_restore it ran, and seconds."""
    with open_url(f"{server}/postgres") as db:
        db.execute(f"CREATE DATABASE from_{route}")
    with tempfile.TemporaryDirectory(dir=path.parent) as home:
        environment = os.environ | {"DATABASE_URL": f"{server}/from_{route}", "HOPPER_HOME": home}
        started = time.monotonic()
        command = [sys.executable, "-m", "hopper", "import", path, "--json"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            [outcome] = json.load(process.stdout)
            peak = os.wait4(process.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        seconds = time.monotonic() - started
    staged = sum(row["inserted"] for row in outcome["counts"] if row["kind"] == "bill")
    return staged, peak // MEGABYTE, seconds


def main() -> int:
    writers = {"json": write_json_zip, "dump": write_dump}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("routes", nargs="*", default=list(writers), metavar="json|dump")
    parser.add_argument("--megabytes", type=int, default=2048)
    parser.add_argument("--text-kilobytes", type=int, default=200)
    asked = parser.parse_args()
    text_bytes = asked.text_kilobytes * 1024
    count = asked.megabytes * MEGABYTE // (text_bytes + 1024) + 1
    passed = True
    for route in asked.routes:
        with tempfile.TemporaryDirectory(prefix="hopper-benchmark-") as folder:
            cluster = Cluster(Path(folder, "cluster"))
            server = cluster.start().rpartition("/")[0]
            try:
                writers[route](path := Path(folder, route), count, text_bytes, server)
                staged, peak, seconds = measure_import(path, server, route)
            finally:
                cluster.stop()
            print(
                f"{route}: {path.stat().st_size // MEGABYTE:,} MB, {staged:,} of {count:,} bills staged "
                f"in {seconds:.0f} s, peak memory {peak} MB"
            )
        passed &= staged == count and peak < LIMIT_MEGABYTES
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
