"""Constructed FEC files, and what became of their rows."""

from tests.builders import write
from tests.fakes.fec import bulk_zip

GIFTS = "SELECT district::integer, count(*), sum(amount) FROM campaign_contributions " \
    "JOIN entities_legislators l ON l.id = legislator_id GROUP BY 1 ORDER BY 1"  # fmt: skip


def write_zips(folder, year=26, **files):
    return [write(folder / f"{name}{year}.zip", bulk_zip(name, lines)) for name, lines in files.items()]


def reasons(result, kind):
    return {
        r: n for run in result.json for row in run["counts"] if row["kind"] == kind for r, n in row["reasons"].items()
    }


def traces(hopper):
    """Everything that Hopper has stored, with each kept archive opened."""
    tables = hopper.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
    text = hopper.column(" UNION ALL ".join(f"SELECT t::text FROM {table} t" for table in tables))
    blobs = hopper.column("SELECT body FROM raw_ingest UNION ALL SELECT payload FROM scrape_failures")
    blobs += [path.read_bytes() for path in hopper.home.rglob("*") if path.is_file()]
    return "\n".join(text), [blob for blob in blobs if blob]
