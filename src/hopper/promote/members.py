"""Promotes members. Each person is worked out afresh from staging; only differences are written."""

from datetime import date

from hopper import sql
from hopper.core import clock, progress
from hopper.core.outcome import Fate
from hopper.db import views
from hopper.db.connection import column, value
from hopper.db.sync import upsert
from hopper.kinds.catalog import owned_by
from hopper.kinds.declarations import Writing
from hopper.kinds.people import identity
from hopper.kinds.people.identity import Person
from hopper.kinds.people.linking import queue_relinks
from hopper.kinds.people.member_rows import write_people
from hopper.kinds.people.profiles import Profile, profiles_of
from hopper.kinds.people.rosters import left_off_rosters, load_rosters
from hopper.kinds.people.tenure import turning_days
from hopper.kinds.referrals.links import load_committees
from hopper.kinds.staged import Staged
from hopper.promote import member_scope
from hopper.promote.bills import HELD, relink_bills
from hopper.promote.gates import check_offices
from hopper.promote.job import Job
from hopper.promote.roster_hold import held_jurisdictions
from hopper.promote.staged_records import EXCLUDED, account, parse, settle
from hopper.promote.writing import write_kind
from hopper.records import Member

NO_TERM = "no record gives this person a name and a seat"
_SQL = sql.statements("members")


def promote_members(job: Job) -> None:
    db, today = job.db, clock.today()
    check_offices(db)
    with db.transaction():
        job.lock()
        asked = {"sources": job.sources, "all": job.options.all_staging}
        targets = set(column(db, _SQL["jurisdictions_with_work"], asked)).intersection(job.jurisdictions)
        # Terms begin and end with no new record.
        if due_by_date := value(db, _SQL["due_by_date"], [today]):
            targets.update(column(db, "SELECT DISTINCT jurisdiction FROM entities_legislators"))
        if not targets:
            return
        promoted = _promote(job, targets, today, due_by_date)
    relink_bills(job, sorted(promoted))


def rework_people(job: Job, jurisdictions: set[str]) -> None:
    """Works these legislatures' people out again, as after a decision. Call it under the job's lock."""
    relink_bills(job, sorted(_promote(job, jurisdictions, clock.today(), due_by_date=False)))


def _promote(job: Job, targets: set[str], today: date, due_by_date: bool) -> set[str]:
    """Returns the jurisdictions that were written: the targets and any that their people also sit in, but none held."""
    db = job.db
    progress.report("promote members", 0, 3)
    # Taken before the records are read, so that a confirmation which comes later stays pending.
    db.execute(_SQL["take_confirmations"], [list(targets)])
    taken = db.execute(_SQL["take_rosters"], [clock.now(), list(targets)]).fetchall()
    rosters = load_rosters(db, "member", job.excluded_in)
    merges, splits = (db.execute(_SQL["decided_pairs"], [decision]).fetchall() for decision in ("merge", "split"))
    # First from these legislatures' own records, which is enough for most changes, and else from everyone's.
    for ids in member_scope.narrowings(db, targets) if not (due_by_date or job.options.all_staging) else [None]:
        records, counted = _records(job, targets, ids)
        people, doubts = identity.resolve((staged for staged in records if staged.record), merges, splits)
        profiles = profiles_of(people, rosters, today)
        if ids is None or member_scope.suffices(db, targets, profiles, counted):
            break
    targets = targets | _also_touched(job, [p for p in profiles if any(s.id in counted for s in p.person.records)])
    progress.report("promote members", 1, 3)

    held = held_jurisdictions(job, targets, profiles, records)
    targets -= held
    # Where a record no longer parses, its person cannot be told from one who has gone.
    unsure = {staged.belongs_to for staged in records if staged.error}
    fates = write_people(db, [p for p in profiles if targets & p.legislators.keys()], targets, keep_all_in=unsure)
    progress.report("promote members", 2, 3)

    _account(job, people, [staged for staged in records if staged.id in counted], fates, held)
    db.cursor().executemany(_SQL["put_roster_back"], [roster for roster in taken if roster[1] in held])
    for line in left_off_rosters(db, targets):
        job.outcome.warn(line)
    _save_doubts(job, doubts, targets)
    _write_other_kinds(job, targets)
    db.execute("UPDATE promote_state SET member_changes = member_changes + 1")
    queue_relinks(db, sorted(targets))
    _note_next_change(job, records, today, complete=due_by_date and not held)
    progress.report("promote members", 3, 3)
    return targets


def _write_other_kinds(job: Job, targets: set[str]) -> None:
    for kind in owned_by("jurisdiction"):
        for code in sorted(targets):
            query = _SQL["staged_rows"].format(table=f"{kind.name}_staging")
            asked = {"jurisdiction": code, "excluded": job.excluded_in(code), "ids": None}
            if records := parse(job, job.db.execute(query, asked)):
                writing = Writing(job.db, code, job.excluded_in(code), load_committees(job.db, code))
                changes = write_kind(job, kind, writing, {code: records})
                if changes.new or changes.changed:
                    views.mark_stale(job.db)


def _records(job: Job, targets: set[str], ids: list[int] | None) -> tuple[list[Staged[Member]], set[int]]:
    """Every record that has a say, and the ids of those that this run promotes and accounts for."""
    options = job.options
    in_other_years = set(
        column(
            job.db,
            "SELECT id FROM member_staging WHERE %s NOT BETWEEN session_year AND session_year + 1",
            [options.session_year],
        )
        if options.session_year
        else ()
    )
    scope = targets.intersection(job.jurisdictions)
    records, counted, left_over = [], set[int](), 0
    asked_rows = {"jurisdiction": None, "excluded": [], "ids": ids}
    parsed = parse(job, job.db.execute(_SQL["staged_rows"].format(table="member_staging"), asked_rows))
    waiting = [staged.record.keys[0] for staged in parsed if staged.pending and staged.record]
    known = set(column(job.db, "SELECT key FROM person_keys WHERE key IN (SELECT unnest(%s::text[]))", [waiting]))
    for staged in parsed:
        if staged.live and staged.source in job.excluded_in(staged.belongs_to):
            # It gives no member, but still fills gaps in another source's.
            staged.skipped = EXCLUDED
        asked = staged.source in job.sources and staged.belongs_to in scope and staged.id not in in_other_years
        if asked and (staged.pending or options.all_staging) and (options.only is None or staged.id in options.only):
            if options.limit and len(counted) >= options.limit:
                left_over += 1
            else:
                counted.add(staged.id)
        has_a_say = staged.skipped or not staged.pending or staged.error or staged.record.keys[0] in known
        if staged.id in counted or has_a_say:
            records.append(staged)
    if left_over:
        job.outcome.warn(f"Stopped at --limit of {options.limit:,} records, with {left_over:,} to go.")
    return records, counted


def _also_touched(job: Job, arriving: list[Profile]) -> set[str]:
    """Someone who moves to another legislature changes in both."""
    keys = [key for profile in arriving for key in profile.person.keys]
    return set(column(job.db, _SQL["jurisdictions_of_keys"], [keys])).union(*(p.legislators for p in arriving))


def _account(
    job: Job, people: list[Person], counted: list[Staged[Member]], fates: dict[Person, Fate], held: set[str]
) -> None:
    settled = {staged.id: staged for staged in counted if staged.belongs_to not in held}
    for person in people:
        fate = fates.get(person)
        mine = [staged for staged in person.records if staged.id in settled]
        if fate == "updated" and not mine:
            # A roster, the date or a decision changed them, and no record of their own.
            job.outcome.count(person.records[0].source, "member", fate)
        account(job, "member", mine, fate or "skipped", "" if fate else NO_TERM)
    account(job, "member", [staged for staged in counted if not staged.record], "skipped")
    account(
        job, "member", [staged for staged in counted if staged.record and staged.id not in settled], "skipped", HELD
    )
    settle(job, "member", list(settled.values()))


def _save_doubts(job: Job, doubts: list[identity.Doubt], targets: set[str]) -> None:
    db = job.db
    keys = [doubt.key for doubt in doubts]
    db.execute("DELETE FROM doubtful_people WHERE jurisdiction = ANY(%s) AND key <> ALL(%s)", [list(targets), keys])
    upsert(
        db,
        "doubtful_people",
        ("key",),
        (doubt._asdict() for doubt in doubts if doubt.jurisdiction in targets),
    )


def _note_next_change(job: Job, records: list[Staged[Member]], today: date, complete: bool) -> None:
    boundaries = (day for s in records if s.record for term in s.record.terms for day in turning_days(term))
    soonest = min((day for day in boundaries if day > today), default=None)
    if complete:
        job.db.execute(
            "UPDATE promote_state SET members_worked_out_on = %s, members_valid_until = %s", [today, soonest]
        )
    else:
        job.db.execute("UPDATE promote_state SET members_valid_until = least(members_valid_until, %s)", [soonest])
