"""Correlates both scores of ideology with DW-NOMINATE, and with each other, in the database that the settings name.

    hopper score legislators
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
    SELECT s.basis ->> 'chamber', l.bioguide_id, s.score
    FROM entities_legislators l JOIN legislator_scores s ON s.legislator_id = l.id AND s.name = %s
    WHERE l.jurisdiction = 'us' AND s.score IS NOT NULL
"""
#: Within a party, where it has ten members with both scores.
_AGREEMENT = """
    SELECT jurisdiction, v.basis ->> 'chamber', CASE WHEN grouping(party) = 1 THEN 'all' ELSE party END,
           count(*), corr(v.score, s.score)
    FROM legislator_scores v JOIN entities_legislators l ON l.id = v.legislator_id
    JOIN legislator_scores s ON s.legislator_id = l.id AND s.name = 'ideology_score'
    WHERE v.name = 'vote_ideology_score' AND v.score NOTNULL AND s.score NOTNULL
      AND s.basis -> 'chamber' = v.basis -> 'chamber'
    GROUP BY 1, 2, ROLLUP (party) HAVING count(*) >= 10 ORDER BY 1, 2, party NULLS FIRST
"""


def correlations(
    db: Connection, files: Iterable[Path], name: str = "ideology_score"
) -> dict[tuple[str, str], tuple[int, float]]:
    """The number of members and Pearson's r, by chamber and party. A member's last scored row counts."""
    voteview = {
        row["bioguide_id"]: (row["party_code"].partition(".")[0], float(row["nominate_dim1"]))
        for file in files
        for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())
        if row["nominate_dim1"]
    }
    scores = db.execute(_SCORES, [name])
    members = [(chamber, score, *voteview[id_]) for chamber, id_, score in scores if id_ in voteview]
    found = {}
    for chamber in sorted({member[0] for member in members}):
        for group, code in _PARTIES.items():
            pairs = [(score, dim1) for own, score, party, dim1 in members if own == chamber and code in (None, party)]
            found[chamber, group] = len(pairs), correlation(*zip(*pairs, strict=True))
    return found


if __name__ == "__main__":
    with connect(load_settings()) as db:
        for name in ("ideology_score", "vote_ideology_score"):
            print(f"{name} against DW-NOMINATE")
            for (chamber, group), (members, r) in correlations(db, map(Path, sys.argv[1:]), name).items():
                print(f"  {chamber:6} {group:12} {members:4} members  r = {r:.3f}")
        print("vote_ideology_score against ideology_score")
        for state, chamber, group, members, r in db.execute(_AGREEMENT):
            print(f"  {state} {chamber:6} {group or 'no party':12} {members:4} members  r = {r:.3f}")
