"""Notices a source that has fallen behind. A line stays the same while its fault lasts, so it can alert once."""

from collections.abc import Iterator
from datetime import timedelta

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.settings import Settings
from hopper.db.connection import Connection, value
from hopper.pipeline.polling.calendar import sessions_of
from hopper.pipeline.polling.sittings import is_in_session, stands_still
from hopper.pipeline.polling.standings import Standing, load_standings
from hopper.sourcekit.registry import load_registry

_MISSED_POLLS = 2
_GRACE = timedelta(hours=4)
#: Shorter than `calendar.ACTIVE_DAYS`, after which a stalled vendor looks like a legislature at rest.
_LONGEST_LULL = timedelta(days=7)
_AROUND_ADJOURNING = timedelta(days=30)


def late_jurisdictions(db: Connection, settings: Settings) -> set[str]:
    return {standing.route.jurisdiction for standing in load_standings(db, settings) if _late(standing)}


def silent_sources(db: Connection, settings: Settings) -> list[str]:
    """The sources that are behind for their tier, or bring nothing. Data that only ever came from files is not."""
    standings = load_standings(db, settings)
    silent = [(each.route.jurisdiction, line) for each in standings if (line := _late(each) or _stalled(db, each))]
    answering = {each.route.jurisdiction for each in standings if each.last_poll_at} - {code for code, _ in silent}
    return [*(line for _, line in silent), *_standing_still(db, sorted(answering)), *_late_money(db, settings)]


def _standing_still(db: Connection, codes: list[str]) -> Iterator[str]:
    """Judged by the actions' own dates, since a broken scraper may restamp old data, or was broken from the start."""
    today = clock.today()
    asked = {"states": [code for code in codes if is_in_session(code, today)], "today": today}
    for code, latest in db.execute(sql.statements("coverage")["latest_actions"], asked):
        if latest and stands_still(code, latest, today):
            yield (
                f"{JURISDICTIONS[code]} is in session, but its latest action is of {latest}, though its source "
                f"answers. Unless it is in recess, the source has stalled: see `hopper coverage --state {code}`."
            )


def _late_money(db: Connection, settings: Settings) -> list[str]:
    """Money has no tier, so it is always held to the active interval."""
    from hopper.datasets.catalog import DATASETS  # Late, because `hopper status` must start quickly.

    registry, steps = load_registry(settings), [f"ingest {dataset.main_step}" for dataset in DATASETS.values()]
    return [
        f"{source} has had no whole read since {since:%Y-%m-%d %H:%M} UTC. See `hopper status`, and that "
        f"`hopper up` is running; `hopper run {source}` reads it now."
        for source, since in db.execute(sql.statements("row_sets")["last_reads"], [list(DATASETS), steps])
        if clock.now() > since + _MISSED_POLLS * registry[source].poll_interval("active") + _GRACE
    ]


def _late(standing: Standing) -> str | None:
    route, since = standing.route, standing.last_poll_at or standing.first_due_at
    if not since or clock.now() <= since + _MISSED_POLLS * standing.interval + _GRACE:
        return None
    # A legislature that has just moved up a tier is due, but not yet late.
    if standing.first_due_at and clock.now() <= standing.first_due_at + _GRACE:
        return None
    remedy = (
        f"See `hopper status`, and that `hopper up` is running; `hopper run {route.source}` polls now."
        if route.ready
        else "Its key is not set: see `hopper doctor`."
    )
    return (
        f"{route.source} has had no successful poll of {JURISDICTIONS[route.jurisdiction]} "
        f"since {since:%Y-%m-%d %H:%M} UTC. {remedy}"
    )


def _stalled(db: Connection, standing: Standing) -> str | None:
    """A stalled vendor makes its legislature look at rest, so what counts is whether it was active at its last news."""
    source, code, today = standing.route.source, standing.route.jurisdiction, clock.today()
    if not (standing.last_poll_at and (standing.tier == "active" or standing.left_active_at)):
        return None
    last_news = value(db, sql.statements("polling")["last_news"], [source, code]) or clock.EPOCH
    if last_news > clock.now() - _LONGEST_LULL:
        return None
    if standing.tier != "active" and not clock.EPOCH < last_news <= (standing.left_active_at or clock.EPOCH):
        return None
    since = (clock.now() if standing.tier == "active" else last_news).date() - _AROUND_ADJOURNING
    if any(session.adjourns and since <= session.adjourns <= today for session in sessions_of(code, today)):
        return None
    return (
        f"{JURISDICTIONS[code]} was active, but {source} has brought nothing new for it in over {_LONGEST_LULL.days} "
        "days. Unless it is in recess, the vendor has stalled: compare with the legislature's own site."
    )
