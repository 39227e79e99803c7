"""Stores an operator's word on which committee a name means, and carries it out in the same transaction."""

from hopper import sql
from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.db import views
from hopper.kinds.committees import relink
from hopper.kinds.referrals.links import load_committees
from hopper.kinds.referrals.names import Committees
from hopper.promote.bills import relink_bills
from hopper.promote.decisions import deciding
from hopper.promote.job import Job

_SQL = sql.statements("referrals")


def _scope(state: str, name: str, chamber: str | None) -> dict[str, str]:
    return {"state": state, "name": " ".join(name.lower().split()), "chamber": chamber or ""}


def _carry_out(job: Job, before: Committees) -> None:
    relink(job.db, before, load_committees(job.db, before.jurisdiction))
    relink_bills(job, [before.jurisdiction])
    views.mark_stale(job.db)


def decide_committee(settings: Settings, state: str, name: str, chamber: str | None, id_: str | None) -> str:
    """With no `id_`, the name is that of no committee that is loaded. Returns what was done, in words."""
    with deciding(settings) as job:
        before = load_committees(job.db, state)
        scope, known = _scope(state, name, chamber), before.known
        if id_ and id_ not in known:
            raise UsageError(f"{state.upper()} has no committee {id_!r}. Look its id up in /api/committees.")
        used = [*job.db.execute(_SQL["names_in_use"], [state]), *job.db.execute(_SQL["names_of_meetings"], [state])]
        chambers = {its or "" for printed, its, *_ in used if printed.lower() == scope["name"]}
        if not chambers or (chamber and chamber not in chambers):
            raise UsageError(f"No bill of {state.upper()} names {name!r} so. Give it as `hopper review` shows it.")
        if id_ and not chamber and len(chambers) > 1:
            raise UsageError(f"More than one chamber uses the name {name!r}. Say which with --chamber.")
        # The other chamber may come to use the name for a committee of its own.
        scope["chamber"] = chamber or (chambers.pop() if id_ else "")
        job.db.execute(_SQL["decide"], scope | {"committee_id": id_})
        _carry_out(job, before)
    return f"{name!r} now means {f'{known[id_].name} ({id_})' if id_ else 'no committee'}."


def undo_committee(settings: Settings, state: str, name: str, chamber: str | None) -> str:
    with deciding(settings) as job:
        before = load_committees(job.db, state)
        if not job.db.execute(_SQL["undecide"], _scope(state, name, chamber)).rowcount:
            raise UsageError(f"There is no decision on {name!r}. See `hopper review decisions`.")
        _carry_out(job, before)
    return f"The decision on {name!r} is undone."
