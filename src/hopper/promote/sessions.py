"""Maps each source's name for a session to one row, and notices when a session has closed."""

from datetime import date, timedelta

from hopper import sql
from hopper.core import clock
from hopper.db import views
from hopper.db.connection import Connection, value
from hopper.kinds.sessions import Session, load_sessions, traits_of
from hopper.legislatures import legislature
from hopper.records.sessions import SessionTraits, known_sessions
from hopper.sourcekit.steps import Source

# A governor has some weeks to sign, and the published adjournment date is often only a plan.
_QUIET_BEFORE_CLOSED = timedelta(days=45)


def map_new_sessions(db: Connection, sources: dict[str, Source], all_staging: bool) -> None:
    for source, jurisdiction, name, year in db.execute(
        sql.statements("bills")["unmapped_sessions"], {"all": all_staging}
    ).fetchall():
        traits = traits_of(sources[source], jurisdiction, name, year)
        if session := _find(db, source, jurisdiction, traits):
            session_id = session.id
            query = "SELECT source, name FROM session_names WHERE session_id = %s"
            claims = [
                _claim(sources[other], jurisdiction, its_name)
                for other, its_name in db.execute(query, [session_id])
                if other in sources
            ]
            if _claim(sources[source], jurisdiction, name) > max(claims, default=0):
                _redescribe(db, session, traits)
        else:
            session_id = value(
                db,
                "INSERT INTO sessions (jurisdiction, name, start_year, end_year, special, ordinal) "
                "VALUES (%s, %s, %s, %s, %s, %s) RETURNING id",
                [jurisdiction, traits.name, traits.start_year, traits.end_year, traits.special, traits.ordinal],
            )
        db.execute("INSERT INTO session_names VALUES (%s, %s, %s, %s)", [source, jurisdiction, name, session_id])


def _find(db: Connection, source: str, jurisdiction: str, traits: SessionTraits) -> Session | None:
    sessions = load_sessions(db, jurisdiction)
    if same_name := [session for session in sessions if session.name == traits.name]:
        return same_name[0]
    known = known_sessions(jurisdiction)
    if traits.name in known:
        return None
    # A source never has two names for one session.
    taken = {id_ for (id_,) in db.execute("SELECT session_id FROM session_names WHERE source = %s", [source])}
    alike = [s for s in sessions if s.id not in taken and s.name not in known and s.traits.is_like(traits)]
    return alike[0] if len(alike) == 1 else None


def _claim(source: Source, jurisdiction: str, name: str) -> int:
    """The highest claim names a session whenever it arrives, so that the order of loading does not show."""
    if not source.describe_session:
        return 2
    return 0 if source.describe_session(jurisdiction, name).provisional else 1


def _redescribe(db: Connection, session: Session, traits: SessionTraits) -> None:
    if (session.name, session.end_year) == (traits.name, traits.end_year):
        return
    db.execute("UPDATE sessions SET name = %s, end_year = %s WHERE id = %s", [traits.name, traits.end_year, session.id])
    for table in ("entities_bills", "roll_calls"):
        db.execute(f"UPDATE {table} SET session = %s WHERE session_id = %s", [traits.name, session.id])
    db.execute(
        "UPDATE link_decisions SET session = %s WHERE jurisdiction = %s AND session = %s",
        [traits.name, session.jurisdiction, session.name],
    )
    views.mark_sessions_stale(db, [session.id])


def last_day(session: Session) -> date:
    if day := legislature(session.jurisdiction).sessions.january_start:
        return date(session.end_year + 1, 1, day)
    return session.traits.adjourns or date(session.end_year, 12, 31)


def is_closed(session: Session, latest_action: date | None, today: date) -> bool:
    if legislature(session.jurisdiction).sessions.january_start:
        return today > last_day(session)
    return today > max(last_day(session), latest_action or date.min) + _QUIET_BEFORE_CLOSED


def close_sessions(db: Connection) -> None:
    today, statements = clock.today(), sql.statements("bills")
    latest: dict[int, date | None] = dict(db.execute(statements["latest_actions"], [today]))
    standing = [
        (
            session.id,
            is_closed(session, latest.get(session.id), today),
            clock.end_of(last_day(session)) if today > last_day(session) else None,
        )
        for session in load_sessions(db)
    ]
    if standing and db.execute(statements["close_sessions"], list(map(list, zip(*standing, strict=True)))).rowcount:
        views.mark_stale(db)
