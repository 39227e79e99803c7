"""The views and the search index, refreshed only when something has changed."""

from collections.abc import Collection

from hopper import sql
from hopper.core import clock
from hopper.db import vote_counts
from hopper.db.connection import Connection, column, holding_lock, value

#: It sums every contribution, and those change far less often than bills.
_MONEY_VIEW = "mv_campaign_money"
_SQL = sql.statements("views")


def mark_stale(db: Connection, bill_ids: Collection[int] = ()) -> None:
    """Name every bill that changed: a refresh looks at no other."""
    if bill_ids:
        db.execute("INSERT INTO bills_to_refresh VALUES (%s)", [list(bill_ids)])
    db.execute("UPDATE promote_state SET changes = changes + 1")


def mark_sessions_stale(db: Connection, session_ids: list[int]) -> None:
    db.execute(_SQL["mark_sessions"], [session_ids])
    mark_stale(db)


def mark_money_stale(db: Connection) -> None:
    db.execute("UPDATE promote_state SET changes = changes + 1, money_change = changes + 1")


def are_stale(db: Connection) -> bool:
    return bool(value(db, "SELECT changes <> changes_in_views FROM promote_state"))


def refresh(db: Connection, force: bool = False) -> list[str]:
    """Returns the views that were refreshed. Readers are never blocked."""
    with holding_lock(db, "refresh"):
        if not (force or are_stale(db)):
            return []
        [(changes, has_new_money)] = db.execute("SELECT changes, money_change > changes_in_views FROM promote_state")
        names = column(
            db,
            "SELECT quote_ident(matviewname) FROM pg_matviews "
            "WHERE schemaname = current_schema() AND matviewname LIKE 'mv\\_%' ORDER BY 1",
        )
        names = [name for name in names if name != _MONEY_VIEW or has_new_money or force]
        has_bills_due = force or value(db, "SELECT EXISTS (SELECT FROM bills_to_refresh)")
        by_bill = _refresh_bills(db, force) if has_bills_due else []
        by_day = vote_counts.refresh(db, force)
        for name in names:
            db.execute(f"REFRESH MATERIALIZED VIEW CONCURRENTLY {name}")
        db.execute("UPDATE promote_state SET changes_in_views = %s, refreshed_at = %s", [changes, clock.now()])
        return by_bill + by_day + names


def _refresh_bills(db: Connection, force: bool) -> list[str]:
    """In one transaction, so that lists, details and search always agree."""
    with db.transaction():
        last_event = value(db, "SELECT coalesce(max(id), 0) FROM bill_events")
        if force:
            db.execute(_SQL["mark_all"])
        db.execute(_SQL["take_due"])
        db.execute(_SQL["add_to_totals"], [-1])
        if force:
            db.execute(_SQL["clear_totals"])
        db.execute(_SQL["list_bills"])
        db.execute(_SQL["detail_bills"])
        db.execute(_SQL["add_to_totals"], [1])
        for statement in (_SQL["index_words"], _SQL["index_days"], _SQL["settle"]):
            db.execute(statement)
        db.execute("DROP TABLE due, outdated")
        db.execute("UPDATE promote_state SET events_indexed = %s", [last_event])
    return ["mv_bill_detail", "mv_bills_list", "mv_legislator_profiles", "mv_session_counts"]
