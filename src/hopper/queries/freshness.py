"""How current an answer is."""

from collections.abc import Sequence

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, rows, value
from hopper.queries.replies import Freshness


def freshness(db: Connection, states: Sequence[str] = ()) -> Freshness:
    """Of these jurisdictions, or of all."""
    params = {"states": list(states) or None, "today": clock.today()}
    return Freshness(**rows(db, sql.statements("reading")["freshness"], params)[0])


def data_version(db: Connection) -> str:
    """Differs after anything has been promoted or refreshed."""
    return str(value(db, "SELECT (changes, changes_in_views, refreshed_at)::text FROM promote_state"))


def describe(fresh: Freshness) -> str:
    polled = f"Polled {fresh.polled_at:%Y-%m-%d %H:%M} UTC" if fresh.polled_at else "Never polled"
    newest = f"the newest action is of {fresh.latest_action_date}" if fresh.latest_action_date else "no action is held"
    due = " Newer changes wait for `hopper refresh`." if fresh.refresh_due else ""
    return f"{polled}; {newest}.{due}"
