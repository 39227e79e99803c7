"""Turns the events of a list's bills into its news, each once."""

from datetime import datetime
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, column, rows, value
from hopper.queries.watchlists import lists, sittings
from hopper.queries.watchlists.lists import Watchlist

_SQL = sql.statements("watchlists")
#: Words match only what has been indexed, so a list that searches for some must wait for the next refresh.
_END = """
    SELECT CASE WHEN EXISTS (SELECT FROM watchlist_entries WHERE watchlist_id = %s AND coalesce(q, topic) NOTNULL)
                THEN events_indexed ELSE (SELECT coalesce(max(id), 0) FROM bill_events) END FROM promote_state"""


def gather(db: Connection, watchlist: Watchlist) -> None:
    """Whoever reads the news calls this first. Ids of one list's news are in commit order, as it holds the list."""
    with db.transaction():
        after, end = lists.lock(db, watchlist), value(db, _END, [watchlist.id])
        if end > after:
            _gather(db, watchlist, after, end)
            db.execute("UPDATE watchlists SET last_event_id = %s WHERE id = %s", [end, watchlist.id])
        sittings.gather(db, watchlist)


def _gather(db: Connection, watchlist: Watchlist, after: int, end: int) -> None:
    # These load SQLAlchemy, which a run that finds no event can do without.
    from hopper.queries.watchlists import entries, followed, happenings

    span = {"after": after, "end": end, "kinds": happenings.KINDS}
    why = followed.reasons(db, entries.entries_of(db, watchlist), column(db, _SQL["bills_with_events"], span))
    reader, news = happenings.Reader(db), []
    for change in (happenings.Change(**row) for row in rows(db, _SQL["changes"], span | {"bills": list(why)})):
        best = next((each for each in why[change.bill_id] if each.entry.after_event_id < change.event_id), None)
        if best and (lines := reader.lines(change, by_number=best.entry.kind == "bill")):
            news.append((watchlist.id, change.bill_id, change.seen_at, best.came_with, lines))
    db.cursor().executemany(
        "INSERT INTO watchlist_news (watchlist_id, bill_id, seen_at, came_with, lines) VALUES (%s, %s, %s, %s, %s)",
        news,
    )


def news_of(
    db: Connection, watchlist: Watchlist, after: int = 0, since: datetime = clock.EPOCH, limit: int | None = None
) -> list[dict[str, Any]]:
    """The latest first."""
    gather(db, watchlist)
    return rows(db, _SQL["news"], {"list": watchlist.id, "after": after, "since": since, "limit": limit})
