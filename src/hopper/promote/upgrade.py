"""After an upgrade, has the next promote apply the new rules to what is already staged."""

from collections.abc import Iterator

from hopper import sql
from hopper.core.code_version import digest_of
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.db.connection import Connection, value
from hopper.promote.frozen import thaw_command
from hopper.promote.job import Job

#: The packages that decide what staged records become.
_RULES = ("legislatures", "records", "files", "sourcekit", "sources", "kinds", "promote", "sql")
_SQL = sql.statements("upgrade")


def fingerprint() -> str:
    return digest_of(*_RULES)


def queue_for_new_rules(job: Job) -> None:
    if value(job.db, "SELECT rules FROM promote_state") != fingerprint():
        with job.db.transaction():
            job.lock()
            if job.db.execute(_SQL["note_rules"], {"rules": fingerprint()}).rowcount:
                job.db.execute(_SQL["queue_everything"])


def under_older_rules(db: Connection, settings: Settings) -> Iterator[str]:
    is_upgraded = value(db, "SELECT rules FROM promote_state") != fingerprint()
    waiting = 0
    for session_id, name, bills in db.execute(_SQL["sessions_behind"], [is_upgraded]):
        if command := thaw_command(db, settings, session_id):
            yield f"{name} is frozen, and was promoted under older rules. Run `{command}`, then `hopper promote`."
        else:
            waiting += bills
    if waiting:
        yield f"This release's rules have not been applied to {counted(waiting, 'bill')}. Run `hopper promote`."
