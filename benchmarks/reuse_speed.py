"""How the time and memory of `hopper analyze reuse` grow with the number of texts.

Usage: python benchmarks/reuse_speed.py [SIZE...]

The texts are constructed, with the lengths of real state bills: a median of 1,000 words and a mean of 2,000. About a
third of their words are stock phrases and clauses. One text in ten is a companion, and one in thirty an edited copy
of a model, a third of those as one section of a longer bill. They are written straight into the canonical tables.
"""

import argparse
import tempfile
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path

import numpy as np
import psutil
from import_speed import hopper

from hopper.core.jurisdictions import STATES
from hopper.db.cluster import Cluster
from hopper.db.connection import copy_in, open_url
from hopper.db.migrations import migrate

CODES = list(STATES)
WORDS, PHRASES, CLAUSES = 30_000, 100_000, 300
COPIES_OF_A_MODEL = 8
BILL_COLUMNS = (
    "id", "session_id", "jurisdiction", "session", "identifier", "title", "measure", "status", "own_status", "source",
    "openstates_bill_id", "part_sources",
)  # fmt: skip


class Writer:
    """Words, phrases and clauses are each as frequent as Zipf's law says, so the commonest are in most texts."""

    def __init__(self) -> None:
        self.random = random = np.random.default_rng(1)
        lengths = np.minimum(2 + np.log(np.arange(1, WORDS + 1)).astype(int) * 4 // 5, 12)
        words = np.array([random.integers(97, 123, size, np.uint8).tobytes().decode() for size in lengths], object)
        self.words = words[self._zipf(WORDS, 4_000_000)]
        phrases = np.array([" ".join(self._some(self.words, size)) for size in random.integers(4, 12, PHRASES)], object)
        self.clauses = np.array([" ".join(self._some(self.words, 50)) for _ in range(CLAUSES)], object)
        self.clauses = self.clauses[self._zipf(CLAUSES, 10_000)]
        self.pieces = np.concatenate([self.words, phrases[self._zipf(PHRASES, 240_000)]])
        self.words_in_a_piece = (len(self.words) + 240_000 * 7.5) / len(self.pieces)
        self.planted: dict[int, list[int]] = defaultdict(list)
        self.written_words = 0

    def _zipf(self, kinds: int, count: int) -> np.ndarray:
        return ((kinds + 1) ** self.random.random(count)).astype(int) - 1

    def _some(self, among: np.ndarray, count: int, random: np.random.Generator | None = None) -> list[str]:
        return among[(random or self.random).integers(len(among), size=count)].tolist()

    def body(self, seed: int, fewest: int = 100) -> list[str]:
        random = np.random.default_rng(seed)
        length = np.clip(random.lognormal(np.log(1000), 1.17), fewest, 90_000)
        return self._some(self.pieces, int(length / self.words_in_a_piece), random)

    def text(self, number: int, models: int) -> tuple[int, str]:
        """With its legislature's number. `planted` notes the texts that are made from the same one."""
        home = number - (number % 10 == 1)
        pieces = self.body(home)
        if number % 10 < 2:
            self.planted[home].append(number)
        elif number % 30 == 5:
            self.planted[model := 10**9 + int(self.random.integers(models))].append(number)
            copy = self.body(model, fewest=500)
            for place in self.random.integers(len(copy), size=len(copy) // 15):
                copy[place] = self._some(self.words, 1)[0]
            pieces = pieces + copy + self.body(2 * 10**9 + number) if number % 90 == 5 else copy
        text = " ".join(pieces + self._some(self.clauses, int(self.random.integers(3))))
        self.written_words += text.count(" ")
        return hash((home, 0)) % len(CODES), text


def load(db, writer: Writer, numbers: range, models: int) -> None:
    for start in range(numbers.start, numbers.stop, 1000):
        made = {n: writer.text(n, models) for n in range(start, min(start + 1000, numbers.stop))}
        bills = (
            (n, at + 1, CODES[at], "2025", f"{'HS'[n % 2]}B {n}", "", "bill", *["REFERRED"] * 2, "openstates", n, "{}")
            for n, (at, _) in made.items()
        )
        copy_in(db, "entities_bills", BILL_COLUMNS, bills)
        texts = ((n, "openstates", "Introduced", 1, text) for n, (_, text) in made.items())
        copy_in(db, "bill_texts", ("bill_id", "source", "version", "position", "text"), texts)
    db.execute("VACUUM ANALYZE entities_bills, bill_texts")


@contextmanager
def server_memory(home: Path):
    """Samples the megabytes of all PostgreSQL's processes, with shared memory counted once."""
    server = psutil.Process(int((home / "postgres/data/postmaster.pid").read_text().split()[0]))
    samples, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(2):
            with suppress(psutil.Error):
                samples.append(sum(each.memory_full_info().pss for each in (server, *server.children())) >> 20)

    threading.Thread(target=sample, daemon=True).start()
    yield samples
    done.set()


def measure(label: str, home: Path, *arguments: object) -> float:
    with server_memory(home) as samples:
        python, postgres, _, megabytes = hopper(home, *arguments)
    print(
        f"  {label:<18} CPU: Python {python:6.1f} s, PostgreSQL {postgres:5.1f} s;"
        f" peak: Python {megabytes:4.0f} MB, PostgreSQL {max(samples)} MB",
        flush=True,
    )
    return python + postgres


def run(size: int) -> float:
    writer, models = Writer(), max(size // 30 // COPIES_OF_A_MODEL, 1)
    with tempfile.TemporaryDirectory() as scratch:
        cluster = Cluster(home := Path(scratch))
        try:
            with open_url(cluster.start()) as db:
                migrate(db)
                db.execute(
                    "INSERT INTO sessions (jurisdiction, name, start_year, end_year, special, ordinal) "
                    "SELECT unnest(%s::text[]), '2025', 2025, 2025, false, 1",
                    [CODES],
                )
                load(db, writer, range(10, 10 + size), models)
                print(f"{size:,} texts of {writer.written_words / size:,.0f} words on average", flush=True)
                seconds = measure("index and match", home, "analyze", "reuse", "--no-summaries")
                found = set(db.execute("SELECT bill_id, other_bill_id FROM bill_similarities"))
                planted = {pair for texts in writer.planted.values() for pair in combinations(texts, 2)}
                right, others = len(found & planted), len(found - planted)
                print(f"  found {right:,} of {len(planted):,} planted pairs, and {others:,} more")
                load(db, writer, range(10 + size, 1010 + size), models)
                measure("1,000 new texts", home, "analyze", "reuse", "--no-summaries")
                (home / "model.txt").write_text(" ".join(writer.body(10**9, fewest=500)))
                measure("hopper match", home, "match", "model.txt")
        finally:
            cluster.stop()
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 100_000])
    sizes = parser.parse_args().sizes
    times = list(map(run, sizes))
    print(f"{sizes[-1] / sizes[0]:.0f} times the texts took {times[-1] / times[0]:.1f} times the CPU")
