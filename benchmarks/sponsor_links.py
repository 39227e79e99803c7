"""Sponsor linking on real bills, against Open States' own matcher.

    python benchmarks/sponsor_links.py CORPUS_FOLDER

The first table loads each state's people and bills with `hopper import` and `hopper promote` into a
database of its own. The second needs no bills, so it covers every state: it hides each alias on a sitting
member's record in turn, and matches it as if a bill had printed it.
"""

import csv
import os
import re
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from hopper.cli.output import print_table
from hopper.core.jurisdictions import STATES
from hopper.core.settings import load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, connect
from hopper.kinds.people.linking import load_directory
from hopper.kinds.people.names import Legislator, Mention, NameIndex, Years
from hopper.kinds.people.printed_names import words_of
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions

_SPONSORSHIPS = """
    SELECT b.jurisdiction, s.name, coalesce(l.chamber, ''), s.is_person, l.openstates_id, count(*)
    FROM bill_sponsorships s JOIN entities_bills b ON b.id = s.bill_id
    LEFT JOIN entities_legislators l ON l.id = s.legislator_id
    GROUP BY 1, 2, 3, 4, 5
"""
_GENERATED_ALIAS = re.compile(r"([A-Z]\.)+ .*|.*, ([A-Z]\.)+")


def compare(db: Connection, matches: Path) -> tuple[dict[str, Counter[str]], Counter[tuple[str, str]]]:
    """Counts by state, and the names on which the two differ.

    Both matchers are counted on Hopper's rows, which hold a sponsor who is repeated on a bill once.
    """
    vendor: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    with matches.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            vendor[row["state"], " ".join(row["name"].split())][row["chamber"]] = row["person_id"]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    differences = Counter[tuple[str, str]]()
    for state, name, chamber, is_person, ours, times in db.execute(_SPONSORSHIPS):
        # The vendor's table has every name that its scraper calls a person, committees among them.
        if by_chamber := vendor.get((state, " ".join(name.split()))):
            theirs = by_chamber.get(chamber, max(by_chamber.values()))
            found = {"named": True, "bodies": not is_person, "ours": ours, "theirs": theirs, "both": ours and theirs}
            counts[state].update({what: times for what, holds in found.items() if holds})
            if ours and theirs and ours != theirs:
                counts[state]["differ"] += times
                differences[state, name] += times
    return dict(sorted(counts.items())), differences


def match_hidden_aliases(legislators: list[Legislator], years: Years) -> Counter[str]:
    """`J. Smith` and `Smith, J.` are left out: the vendor makes those up for everyone."""
    outcomes = Counter[str]()
    words = {person.id: set(words_of(" ".join([person.name, *person.other_names]))) for person in legislators}
    for person in legislators:
        for term in years.served(person.terms)[-1:]:
            for alias in person.other_names:
                if _GENERATED_ALIAS.fullmatch(alias):
                    continue
                others = tuple(name for name in person.other_names if words_of(name) != words_of(alias))
                # An index of everyone for each alias would take an hour; only those who share a word can compete.
                spelled = {word for word in words_of(alias) if len(word) > 1} - {"of"}
                rivals = [other for other in legislators if other is not person and spelled & words[other.id]]
                index = NameIndex([replace(person, other_names=others), *rivals])
                match = index.match(Mention(alias, None, term.chamber), years)
                right = match.certain and match.candidates[0].person.id == person.id
                outcomes["right" if right else "wrong" if match.certain else "unlinked"] += 1
    return outcomes


def report(db: Connection, folder: Path) -> None:
    counts, differences = compare(db, folder / "sponsor-matches.csv")
    print_table(
        ("state", "named as persons", "of which bodies", "Open States", "Hopper", "share of persons", "both", "differ"),
        (
            (
                state, c["named"], c["bodies"], c["theirs"], c["ours"],
                f"{c['ours'] / (c['named'] - c['bodies']):.2%}", c["both"], c["differ"],
            )
            for state, c in counts.items()
        ),
    )  # fmt: skip
    for (state, name), times in differences.items():
        print(f"{state}: {name!r} is linked differently {times:,} times")
    aliases = Counter[str]()
    for state in STATES.keys() - counts.keys():
        aliases += match_hidden_aliases(load_directory(db, state).legislators, Years(2025, 2026))
    print(f"\nHidden aliases in the other {len(STATES) - len(counts)} jurisdictions:")
    print_table(
        ("outcome", "aliases", "share"), ((k, n, f"{n / aliases.total():.2%}") for k, n in aliases.most_common())
    )


def main(corpus: Path) -> None:
    folder = corpus / "openstates"
    people = [folder / f"people-{which}.tar.gz" for which in ("current", "retired")]
    bills = [path for path in sorted((folder / "scrape").iterdir()) if "asof" not in path.name]
    with tempfile.TemporaryDirectory() as home:
        cluster = Cluster(Path(home))
        os.environ.update(
            DATABASE_URL=cluster.start(),
            HOPPER_HOME=home,
            HOPPER_TODAY="2026-08-05",
            OPENSTATES_PROMOTE_EXCLUDE_STATES="",
        )
        try:
            settings = load_settings()
            pipeline.import_files(settings, people + bills)
            pipeline.promote(settings, PromoteOptions())
            with connect(settings) as db:
                report(db, folder)
        finally:
            cluster.stop()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
