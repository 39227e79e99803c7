"""For each group of pages, a number that changes whenever anything that they show does."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any
from zlib import crc32

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.db.connection import Connection, value
from hopper.kinds.bills.parts import PARTS
from hopper.queries.meetings import hearing_coverage, notes_on

_SQL = sql.statements("site_versions")
#: A change to a part marks its bill, one to a vote its tally, and one to a gift all money. No page shows the rest.
_KNOWN_OTHERWISE = [
    *(part.table.name for part in PARTS),
    *(
        "votes",
        "member_vote_days",
        "campaign_contributions",
        "bill_events",
        "bill_search",
        "scoring_queue",
        "reuse_text_requests",
    ),
]


class Versions:
    """Make it inside the build's snapshot. Tables are found by their columns, so that a new one cannot be forgotten."""

    def __init__(self, db: Connection, slugs_with_photos: Collection[str]) -> None:
        self._db = db
        db.execute(_SQL["stamp_names"], {"photos": list(slugs_with_photos)})
        db.execute(_SQL["stamp_bills"])
        db.execute(_SQL["stamp_meetings"])

    def _rows_with(self, *columns: str) -> str:
        found = self._db.execute(_SQL["tables_with"], {"columns": list(columns), "but": _KNOWN_OTHERWISE})
        return " UNION ALL ".join(_SQL["rows_of"].format(table=table, column=name) for table, name in found)

    def _read(self, statement: str, **asked: Any) -> dict[Any, int]:
        return dict(self._db.execute(statement, asked or None, binary=True).fetchall())

    @cached_property
    def shared_text(self) -> int:
        return int(value(self._db, _SQL["shared_text"]))

    def bills(self) -> dict[int, int]:
        return self._read(_SQL["bills"].format(rows=self._rows_with("bill_id")), shared_text=self.shared_text)

    def people(self) -> dict[str, int]:
        return self._read(_SQL["people"].format(rows=self._rows_with("legislator_id", "member_id")), congress=FEDERAL)

    def votes(self) -> tuple[dict[int, int], dict[str, int]]:
        """By roll call, and by `jurisdiction/session`."""
        by_vote, by_session = {}, Counter[str]()
        for roll_call_id, session, version in self._db.execute(_SQL["votes"], binary=True):
            by_vote[roll_call_id] = version
            by_session[session] += version
        return by_vote, by_session

    def meetings(self) -> dict[int, int]:
        return self._read("SELECT id, version FROM stamped_meetings ORDER BY id")

    def committees(self) -> dict[str, dict[str, int]]:
        """By jurisdiction and id."""
        found: dict[str, dict[str, int]] = defaultdict(dict)
        today = clock.today()
        notes = {
            each.jurisdiction: crc32(repr([*notes_on([each], today)]).encode()) for each in hearing_coverage(self._db)
        }
        for id_, code, version in self._db.execute(_SQL["committees"], {"congress": FEDERAL, "today": today}):
            found[code][id_] = version + self.members.get(code, 0) + notes.get(code, 0)
        return found

    def lists(self, per_page: int) -> dict[str, int]:
        """By `jurisdiction/session/page`."""
        return self._read(_SQL["lists"], per_page=per_page)

    @cached_property
    def sessions(self) -> dict[str, int]:
        """By `jurisdiction/session`."""
        return self._read(_SQL["sessions"])

    @cached_property
    def members(self) -> dict[str, int]:
        """By jurisdiction."""
        return self._read(_SQL["members"])
