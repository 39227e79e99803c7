"""Finds the bill of each text and roll call that names it by a vendor's id alone, whichever came first."""

from hopper import sql
from hopper.core import clock
from hopper.db.connection import lock_until_commit, rows, value
from hopper.kinds.catalog import owned_by
from hopper.promote.job import Job

NO_STAGED_BILL = "its bill has not been staged"
_SQL = sql.statements("placing")


def place_by_vendor_id(job: Job) -> None:
    """Call it under the job's lock. Those whose bill is still missing stay in staging."""
    db = job.db
    for name in job.sources:
        if not (field := job.catalog[name].bill_id_field):
            continue
        lock_until_commit(db, "staging")
        asked = {"formats": list(job.shapes[name]), "now": clock.now()}
        renamed = rows(db, _SQL["retire_old_names"].format(source=name, field=field), asked)
        staged = {shape.kind for shape in job.shapes[name].values()}
        for kind in (kind.name for kind in owned_by("bill", "session") if kind.name in staged):
            names = {"source": name, "kind": kind, "field": field}
            db.cursor().executemany(_SQL["unplace"].format(**names), renamed)
            db.execute(_SQL["place"].format(**names))
            if waiting := value(db, _SQL["unplaced"].format(**names)):
                job.outcome.count(name, kind, "skipped", NO_STAGED_BILL, waiting)
