"""What is held for each legislature."""

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.connection import Connection, rows
from hopper.queries.replies import Legislature
from hopper.records.sessions import session_title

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
