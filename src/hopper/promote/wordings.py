"""An operator's decisions on what wordings mean, and the doubtful clusters that ask for them."""

from collections.abc import Sequence
from typing import Any

from hopper import sql
from hopper.core.errors import Refused, UsageError
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.db import views
from hopper.db.connection import Connection, connect, rows
from hopper.db.wordings import note_new_lines, queue_bills_with
from hopper.promote.bills import relink_bills
from hopper.promote.job import Job, PromoteOptions
from hopper.records import ActionType
from hopper.records.timeline.masking import wording_of

# More would keep a browser waiting for minutes.
_MOST_BILLS_AT_ONCE = 20_000
_SQL = sql.statements("wordings")

#: A page of a list, and the length of the whole list.
Page = tuple[list[dict[str, Any]], int]


def _page(db: Connection, statement: str, **asked: Any) -> Page:
    found = rows(db, statement, asked)
    return found, max([row.pop("total") for row in found], default=0)


def doubtful_clusters(db: Connection, state: str = "", limit: int | None = None, offset: int = 0) -> Page:
    return _page(db, _SQL["doubtful"], state=state, cluster=None, limit=limit, offset=offset)


def decisions_made(db: Connection, state: str = "", limit: int | None = None, offset: int = 0) -> Page:
    return _page(db, _SQL["decisions"], state=state, limit=limit, offset=offset)


def doubtful_lines(db: Connection, cluster: int, state: str = "") -> list[str]:
    """One line for each of the cluster's wordings that waits for review."""
    found, _ = _page(db, _SQL["doubtful"], state=state, cluster=cluster, limit=1, offset=0)
    if not found:
        raise UsageError(f"Cluster {cluster} has nothing to review. See `hopper review actions`.")
    return [wording["example"] for wording in found[0]["wordings"]]


def retype_queued_bills(db: Connection, settings: Settings, outcome: Outcome) -> None:
    job = Job(db, settings, PromoteOptions(), outcome)
    # Records that are waiting in staging are left for `hopper promote`.
    job.sources = []
    relink_bills(job, job.jurisdictions)


def decide(settings: Settings, lines: Sequence[str], type_: ActionType | None, state: str = "") -> str:
    """Gives the lines' wordings a type in one legislature, or in all; None undoes that. Returns what was done."""
    examples = {wording_of(line): line for line in lines}
    if "" in examples:
        raise UsageError(f"{examples['']!r} says nothing of its own bill. Give an action's line as it is published.")
    asked = {"state": state, "wordings": list(examples), "examples": list(examples.values()), "type": type_}
    with connect(settings) as db:
        # The first time, this is slow, and promotion should not wait for it.
        note_new_lines(db)
        with db.transaction():
            Job(db, settings, PromoteOptions(), outcome := Outcome("all", "review")).lock()
            if not db.execute(_SQL["save_decision"] if type_ else _SQL["drop_decision"], asked).rowcount and not type_:
                raise UsageError("There is no such decision. See `hopper review actions --decided`.")
            bills = queue_bills_with(db, list(examples), state)
        if bills <= _MOST_BILLS_AT_ONCE:
            retype_queued_bills(db, settings, outcome)
            views.refresh(db, False)
    if outcome.refusals:
        raise Refused(f"The decision is stored, but: {outcome.refusals[0]}")
    subject = f"{next(iter(examples))!r} is" if len(examples) == 1 else f"{len(examples):,} wordings are"
    meaning = f"now {type_}" if type_ else "no longer decided"
    later = "" if bills <= _MOST_BILLS_AT_ONCE else " Run `hopper promote` to carry it out."
    where = f"In {state.upper()}" if state else "In every legislature"
    return f"{where}, {subject} {meaning}. That touches {counted(bills, 'bill')}.{later}"
