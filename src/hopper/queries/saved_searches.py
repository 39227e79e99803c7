"""A saved search is a watchlist of one search, whose news goes to the operator's own webhook."""

from typing import Any

from hopper.core.errors import UsageError
from hopper.db.connection import Connection, rows, value
from hopper.queries.watchlists import entries, lists

_SAVED = f"""
    SELECT w.id, name, q AS query, topic, state FROM watchlists w JOIN watchlist_entries e ON e.watchlist_id = w.id
    WHERE kind = 'search' AND EXISTS (
        SELECT FROM watchlist_destinations WHERE watchlist_id = w.id AND service = '{lists.OPERATORS_WEBHOOK}')
    ORDER BY name, e.id"""


def saved(db: Connection) -> list[dict[str, Any]]:
    return rows(db, _SAVED)


def _is_only_a_search(db: Connection, watchlist: lists.Watchlist) -> bool:
    held = value(db, "SELECT count(*) FROM watchlist_entries WHERE watchlist_id = %s", [watchlist.id])
    return held == 1 and any(search["id"] == watchlist.id for search in saved(db))


def save(db: Connection, name: str, q: str | None, topic: str | None, state: str | None) -> None:
    """A search that is saved again keeps its place."""
    search = entries.checked_search(q, topic, state)
    with db.transaction():
        if not (watchlist := lists.find(db, name)):
            watchlist = lists.find_or_create(db, name)
            entries.add_search(db, watchlist, q, topic, state)
            statement = "INSERT INTO watchlist_destinations (watchlist_id, service, last_news_id) VALUES (%s, %s, 0)"
            db.execute(statement, [watchlist.id, lists.OPERATORS_WEBHOOK])
        elif _is_only_a_search(db, watchlist):
            statement = "UPDATE watchlist_entries SET (q, topic, state) = (%s, %s, %s) WHERE watchlist_id = %s"
            db.execute(statement, [*search.values(), watchlist.id])
        else:
            raise _more_than_a_search(watchlist)


def remove(db: Connection, name: str) -> None:
    if not (watchlist := lists.find(db, name)):
        raise UsageError(f"No search is saved as {name!r}. See `hopper searches`.")
    if not _is_only_a_search(db, watchlist):
        raise _more_than_a_search(watchlist)
    lists.delete(db, watchlist)


def _more_than_a_search(watchlist: lists.Watchlist) -> UsageError:
    return UsageError(f"{watchlist.name!r} is a watchlist, not just a saved search. Change it with `hopper watchlist`.")
