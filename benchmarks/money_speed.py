"""CPU and memory of staging and promoting a generated FEC cycle, against a plain COPY of the same file.

Usage: python benchmarks/money_speed.py [--rows 900000] [--to-members 0.25]
"""

import argparse
import json
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from import_speed import hopper, server_cpu

from hopper.core import clock
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url

MEMBERS, CANDIDATES, PACS = 540, 8000, 12_000


def transactions(rows: int, to_members: float) -> Iterator[str]:
    """In no order, with memos, refunds, independent spending and blank candidate ids at about their real rates."""
    random = Random(1)
    for serial in random.sample(range(rows), rows):
        is_members = random.random() < to_members
        to = random.randrange(MEMBERS) if is_members else random.randrange(MEMBERS, CANDIDATES)
        type_ = "24K" if is_members else random.choice(("24K", "24K", "24E", "24A"))
        day = f"{random.randint(1, 12):02}{random.randint(1, 28):02}{random.choice((2023, 2024))}"
        amount = random.randint(1, 5000) * (-1 if random.random() < 0.07 else 1)
        candidate = "" if random.random() < 0.03 else f"H0CA{to:05}"
        memo, text = ("X", "REDESIGNATION") if random.random() < 0.02 else ("", random.choice(("", "", "CONTRIBUTION")))
        yield (
            f"C001{random.randrange(PACS):05}|N|M{random.randint(2, 12)}|P2024|2024{serial:014}|{type_}|CCM"
            f"|EXAMPLE {to} FOR CONGRESS|EXAMPLE TOWN|CA|900010000|||{day}|{amount}|C002{to:05}|{candidate}"
            f"|SB23.{serial}|{1_700_000 + serial // 50}|{memo}|{text}|{4_010_120_241_000_000_000 + serial}\n"
        )


def write_cycle(folder: Path, rows: int, to_members: float) -> None:
    term = {"type": "rep", "start": "2023-01-03", "end": f"{clock.today().year + 2}-01-03", "state": "CA"}
    roster = [
        {
            "id": {"bioguide": f"X{number:06}", "fec": [f"H0CA{number:05}"]},
            "name": {"first": "Example", "last": f"Member{number}"},
            "terms": [term | {"district": number + 1, "party": "Independent"}],
        }
        for number in range(MEMBERS)
    ]
    (folder / "roster.json").write_text(json.dumps(roster))
    files = {
        "cn": (f"H0CA{n:05}|EXAMPLE {n}|IND|2024|CA|H|01|C|C|C002{n:05}|||||\n" for n in range(CANDIDATES)),
        "cm": (f"C001{n:05}|EXAMPLE PAC {n}|||||CA||B|Q||M|C||\n" for n in range(PACS)),
        "ccl": (f"H0CA{n:05}|2024|2024|C002{n:05}|H|P|{n}\n" for n in range(CANDIDATES)),
        "pas2": transactions(rows, to_members),
    }
    for name, lines in files.items():
        with (folder / f"{name}.txt").open("w") as file:
            file.writelines(lines)
        with zipfile.ZipFile(folder / f"{name}24.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(folder / f"{name}.txt", f"{name}.txt")


def plain_copy(home: Path, url: str, file: Path) -> float:
    """Of the unzipped file, into 22 text columns with no index."""
    before, started = server_cpu(home), time.process_time()
    with open_url(url) as db, file.open("rb") as stream:
        db.execute(f"CREATE TABLE plain ({', '.join(f'c{number} text' for number in range(22))})")
        with db.cursor().copy("COPY plain FROM STDIN (DELIMITER '|')") as copy:
            while chunk := stream.read(1 << 20):
                copy.write(chunk)
        db.execute("DROP TABLE plain")
    return time.process_time() - started + server_cpu(home) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=900_000)
    parser.add_argument("--to-members", type=float, default=0.25, help="The share of rows that are gifts to members.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        write_cycle(home, given.rows, given.to_members)
        cluster = Cluster(home)
        url = cluster.start()
        try:
            hopper(home, "import", "roster.json")
            hopper(home, "promote", "members")
            baseline = sorted(plain_copy(home, url, home / "pas2.txt") for _ in range(3))[1]
            steps = {
                "import": hopper(home, "import", "cn24.zip", "cm24.zip", "ccl24.zip", "pas224.zip"),
                "promote": hopper(home, "promote", "fec"),
                "import, no change": hopper(home, "import", "pas224.zip"),
            }
            with (home / "pas2.txt").open("a") as file:
                file.write(next(transactions(1, 1)).replace("|4010120241", "|4010120242"))
            steps["import, one new"] = hopper(home, "import", "pas2.txt", "--cycle", 2024, "--full")
            steps["promote, one new"] = hopper(home, "promote", "fec")
        finally:
            cluster.stop()
    print(f"{'':18}{'Python s':>10}{'PostgreSQL s':>14}{'x COPY':>8}{'peak MB':>10}")
    for name, (python, postgres, _, megabytes) in steps.items():
        print(f"{name:18}{python:10.1f}{postgres:14.1f}{(python + postgres) / baseline:8.1f}{megabytes:10.0f}")
    staged, promoted = (sum(steps[name][:2]) / baseline for name in ("import", "promote"))
    print(f"\nA plain COPY took {baseline:.2f} s of CPU (the median of three).")
    print(f"Staging took {staged:.1f} times that, and staging and promoting {staged + promoted:.1f} times.")


if __name__ == "__main__":
    main()
