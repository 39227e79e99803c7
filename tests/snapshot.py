"""The canonical content of a database, without its ids and slugs, so that two databases can be compared."""

import json
from functools import cache

from hopper.db.tables import METADATA, facts_of

#: Given once, in the order of arrival. So is an `id` that is a number.
_GIVEN = {"slug", "session_id", "sponsor_key", "voter_key"}
_NAMED_BY = {
    "entities_bills": ("jurisdiction", "session", "identifier"),
    "entities_legislators": ("jurisdiction", "people_slug"),
    "roll_calls": ("jurisdiction", "session", "filed_under", "roll_call_key"),
    "people": ("external_ids",),
}


def snapshot(db):
    """Every table that promote writes, with each reference replaced by what it refers to."""
    tables = {name: table for name, table in METADATA.tables.items() if facts_of(table).is_promoted}
    stored = {name: [row for (row,) in db.execute(f"SELECT to_jsonb(t) FROM {name} t")] for name in tables}

    @cache
    def by_key(key):
        return {row[key.name]: row for row in stored[key.table.name]}

    @cache
    def name_of(key, value):
        row = shown(key.table, by_key(key)[value])
        return row and [row[column] for column in _NAMED_BY.get(key.table.name, sorted(row))]

    def shown(table, row):
        """None for a row that is hidden, or whose owner is."""
        content = {name: value for name, value in row.items() if name not in _GIVEN}
        if isinstance(content.get("id"), int):
            del content["id"]
        for key in table.foreign_keys:
            if content.get(name := key.parent.name) is not None:
                content[name] = name_of(key.column, row[name])
                if content[name] is None and name in facts_of(table).owner.split():
                    return None
        return None if row.get("hidden") else content

    return {
        name: sorted(json.dumps(content, sort_keys=True) for row in stored[name] if (content := shown(table, row)))
        for name, table in tables.items()
    }
