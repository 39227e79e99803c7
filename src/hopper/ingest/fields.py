"""Notices when a vendor adds, drops or renames a field."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.redaction import one_line
from hopper.db.connection import Connection, rows
from hopper.sourcekit.field_lists import listed_fields

# In a handful of records, an optional field can be everywhere or nowhere by chance.
_ENOUGH_RECORDS = 20
_MOST_UNLISTED = 100
#: Bytes of payloads. A few dozen records at once cost half as much each.
_LOOKED_AT_TOGETHER = 100_000
#: A source may be read many times between two checks.
_REPORTED_FOR = timedelta(days=30)
_NOTHING_YET: dict[str, Any] = {"records": 0, "ever": [], "always": [], "new": [], "gone": [], "changed_on": None}


@dataclass
class _Sightings:
    #: How many records had each set of fields.
    layouts: Counter[tuple[str, ...]] = field(default_factory=Counter)
    #: Fields that some of them were asked for without.
    left_out: set[str] = field(default_factory=set)
    #: Those that the source's list of fields lacks.
    unlisted: set[str] = field(default_factory=set)


class FieldWatch:
    def __init__(self) -> None:
        #: By source, format and, for the rows of a list, its name.
        self._seen: dict[tuple[str, str, str], _Sightings] = defaultdict(_Sightings)
        self._unlisted: set[tuple[str, str, str]] = set()
        #: By source and shape.
        self._waiting: dict[tuple[str, str], list[Mapping[str, Any]]] = defaultdict(list)
        self._waiting_bytes = 0

    def see(self, source: str, shape: str, payload: Mapping[str, Any], size: int) -> None:
        self._waiting[source, shape].append(payload)
        self._waiting_bytes += size
        if self._waiting_bytes > _LOOKED_AT_TOGETHER:
            self._look()

    def _look(self) -> None:
        for (source, shape), payloads in self._waiting.items():
            # Renaming a part puts a record in the shape that lacks it, such as `api-without-actions`.
            format_, _, left_out = shape.partition("-without-")
            sightings = self._seen[source, format_, ""]
            sightings.layouts.update(map(tuple, payloads))
            sightings.left_out.update(left_out.split("-") if left_out else ())
            if (listed := listed_fields(source).get(format_)) and len(self._unlisted) < _MOST_UNLISTED:
                paths = sorted(listed.unlisted(payloads))[:_MOST_UNLISTED]
                self._unlisted.update((source, format_, path) for path in paths)
            first_rows = Counter(
                (name, tuple(child[0]))
                for payload in payloads
                for name, child in payload.items()
                if type(child) is list and child and type(child[0]) is dict
            )
            for (name, layout), times in first_rows.items():
                self._seen[source, format_, name].layouts[layout] += times
        self._waiting.clear()
        self._waiting_bytes = 0

    def save(self, db: Connection) -> None:
        self._look()
        for source, format_, path in self._unlisted:
            parent, _, name = path.rpartition(".")
            self._seen[source, format_, parent].unlisted.add(one_line(name, 80))
        for (source, format_, list_name), sightings in self._seen.items():
            key = source, one_line(f"{format_} {list_name}", 200)
            [before] = rows(db, "SELECT * FROM vendor_fields WHERE (source, format) = (%s, %s)", key) or [_NOTHING_YET]
            db.execute(
                sql.statements("staging")["save_fields"],
                [*key, *_compared(before, sightings, only_renames=bool(list_name))],
            )


def _compared(before: dict[str, Any], sightings: _Sightings, only_renames: bool) -> tuple[Any, ...]:
    """The columns after the key. Rows differ by chamber and by kind, so among them only a rename is a sure sign."""
    records, known, usual = sightings.layouts.total(), before["records"], set(before["always"])
    seen: Counter[str] = Counter()
    for layout, times in sightings.layouts.items():
        seen.update({one_line(name, 80): times for name in layout})
    unknown = seen.keys() - set(before["ever"]) if known >= _ENOUGH_RECORDS else set()
    # A new name that stands just where a usual one is missing is sure in a single record.
    renames = [(old, name) for old in usual for name in unknown if seen[old] + seen[name] == records]
    gone, new = {old for old, _ in renames}, {name for _, name in renames}
    if not only_renames:
        # A rare field is not new for having been met at last: at this rate, it must have been overdue.
        new |= {name for name in unknown if known * seen[name] / max(records, _ENOUGH_RECORDS) >= _ENOUGH_RECORDS}
        if min(known, records) >= _ENOUGH_RECORDS:
            gone |= usual - seen.keys() - sightings.left_out
    always = {name for name, times in seen.items() if times == records}
    if known:
        kept = usual if records < _ENOUGH_RECORDS else (always & (usual | new)) | (usual & sightings.left_out)
        always = kept - gone
    new |= sightings.unlisted.difference(before["ever"])
    changed_on = clock.today() if new or gone else before["changed_on"]
    if before["changed_on"] and clock.today() - before["changed_on"] < _REPORTED_FOR:
        new, gone = new | set(before["new"]), gone | (set(before["gone"]) - seen.keys())
    return *map(sorted, ({*seen, *new, *before["ever"]}, always, new, gone)), records, changed_on
