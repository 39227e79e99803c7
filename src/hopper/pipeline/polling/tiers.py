"""Works out each session's and each jurisdiction's tier, and stores them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from hopper import sql
from hopper.core import clock
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column, lock_until_commit
from hopper.pipeline.polling.calendar import INTERIM_DAYS, Verdict, date_hint, judge, sessions_of
from hopper.pipeline.polling.routes import Route, find_routes
from hopper.sourcekit.registry import Tier

_SQL = sql.statements("polling")
#: Vendors trail a legislature's own feed, so its bills may take some days to show as actions.
_AWAKE_AFTER_A_FEED_ITEM = timedelta(days=14)


def update_tiers(db: Connection, settings: Settings) -> None:
    """Writes only what has changed."""
    today = clock.today()
    routes = [route for route in find_routes(db, settings) if route.ready]
    with db.transaction():
        lock_until_commit(db, "tiers")
        by_session: dict[int, Counter[date]] = defaultdict(Counter)
        by_jurisdiction: dict[str, Counter[date]] = defaultdict(Counter)
        window = {"since": today - timedelta(days=INTERIM_DAYS), "today": today}
        for code, session_id, day, count in db.execute(_SQL["recent_actions"], window):
            by_session[session_id][day] += count
            by_jurisdiction[code][day] += count

        overrides: dict[str, Tier] = dict(db.execute("SELECT jurisdiction, tier FROM tier_overrides"))
        woken: dict[str, datetime] = dict(db.execute("SELECT jurisdiction, woken_at FROM jurisdiction_tiers"))
        codes = {*column(db, _SQL["with_data"]), *overrides, *(route.jurisdiction for route in routes)}
        hints = {code: date_hint(sessions_of(code, today), today) or _feed_hint(woken.get(code)) for code in codes}
        verdicts = {code: judge(by_jurisdiction[code], today, hints[code]) for code in codes}
        verdicts |= {code: Verdict(tier, "set by an operator") for code, tier in overrides.items()}
        _store_verdicts(db, verdicts)
        _store_intervals(db, routes, verdicts)

    # Outside the transaction, which would hold these rows against a promote that closes sessions.
    for session_id, code, closed, stored in db.execute("SELECT id, jurisdiction, closed, tier FROM sessions"):
        tier = judge(by_session[session_id], today, None if closed else hints.get(code)).tier
        if not closed:
            tier = overrides.get(code, tier)
        if tier != stored:
            db.execute("UPDATE sessions SET tier = %s WHERE id = %s", [tier, session_id])


def _feed_hint(woken_at: datetime | None) -> str | None:
    if woken_at and clock.now() - woken_at < _AWAKE_AFTER_A_FEED_ITEM:
        return f"its feed had news on {woken_at.date()}"
    return None


def _store_verdicts(db: Connection, verdicts: dict[str, Verdict]) -> None:
    db.execute("DELETE FROM jurisdiction_tiers WHERE jurisdiction <> ALL(%s)", [list(verdicts)])
    db.cursor().executemany(
        _SQL["store_tier"], [(code, *verdict, clock.now()) for code, verdict in sorted(verdicts.items())]
    )


def _store_intervals(db: Connection, routes: Sequence[Route], verdicts: dict[str, Verdict]) -> None:
    intervals: dict[tuple[str, str], timedelta | None] = dict.fromkeys(
        db.execute("SELECT source, jurisdiction FROM source_polls")
    )
    for route in routes:
        intervals[route.source, route.jurisdiction] = route.entry.poll_interval(verdicts[route.jurisdiction].tier)
    db.cursor().executemany(_SQL["store_interval"], [(*key, interval) for key, interval in intervals.items()])


def override(db: Connection, settings: Settings, jurisdiction: str, tier: Tier | None) -> None:
    """None hands the jurisdiction back to the calendar."""
    if tier:
        db.execute(
            "INSERT INTO tier_overrides VALUES (%s, %s) ON CONFLICT (jurisdiction) DO UPDATE SET tier = excluded.tier",
            [jurisdiction, tier],
        )
    else:
        db.execute("DELETE FROM tier_overrides WHERE jurisdiction = %s", [jurisdiction])
    update_tiers(db, settings)


def stored_tiers(db: Connection) -> dict[str, Tier]:
    return dict(db.execute("SELECT jurisdiction, tier FROM jurisdiction_tiers"))


def wake(db: Connection, jurisdiction: str, poll_now: bool) -> None:
    """A feed has news. A dormant legislature is polled at the next tick, and is interim from the next update."""
    with db.transaction():
        lock_until_commit(db, "tiers")
        db.execute("UPDATE jurisdiction_tiers SET woken_at = %s WHERE jurisdiction = %s", [clock.now(), jurisdiction])
        db.execute(_SQL["call_for_poll"], {"jurisdiction": jurisdiction, "poll_now": poll_now})
