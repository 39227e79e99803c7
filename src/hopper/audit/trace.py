"""Follows a bill back through staging to the files and replies that it came from."""

from typing import Any

from hopper import sql
from hopper.db.connection import Connection, rows
from hopper.db.staging_tables import payload_of, staged_kinds
from hopper.queries.bill_names import find_bill

_SQL = sql.statements("trace")


def trace(db: Connection, typed: str, payloads: bool = False) -> dict[str, Any]:
    """`bill` is None for one that is staged but not promoted."""
    name = find_bill(db, typed)
    bill = next(iter(rows(db, _SQL["bill"], name)), None)
    queries = (
        _SQL["records"].format(kind=kind, payload=f", {payload_of(kind)} AS payload" if payloads else "")
        for kind in staged_kinds(db, of_sessions=True)
    )
    return {
        "name": "/".join(name),
        "bill": bill,
        "records": [record for query in queries for record in rows(db, query, name)],
        "events": rows(db, _SQL["events"], [bill["id"]]) if bill else [],
    }
