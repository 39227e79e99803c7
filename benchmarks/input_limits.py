"""Files at and over each limit in docs/importing.md, imported and promoted under a cap on memory.

    python benchmarks/input_limits.py [--cap-megabytes 1024] [PART-OF-A-NAME...]

It works in a temporary folder with a PostgreSQL cluster of its own, which is not capped. It exits with 1 if a file
inside the limits is not loaded, or one over them is not refused in one line that names the limit. It needs Linux.
"""

import argparse
import gzip
import io
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from hopper.db.cluster import Cluster
from hopper.files.documents import MAX_NESTING, MAX_RECORD_BYTES, MAX_VALUES, MEGABYTE
from hopper.files.unpacking import MAX_DEPTH

NEARLY_ALL = MAX_RECORD_BYTES - 2 * MEGABYTE
NEARLY_ALL_VALUES = MAX_VALUES - 1000
PROGRESS = re.compile(r": \d+%$")
SENTENCE = "(a) The board shall keep a record of each fee that any person has paid to the county.\\n"
MEMBER = b"""id: ocd-person/00000000-0000-4000-8000-000000000001
name: Sample Member
roles: [{type: lower, district: '1', jurisdiction: 'ocd-jurisdiction/country:us/state:al/government'}]
"""


def bill(more: str) -> str:
    known = {"jurisdiction_name": "Alabama", "legislative_session": "2026rs", "identifier": "HB 1", "title": "An act"}
    return f"[{json.dumps(known)[:-1]}, {more}}}]"


def prose(size: int) -> str:
    return bill(f'"raw_text": "{SENTENCE * (size // len(SENTENCE))}"')


def reply(more: str) -> str:
    return f'{{"bills": [], "request": {{"contentType": "application/json"}}, "more": {more}}}'


def empty_objects(count: int) -> str:
    return "[" + "{}," * count + "{}]"


def billstatus(more: str) -> str:
    named = "<number>1</number><type>HR</type><congress>119</congress><title>An act</title>"
    return f"<billStatus><version>3.0.0</version><bill>{named}{more}</bill></billStatus>"


def person(more: str) -> str:
    return f"{MEMBER.decode()}more: {more}"


def aliases() -> str:
    doubled = "".join(f"  - &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    return person(f"\n  - &a0 [1, 2]\n{doubled}")


def zipped(body: bytes, times: int = 1) -> bytes:
    for _ in range(times):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("inside", body)
        body = packed.getvalue()
    return body


def nested(opening: str, closing: str, depth: int) -> str:
    return opening * depth + "1" + closing * depth


#: By name: how to make the file, and the words of its refusal, if it is over a limit.
CASES: dict[str, tuple[Callable[[], str | bytes], str | None]] = {
    "a text at the limit": (lambda: prose(NEARLY_ALL), None),
    "a text of one paragraph": (lambda: prose(NEARLY_ALL).replace("\\n", " "), None),
    "a text of too many lines": (lambda: bill('"raw_text": "' + "a\\n" * (NEARLY_ALL // 3) + '"'), "lines"),
    "a text over it, in a stream": (lambda: prose(5 * MAX_RECORD_BYTES), "over the limit"),
    "a file over it": (lambda: billstatus(" " * 5 * MAX_RECORD_BYTES), "over the limit"),
    "a CSV line over it": (
        lambda: "id,name,current_party,current_district,current_chamber\n" + "," * 5 * MAX_RECORD_BYTES,
        "over the limit",
    ),
    "JSON values at the limit": (lambda: bill(f'"more": {empty_objects(NEARLY_ALL_VALUES // 2)}'), None),
    "JSON values over it": (lambda: reply(empty_objects(NEARLY_ALL // 3)), "values"),
    "JSON values over it, in a stream": (lambda: bill(f'"more": {empty_objects(NEARLY_ALL // 3)}'), "values"),
    "XML values at the limit": (lambda: billstatus("<a>b</a>" * NEARLY_ALL_VALUES), None),
    "XML values over it": (lambda: billstatus("<a/>" * (NEARLY_ALL // 4)), "values"),
    "YAML values at the limit": (lambda: person("[" + "a," * NEARLY_ALL_VALUES + "a]"), None),
    "YAML aliases over it": (aliases, "values"),
    "nesting at the limit": (lambda: bill(f'"more": {nested("[", "]", MAX_NESTING - 1)}'), None),
    "JSON nested over it": (lambda: reply(nested("[", "]", 500_000)), "levels deep"),
    "JSON nested over it, in a stream": (lambda: bill(f'"more": {nested("[", "]", 500_000)}'), "levels deep"),
    "XML nested over it": (lambda: billstatus(nested("<a>", "</a>", 2 * MAX_NESTING)), "levels deep"),
    "YAML nested over it": (lambda: person(nested("[", "]", 2 * MAX_NESTING)), "levels deep"),
    "archives at the limit": (lambda: zipped(MEMBER, MAX_DEPTH), None),
    "archives over it": (lambda: zipped(MEMBER, MAX_DEPTH + 1), "nested more than"),
    "a zip that swells": (lambda: zipped(zipped(bytes(300 * MEGABYTE))), "unpacks to more than"),
    "a gz that swells": (lambda: gzip.compress(bytes(MEGABYTE)) * 2000, "unpacks to more than"),
}


def capped(home: Path, megabytes: int, *command: str | Path) -> tuple[str, int]:
    """What it complained of, and its peak resident megabytes."""
    with subprocess.Popen(
        [sys.executable, "-m", "hopper", *command],
        env={name: text for name, text in os.environ.items() if name != "DATABASE_URL"} | {"HOPPER_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MEGABYTE,) * 2),
    ) as process:
        said = "".join(line for line in process.stderr or () if not PROGRESS.search(line))
        _, status, usage = os.wait4(process.pid, 0)
    return said or (f"wait status {status}" if status else ""), usage.ru_maxrss // 1024


def write_apart(path: Path, make: Callable[[], str | bytes]) -> None:
    """In another process, as a child's peak starts from its parent's."""
    if not (child := os.fork()):
        path.write_bytes(body.encode() if isinstance(body := make(), str) else body)
        os._exit(0)
    os.waitpid(child, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--cap-megabytes", type=int, default=1024)
    asked = parser.parse_args()
    passed = True
    with tempfile.TemporaryDirectory(prefix="hopper-benchmark-") as folder:
        home, path = Path(folder, "home"), Path(folder, "input")
        (cluster := Cluster(home)).start()
        try:
            path.write_bytes(MEMBER)
            capped(home, asked.cap_megabytes, "import", path)
            for name, (make, refusal) in CASES.items():
                if not any(part in name for part in asked.names):
                    continue
                write_apart(path, make)
                said, peak = capped(home, asked.cap_megabytes, "import", path)
                if not (refusal or said):
                    said, promoting = capped(home, asked.cap_megabytes, "promote", "--state", "AL", "--skip-refresh")
                    peak = max(peak, promoting)
                holds = "Traceback" not in said and (refusal in said if refusal else not said)
                print(f"{name:36}{peak:6,} MB  {('refused' if refusal else 'loaded') if holds else said[-300:]}")
                passed &= holds
        finally:
            cluster.stop()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
