"""The staging tables: one for each kind of record, with a partition for each source."""

from collections.abc import Iterable

from hopper.db.connection import Connection, column, lock_until_commit

#: In an earlier copy's key, between its record's key and the start of its hash.
EARLIER = "|earlier "


def staged_kinds(db: Connection, of_sessions: bool = False) -> list[str]:
    return column(db, "SELECT kind FROM staged_kinds() WHERE NOT %s OR 'session' = ANY(columns)", [of_sessions])


def payload_of(kind: str) -> str:
    """The payload of the row under the alias `s`. A bill's list entry has a column of its own."""
    return "coalesce(s.detail_json, s.list_json)" if kind == "bill" else "s.raw_json"


def add_partitions(db: Connection, wanted: Iterable[tuple[str, str]]) -> None:
    """Each is a source and a kind."""
    sources = {f"{source}_{kind}_staging": source for source, kind in wanted}
    missing = column(db, "SELECT name FROM unnest(%s::text[]) name WHERE to_regclass(name) IS NULL", [list(sources)])
    for source in {sources[name] for name in missing}:
        with db.transaction():
            # A new partition locks each staging table in turn, which could deadlock with a batch.
            lock_until_commit(db, "promote")
            lock_until_commit(db, "staging")
            db.execute("CALL create_staging(%s)", [source])
