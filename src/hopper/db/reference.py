"""The table reference, written from the schema so that it cannot drift."""

import tempfile
from itertools import groupby
from pathlib import Path

from sqlalchemy import Table

from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, open_url
from hopper.db.migrations import migrate
from hopper.db.tables import METADATA, facts_of
from hopper.db.tables.declaring import DIALECT

_DESCRIPTIONS = """
    SELECT relname, obj_description(oid) FROM pg_class
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p', 'm', 'v') AND NOT relispartition
    ORDER BY relname
"""
_SHORT_TYPES = {"timestamp with time zone": "timestamptz"}


def typed_columns(table: Table) -> list[tuple[str, str]]:
    types = ((column.name, column.type.compile(DIALECT).lower()) for column in table.columns)
    return [(name, _SHORT_TYPES.get(kind, kind)) for name, kind in types]


def table_reference(db: Connection) -> str:
    purposes: dict[str, str] = dict(db.execute(_DESCRIPTIONS))
    lines = ["# Tables", "", "Written from the schema by `scripts/table-reference`. Treat every table as read-only."]
    for heading, tables in groupby(METADATA.tables.values(), lambda table: facts_of(table).section):
        lines += ["", f"## {heading} (public)"]
        for table in tables:
            columns = ", ".join(f"`{name}` {kind}" for name, kind in typed_columns(table))
            lines += ["", f"### `{table.name}`", "", purposes.pop(table.name), "", columns]
    lines += ["", "## Internal", "", "| Table | Holds |", "|---|---|"]
    lines += [f"| `{name}` | {purpose} |" for name, purpose in purposes.items()]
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
