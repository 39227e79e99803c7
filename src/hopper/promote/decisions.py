"""Stores an operator's link, merge or split, and carries it out in the same transaction.

A decision names source keys, never slugs or row ids, so it holds however the tables are rebuilt.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from hopper import sql
from hopper.core.errors import Refused, UsageError
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted, examples
from hopper.core.settings import Settings
from hopper.db import views
from hopper.db.connection import Connection, column, connect, rows, value
from hopper.kinds.people.linking import NOBODY, queue_relinks
from hopper.promote.bills import relink_bills
from hopper.promote.job import Job, PromoteOptions
from hopper.promote.members import rework_people
from hopper.promote.money import relink_money

_SQL = sql.statements("review")


@contextmanager
def deciding(settings: Settings, dry_run: bool = False) -> Iterator[Job]:
    """A decision that cannot be carried out is not stored."""
    with connect(settings) as db:
        job = Job(db, settings, PromoteOptions(), Outcome("all", "review"))
        # Records that are waiting in staging are left for `hopper promote`.
        job.sources = []
        with db.transaction(force_rollback=dry_run):
            job.lock()
            yield job
            if job.outcome.refusals:
                raise Refused(job.outcome.refusals[0])
        views.refresh(db, False)


def _key_of(db: Connection, typed: str) -> str:
    """A source key, from itself, from the id without its scheme, or from a slug."""
    if keys := column(db, _SQL["keys_with_id"], {"typed": typed}):
        if len(keys) > 1:
            raise UsageError(f"{typed} could be {' or '.join(keys)}. Give the whole key.")
        return str(keys[0])
    if key := value(db, _SQL["key_of_slug"], {"typed": typed}):
        return str(key)
    raise UsageError(f"Nobody has the key or slug {typed!r}. `hopper review` and the table person_keys show them.")


def _slug_of(db: Connection, key: str) -> str | None:
    return next(iter(column(db, "SELECT people_slug FROM person_keys WHERE key = %s", [key])), None)


def _rework(job: Job, pair: list[str]) -> list[str | None]:
    """Returns the slugs that the keys have afterwards."""
    rework_people(job, set(column(job.db, sql.statements("members")["jurisdictions_of_keys"], [pair])))
    relink_money(job)
    return [_slug_of(job.db, key) for key in pair]


def decide_people(settings: Settings, decision: Literal["merge", "split"], one: str, other: str) -> str:
    """Returns what was done, in words."""
    with deciding(settings) as job:
        db = job.db
        pair = sorted({_key_of(db, one), _key_of(db, other)})
        if len(pair) == 1:
            keys = column(db, "SELECT key FROM person_keys WHERE people_slug = %s ORDER BY 1", [_slug_of(db, pair[0])])
            raise UsageError(f"Both name the same record. That person's keys are {', '.join(keys)}.")
        db.execute(_SQL["save_person_decision"], [*pair, decision])
        first, second = _rework(job, pair)
        if decision == "merge" and first != second:
            raise UsageError("An earlier split keeps them apart. See `hopper review decisions`, and undo it first.")
    if decision == "merge":
        return f"{pair[0]} and {pair[1]} are now one person: {first}."
    return f"{pair[0]} ({first or 'not shown'}) and {pair[1]} ({second or 'not shown'}) are now two people."


def undo_people(settings: Settings, decision: Literal["merge", "split"], one: str, other: str) -> str:
    with deciding(settings) as job:
        # A key that was split off may belong to nobody who is shown, so the decisions are searched, not the people.
        if not (found := job.db.execute(_SQL["drop_person_decision"], [decision, [one, other]]).fetchone()):
            raise UsageError(f"There is no such {decision}. Give both keys as `hopper review decisions` shows them.")
        first, second = _rework(job, list(found))
    return f"The {decision} is undone: they are {'one person' if first == second else 'two people'}."


def _link_scope(state: str, name: str, session: str | None, chamber: str | None) -> dict[str, str | None]:
    typed = str(chamber or "")
    return {"state": state, "name": name, "session": session, "chamber": typed, "typed_chamber": typed}


def _relink(job: Job, state: str) -> None:
    job.db.execute("UPDATE promote_state SET member_changes = member_changes + 1")
    queue_relinks(job.db, [state])
    relink_bills(job, [state])


def decide_link(
    settings: Settings,
    state: str,
    name: str,
    person: str | None,
    session: str | None,
    chamber: str | None,
    override: bool = False,
    dry_run: bool = False,
) -> str:
    """`person` is None where the name is no legislator's. Only with `override` are linked uses taken too."""
    with deciding(settings, dry_run) as job:
        db, scope = job.db, _link_scope(state, name, session, chamber)
        sessions = column(db, _SQL["sessions_with_name"], scope)
        if not sessions:
            raise UsageError(f"No such sponsor or voter: {name!r}. Copy the name from `hopper review --state {state}`.")
        if len(sessions) > 1:
            # A surname means someone else from one session to the next.
            raise UsageError(f"{name!r} is in several sessions: {', '.join(sessions)}. Choose one with --session.")
        key = _key_of(db, person) if person else NOBODY
        if person and state not in column(db, sql.statements("members")["jurisdictions_of_keys"], [[key]]):
            raise UsageError(f"{person} has never sat in {state.upper()}. Choose one of its members.")
        scope["session"], meaning = sessions[0], _slug_of(db, key) if person else None
        apart = [] if chamber or override else column(db, _SQL["chamber_apart"], scope | {"slug": meaning})
        scope["chamber"] = next(iter(apart), scope["chamber"])
        # An earlier decision on this name gives way to this one, so what it settled counts as open.
        is_decided = value(db, _SQL["is_decided"], scope)
        if db.execute(_SQL["drop_link_decision"], scope).rowcount:
            _relink(job, state)
        before = rows(db, _SQL["uses_of_name"], scope)
        db.execute(_SQL["save_link_decision"], scope | {"key": key, "overrides": override})
        _relink(job, state)
        others = [use for use in before if use["slug"] not in (None, meaning)]
        were_open = _count_open(before)
        settled = were_open - (_count_open(rows(db, _SQL["uses_of_name"], scope)) if person else 0)
        if others and not (were_open or override or is_decided):
            raise UsageError(
                f"Every use of {name!r} is linked already: {_by_person(others)}. To take them, add --override."
            )
    said = f"In {state} {sessions[0]}, {name!r} {'would mean' if dry_run else 'now means'} {meaning or 'no legislator'}"
    if others and override:
        return f"{said} in {counted(settled, 'open use')}, and in place of {_by_person(others)}."
    said += f" in {counted(settled, 'open use')}."
    if apart:
        said += " That holds for their own chamber's bills and votes, since a namesake sits in the other."
    return f"{said} These stay unless you add --override: {_by_person(others)}." if others else said


def _count_open(uses: list[dict[str, Any]]) -> int:
    return sum(not use["slug"] for use in uses)


def _by_person(uses: list[dict[str, Any]]) -> str:
    bills = defaultdict(list)
    for use in uses:
        bills[use["slug"]].append(use["identifier"])
    return "; ".join(
        f"{slug} in {counted(len(its), 'use')} ({examples(list(dict.fromkeys(its)))})" for slug, its in bills.items()
    )


def undo_link(settings: Settings, state: str, name: str, session: str | None, chamber: str | None) -> str:
    with deciding(settings) as job:
        if not job.db.execute(_SQL["drop_link_decision"], _link_scope(state, name, session, chamber)).rowcount:
            raise UsageError(f"There is no such link of {name!r}. See `hopper review decisions`.")
        _relink(job, state)
    return f"The link is undone: {name!r} is matched by the rules again."
