"""Text reuse against plain containment on real state bills, and against the Legislative Influence Detector's labels.

Usage: python benchmarks/reuse_quality.py FOLDER

FOLDER holds state_bills_2023_fulltext.jsonl.gz and lid_labeled_bills.json; docs/reuse.md says where they come from.
The state bills are imported, promoted and analysed by the commands, in a database of their own.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import yaml

from hopper.analysis.reuse.comparison import Comparison
from hopper.analysis.reuse.index import Index, Sketch
from hopper.analysis.reuse.shingles import Shingled, plain
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url
from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_plain
from hopper.records.identifiers import normalise_identifier
from hopper.records.offices import OFFICES
from hopper.records.sessions import known_sessions

REPORTED = """
    SELECT a.jurisdiction, a.identifier, b.jurisdiction, b.identifier FROM bill_similarities
    JOIN entities_bills a ON a.id = bill_id JOIN entities_bills b ON b.id = other_bill_id
    WHERE relation = 'cross_state'
"""


def state_bills(folder: Path) -> dict[tuple[str, str], dict]:
    with gzip.open(folder / "state_bills_2023_fulltext.jsonl.gz") as lines:
        bills = list(map(json.loads, lines))
    # Open States' exports do not bring Congress, so a legislature that the corpus lacks stands in for it.
    states = [bill["state"].lower().replace("us", "pr") for bill in bills]
    return {(s, normalise_identifier(s, bill["bill_number"])): bill for s, bill in zip(states, bills, strict=True)}


def write_exports(folder: Path, bills: dict[tuple[str, str], dict]) -> Path:
    """As Open States' JSON exports, with one invented member for each legislature, since members come first."""
    exports = defaultdict(list)
    for (state, identifier), bill in bills.items():
        day = bill["text_date"] if bill["text_date"].startswith("20") else None
        regular = (s.name for s in known_sessions(state).values() if not s.special and s.end_year >= 2023)
        session = bill.get("session") or next(regular)
        exports[state, session].append(
            {
                "id": f"ocd-bill/{uuid.uuid5(uuid.NAMESPACE_OID, f'{state} {session} {identifier}')}",
                "jurisdiction_name": JURISDICTIONS[state],
                "legislative_session": session,
                "identifier": identifier,
                "title": bill["title"],
                "classification": ["bill"],
                "abstracts": [{"abstract": bill["description"], "note": ""}],
                "actions": [{"description": "Filed", "date": day, "classification": ["introduction"]}] if day else [],
                "raw_text": bill["text"],
            }
        )
    folder.mkdir(parents=True, exist_ok=True)
    for (state, session), exported in exports.items():
        (folder / f"{state}-{session}.json").write_text(json.dumps(exported))
        role = {
            "type": next(chamber for code, chamber in OFFICES if code == state),
            "jurisdiction": f"ocd-jurisdiction/country:us/state:{state}/government",
            "district": "1",
        }
        member = {"id": f"ocd-person/{uuid.uuid5(uuid.NAMESPACE_OID, state)}", "name": f"Sample Member-{state}"}
        (folder / f"{state}.yml").write_text(yaml.safe_dump(member | {"party": [{"name": "None"}], "roles": [role]}))
    return folder


def plain_copies(bills: dict[tuple[str, str], dict]) -> set[frozenset]:
    """The cross-state pairs where the smaller set of five-word sequences is 0.3 or more in the larger."""
    holders, sizes = defaultdict(list), {}
    for name, bill in bills.items():
        words = re.findall("[a-z]+", bill["text"].lower())
        sizes[name] = len(shingles := set(zip(*(words[start:] for start in range(5)), strict=False)))
        for shingle in shingles:
            holders[shingle].append(name)
    shared = Counter(pair for names in holders.values() for pair in combinations(names, 2))
    return {
        frozenset((one, other))
        for (one, other), times in shared.items()
        if one[0] != other[0] and times >= 0.3 * min(sizes[one], sizes[other])
    }


def reported_pairs(db) -> set[frozenset]:
    return {frozenset((row[:2], row[2:])) for row in db.execute(REPORTED)}


def on_state_bills(folder: Path) -> None:
    bills = state_bills(folder)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        environment = os.environ | {"HOPPER_HOME": scratch, "DATABASE_URL": ""}
        files = write_exports(home / "in", bills)
        try:
            for command in (["import", files], ["promote"], ["analyze", "reuse", "--no-summaries"]):
                hopper = [sys.executable, "-m", "hopper", *command]
                subprocess.run(hopper, env=environment, cwd=home, check=True, stdout=subprocess.DEVNULL)
            with open_url(Cluster(home).start()) as db:
                reported = reported_pairs(db)
        finally:
            Cluster(home).stop()
    copies = plain_copies(bills)
    false_friends = frozenset({("nh", "HB 417"), ("tx", "HB 42")})
    print(f"{len(bills)} state bills: {len(copies & reported)} of {len(copies)} pairs with plain containment of 0.3")
    print(f"  {len(reported)} cross-state pairs reported; NH HB417 with TX HB42: {false_friends in reported}")


def on_labelled_set(folder: Path) -> None:
    """Average precision needs a score for every pair, so here all are compared, whatever the index proposes."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import average_precision_score

    entries = json.loads((folder / "lid_labeled_bills.json").read_text()).values()
    entries = [entry for entry in entries if entry.get("text", "").strip()]
    texts = [Shingled(plain(from_plain(entry["text"], Conventions()))) for entry in entries]
    prints = [text.fingerprints for text in texts]
    index = Index([[Sketch(number, "", each) for number, each in enumerate(prints)]], sum(map(len, prints)), prints)
    weights = [index.look_up(each, 0).weights for each in prints]
    pairs = list(combinations(range(len(entries)), 2))
    labels = [entries[one]["match"] == entries[other]["match"] for one, other in pairs]
    scores = [Comparison(texts[one], texts[other], weights[one]).score for one, other in pairs]
    print(f"Detector: {sum(labels)} matching pairs of {len(pairs):,}")
    above = [label for label, score in zip(labels, scores, strict=True) if score >= 0.2]
    print(
        f"  Hopper's score: AP {average_precision_score(labels, scores):.3f}; {sum(above)} right of {len(above)} at 0.2"
    )
    for name, sublinear in (("TF-IDF cosine", False), ("with log counts", True)):
        vectors = TfidfVectorizer(sublinear_tf=sublinear).fit_transform([entry["text"] for entry in entries])
        square = (vectors @ vectors.T).toarray()
        cosines = [square[pair] for pair in pairs]
        mixed = [score * cosine for score, cosine in zip(scores, cosines, strict=True)]
        alone, both = (average_precision_score(labels, each) for each in (cosines, mixed))
        print(f"  {name}: AP {alone:.3f}; times Hopper's score, {both:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    data = parser.parse_args().folder
    on_state_bills(data)
    on_labelled_set(data)
