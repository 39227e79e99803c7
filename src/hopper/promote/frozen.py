"""A session whose staging is archived is frozen: merging what little is staged would undo its bills."""

import shlex

from hopper import sql
from hopper.core.settings import Settings
from hopper.db.connection import Connection, value
from hopper.kinds.sessions import Session
from hopper.promote.job import Job

_SQL = sql.statements("archives")


def thaw_command(db: Connection, settings: Settings, session_id: int) -> str | None:
    """None unless the session is frozen."""
    file = value(db, "SELECT file FROM session_archives WHERE session_id = %s", [session_id])
    return f"hopper import {shlex.quote(str(settings.hopper_home / file))}" if file else None


def skip_if_frozen(job: Job, session: Session) -> bool:
    """Accounts for the records that wait for a frozen session. They stay pending."""
    if not (command := thaw_command(job.db, job.settings, session.id)):
        return False
    asked = {"session_id": session.id, "sources": job.sources, "all": job.options.all_staging}
    for source, kind, count in job.db.execute(_SQL["waiting"], asked):
        job.outcome.count(source, kind, "skipped", f"{session} is archived, and frozen until `{command}`", count)
    return True
