import re

from hopper.db.reference import table_reference, typed_columns
from hopper.db.tables import METADATA
from tests.conftest import ROOT


def test_the_table_reference_matches_the_schema(hopper):
    written = table_reference(hopper.db)
    assert "| None |" not in written, "a table has no COMMENT"
    assert (ROOT / "docs/tables.md").read_text() == written, "run scripts/table-reference > docs/tables.md"


def test_the_declared_tables_are_the_migrated_ones(hopper):
    query = (
        "SELECT attname::text, replace(atttypid::regtype::text, 'timestamp with time zone', 'timestamptz') "
        "FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum"
    )
    for name, table in METADATA.tables.items():
        assert typed_columns(table) == hopper.rows(query, name), f"correct {name} in hopper/db/tables"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
