"""Voters and lead sponsors on the real scraper output of 32 legislatures.

    python benchmarks/voter_links.py CORPUS_FOLDER

It loads the people files and `nation/*.tar.xz` into a database of its own, which takes a few minutes.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from hopper.cli.output import print_table
from hopper.core.settings import load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import connect, rows
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions

#: `differing` are the open votes whose name is on the same roll with another vote.
VOTES = """
    WITH open AS (
        SELECT roll_call_id, count(*) FILTER (WHERE differs) AS differing
        FROM (SELECT roll_call_id, min(option) OVER named <> max(option) OVER named AS differs
              FROM votes WHERE legislator_id IS NULL WINDOW named AS (PARTITION BY roll_call_id, name)) v
        GROUP BY 1
    ), counted AS (
        SELECT roll_call_id, count(*) AS votes, count(legislator_id) AS linked, count(party) AS with_party
        FROM votes GROUP BY 1
    )
    SELECT jurisdiction, count(*) AS rolls, count(*) FILTER (WHERE NOT complete) AS incomplete,
           sum(votes)::integer AS votes, sum(linked)::integer AS linked, sum(with_party)::integer AS with_party,
           coalesce(sum(differing), 0)::integer AS differing
    FROM counted LEFT JOIN open USING (roll_call_id)
    JOIN roll_calls r ON r.id = roll_call_id
    GROUP BY 1 ORDER BY 1
"""
#: The bills whose lead is not the first primary sponsor in the staged file, and whether that one sat in their chamber.
OTHER_LEADS = """
    SELECT b.jurisdiction, b.identifier, listed.name AS first_listed, lead.name AS lead, EXISTS (
               SELECT FROM bill_sponsorships s
               JOIN entities_legislators l ON l.id = s.legislator_id
               JOIN people_offices t ON t.person_id = l.people_slug
               JOIN offices o ON o.id = t.office_id
               WHERE (s.bill_id, s.name) = (b.id, listed.name) AND o.chamber <> b.chamber) AS in_other_chamber
    FROM entities_bills b
    JOIN openstates_bill_staging staged USING (jurisdiction, session, identifier)
    CROSS JOIN LATERAL (
        SELECT regexp_replace(trim(entry ->> 'name'), '\\s+', ' ', 'g') AS name
        FROM jsonb_path_query(detail_json, '$.sponsorships[*] ? (@.primary == true)') entry LIMIT 1) listed
    LEFT JOIN bill_sponsorships lead ON (lead.bill_id, lead.position) = (b.id, 1)
    WHERE record_key NOT LIKE '%|earlier %' AND lead.name IS DISTINCT FROM listed.name
    ORDER BY 1, 2
"""
_SPONSORS = """
    SELECT jurisdiction, count(*) AS sponsorships, count(legislator_id) AS linked, count(party) AS with_party
    FROM bill_sponsorships JOIN entities_bills b ON b.id = bill_id WHERE is_person GROUP BY 1 ORDER BY 1
"""


def share_linked(state: dict[str, Any]) -> float:
    """Leaving aside namesakes who voted differently."""
    return float(state["linked"] / (state["votes"] - state["differing"]))


def main(corpus: Path) -> None:
    people = [corpus / "openstates/people-current.tar.gz", *corpus.glob("*/people-retired.tar.gz")]
    with tempfile.TemporaryDirectory() as home:
        cluster = Cluster(Path(home))
        os.environ.update(
            DATABASE_URL=cluster.start(),
            HOPPER_HOME=home,
            HOPPER_TODAY="2026-08-22",
            OPENSTATES_PROMOTE_EXCLUDE_STATES="",
        )
        try:
            settings = load_settings()
            pipeline.import_files(settings, [*people, *sorted(corpus.glob("nation/*.tar.xz"))])
            started = time.process_time()
            pipeline.promote(settings, PromoteOptions())
            print(f"Promote took {time.process_time() - started:.0f} s of Python's CPU time.")
            with connect(settings) as db:
                votes, sponsors, leads = (rows(db, query) for query in (VOTES, _SPONSORS, OTHER_LEADS))
        finally:
            cluster.stop()
    print_table([*votes[0], "share"], ([*state.values(), f"{share_linked(state):.2%}"] for state in votes))
    print_table([*sponsors[0], "share"], ([*s.values(), f"{s['linked'] / s['sponsorships']:.2%}"] for s in sponsors))
    print(f"{len(leads)} bills are not led by their first primary sponsor.")
    for bill in leads:
        if not bill["in_other_chamber"]:
            print("Though not of the other chamber: {jurisdiction} {identifier}, {first_listed}".format(**bill))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
