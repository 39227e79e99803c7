"""What is held for each legislature."""

from hopper import clock, sql
from hopper.queries.shapes import Legislature
from hopper.records.jurisdictions import JURISDICTIONS
from hopper.records.sessions import session_title
from hopper.store.database import Connection, rows

_SQL = sql.statements("reading")


def legislatures(db: Connection, *codes: str) -> list[Legislature]:
    """These, or all 53 with Congress first; an empty one has `bills == 0`."""
    params = {"states": list(codes or JURISDICTIONS), "today": clock.today()}
    found = rows(db, _SQL["legislatures"], params)
    sessions = {session["id"]: session for row in found for session in row["sessions"]}
    for session in sessions.values():
        session["title"] = session_title(session["jurisdiction"], session["name"])
    for counts in rows(db, _SQL["outcomes"], [list(sessions)]):
        sessions[counts["session_id"]] |= counts
    return [Legislature(**row, name=JURISDICTIONS[row["jurisdiction"]]) for row in found]
