"""Correlates `ideology_score` with DW-NOMINATE, in the database that the settings name.

    hopper score legislators --state us
    python benchmarks/ideology.py HS117_members.csv [MORE.csv ...]

The files are Voteview's member lists (Lewis, Poole, Rosenthal, Boche, Rudkin and Sonnet, voteview.com).
`nominate_dim1` holds for a whole career, so those of neighbouring Congresses will do for the members that they share.
"""

import csv
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import correlation

from hopper.core.settings import load_settings
from hopper.db.connection import Connection, connect

_PARTIES = {"all": None, "Democrats": "100", "Republicans": "200"}
_SCORES = """
    SELECT s.basis ->> 'chamber', l.bioguide_id, l.ideology_score
    FROM entities_legislators l JOIN legislator_scores s ON s.legislator_id = l.id AND s.name = 'ideology_score'
    WHERE l.jurisdiction = 'us' AND l.ideology_score IS NOT NULL
"""


def correlations(db: Connection, files: Iterable[Path]) -> dict[tuple[str, str], tuple[int, float]]:
    """The number of members and Pearson's r, by chamber and party. A member's last scored row counts."""
    voteview = {
        row["bioguide_id"]: (row["party_code"].partition(".")[0], float(row["nominate_dim1"]))
        for file in files
        for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())
        if row["nominate_dim1"]
    }
    members = [(chamber, score, *voteview[id_]) for chamber, id_, score in db.execute(_SCORES) if id_ in voteview]
    found = {}
    for chamber in ("lower", "upper"):
        for group, code in _PARTIES.items():
            pairs = [(score, dim1) for own, score, party, dim1 in members if own == chamber and code in (None, party)]
            found[chamber, group] = len(pairs), correlation(*zip(*pairs, strict=True))
    return found


if __name__ == "__main__":
    with connect(load_settings()) as db:
        for (chamber, group), (members, r) in correlations(db, map(Path, sys.argv[1:])).items():
            print(f"{chamber:6} {group:12} {members:4} members  r = {r:.3f}")
