"""The table reference, written from the schema so that it cannot drift."""

import tempfile
from pathlib import Path

from hopper.store.cluster import Cluster
from hopper.store.database import Connection, open_url
from hopper.store.migrations import migrate

_PUBLIC = {
    "People": (
        "people", "people_aliases", "entities_legislators", "legislator_aliases", "legislator_fec_ids", "offices",
        "people_offices", "committees", "committee_memberships",
    ),
    "Bills": (
        "sessions", "entities_bills", "bill_subjects", "bill_actions", "bill_sponsorships", "bill_relations",
        "bill_source_ids", "bill_texts", "bill_versions", "roll_calls", "votes", "bill_events", "scoring_queue",
        "bill_taxonomy",
    ),
    "Money and scores": (
        "entities_organizations", "campaign_contributions", "committee_spending", "usaspending_district_summary",
        "usaspending_state_summary", "legislator_scores",
    ),
    "Action wordings": ("action_mappings", "action_decisions"),
    "Shared text": ("bill_similarities", "bill_families", "summary_matches"),
    "Views": ("mv_bills_list", "mv_bill_detail", "mv_legislator_profiles", "mv_finance_ideology_gap"),
    "Staging and runs": (
        "raw_ingest", "member_staging", "bill_staging", "pipeline_runs", "scrape_failures", "poller_watermarks",
        "raw_fec_candidates", "raw_fec_committees", "raw_fec_contributions", "raw_fec_disbursements",
        "raw_usaspending_by_district", "raw_usaspending_awards", "scraper_selectors", "selector_repair_queue",
    ),
}  # fmt: skip
_TABLES = """
    SELECT relname, obj_description(c.oid), (
        SELECT string_agg(format('`%s` %s', attname, atttypid::regtype), ', ' ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped)
    FROM pg_class c
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p', 'm', 'v') AND NOT relispartition
    ORDER BY relname
"""


def table_reference(db: Connection) -> str:
    tables = {name: (purpose, columns) for name, purpose, columns in db.execute(_TABLES)}
    lines = ["# Tables", "", "Written from the schema by `scripts/table-reference`. Treat every table as read-only."]
    for heading, names in _PUBLIC.items():
        lines += ["", f"## {heading} (public)"]
        for name in names:
            purpose, columns = tables.pop(name)
            lines += ["", f"### `{name}`", "", purpose, "", columns.replace("timestamp with time zone", "timestamptz")]
    lines += ["", "## Internal", "", "| Table | Holds |", "|---|---|"]
    lines += [f"| `{name}` | {purpose} |" for name, (purpose, _) in tables.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        cluster = Cluster(Path(home))
        try:
            with open_url(cluster.start()) as connection:
                migrate(connection)
                print(table_reference(connection), end="")
        finally:
            cluster.stop()
