"""News of a followed committee's own meetings. One that lists no bill leaves no event, so each is compared instead."""

from zoneinfo import ZoneInfo

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, rows
from hopper.legislatures import legislature
from hopper.queries.meeting_lines import line_of
from hopper.queries.watchlists.lists import Watchlist

_SQL = sql.statements("watchlists")


def gather(db: Connection, watchlist: Watchlist, is_news: bool = True) -> None:
    """The caller holds the list. Without `is_news`, what is announced already is only taken note of."""
    for row in rows(db, _SQL["changed_meetings"], {"list": watchlist.id, "today": clock.today()}):
        meeting, was, zone = row["meeting"], row["was"], ZoneInfo(legislature(row["jurisdiction"]).time_zone)
        known = {"list": watchlist.id, "meeting": row["id"]}
        db.execute(_SQL["note_meeting"], known | {"as_told": Jsonb(meeting)})
        is_coming = max(meeting["meeting_date"], (was or meeting)["meeting_date"]) >= str(
            clock.now().astimezone(zone).date()
        )
        # Its bills' events tell of one that has bills, and one that was never announced cannot be called off.
        if is_news and is_coming and not row["has_bills"] and (was or meeting["status"] == "scheduled"):
            change = "moved" if was and was["status"] == meeting["status"] else meeting["status"]
            detail = meeting | {"change": change, "name": row["name"], "kind": row["kind"], "was": was}
            line = line_of(detail, row["jurisdiction"])
            db.execute(_SQL["add_meeting_news"], known | {"now": clock.now(), "lines": [line]})
