"""Where the sources of one session disagree. It reads staging, so an excluded source has its say too."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import get_args

from hopper import sql
from hopper.audit.disagreements import Account, Named, Topic, disagreements
from hopper.core import clock
from hopper.core.errors import Refused, UsageError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.outcome import Outcome
from hopper.core.phrases import in_number_order
from hopper.core.settings import Settings
from hopper.db import exclusions
from hopper.db.connection import Connection, column
from hopper.kinds.bills.merge import merge_bill
from hopper.kinds.people.linking import SessionLinker, load_directory
from hopper.kinds.sessions import Session, load_sessions
from hopper.kinds.staged import Staged
from hopper.promote.frozen import thaw_command
from hopper.promote.job import Job, PromoteOptions
from hopper.promote.sessions import map_new_sessions
from hopper.promote.staged_records import parse
from hopper.queries.held_sessions import held_sessions, sessions_called
from hopper.records import Bill
from hopper.records.timeline import Timeline, timeline_of
from hopper.sources.catalog import source_named

TOPICS: tuple[Topic, ...] = get_args(Topic)
_BILLS_AT_A_TIME = 200
_SQL = sql.statements("compare")
_BILLS = sql.statements("bills")


@dataclass
class Side:
    source: str
    bills: int
    excluded: bool
    #: Of its newest record. An older copy explains most differences.
    as_of: datetime | None
    #: What it has for no bill of the session, which is said here once and not for each bill.
    lacks: list[Topic]


@dataclass
class Disagreement:
    identifier: str
    topic: Topic
    #: By source.
    says: dict[str, str]


@dataclass
class Comparison:
    jurisdiction: str
    session: str
    #: All that can be compared, newest first.
    sessions: list[str]
    sources: list[Side]
    bills: int
    agreeing: int
    counts: dict[Topic, int]
    disagreements: list[Disagreement]


def shared_legislatures(db: Connection) -> list[str]:
    return column(db, _SQL["shared_legislatures"])


def compare(
    db: Connection, settings: Settings, jurisdiction: str, session: str | None = None, sources: Sequence[str] = ()
) -> Comparison:
    """By default the newest session that two sources have, and every source that has it."""
    for name in sources:
        source_named(settings, name)
    if len(set(sources)) == 1:
        raise UsageError("One source cannot disagree with itself. Name two, or none for all.")
    job = Job(db, settings, PromoteOptions(), Outcome("all", "compare"))
    # A session that was never promoted gets its row only for the length of this comparison.
    with db.transaction(force_rollback=True):
        if any(row[1] == jurisdiction for row in db.execute(_BILLS["unmapped_sessions"], {"all": False})):
            job.lock()
            map_new_sessions(db, job.catalog, all_staging=False)
        shared = _shared_sessions(job, jurisdiction, sources)
        chosen = _choose(db, shared, jurisdiction, session)
        if command := thaw_command(db, settings, chosen.id):
            raise Refused(f"{chosen} is archived. Run `{command}` first.")
        return _compare_session(job, chosen, shared[chosen], [found.name for found in shared])


def _shared_sessions(job: Job, jurisdiction: str, sources: Sequence[str]) -> dict[Session, list[str]]:
    """Each with its sources, best first."""
    by_id = {session.id: session for session in load_sessions(job.db, jurisdiction)}
    wanted = sorted(set(sources or job.catalog), key=lambda name: (job.ranks.get(name, math.inf), name))
    held = {
        by_id[id_]: [name for name in wanted if name in names]
        for id_, names in job.db.execute(_SQL["sessions"], [jurisdiction])
    }
    return {session: names for session, names in held.items() if len(names) > 1}


def _choose(db: Connection, shared: dict[Session, list[str]], jurisdiction: str, name: str | None) -> Session:
    place = JURISDICTIONS[jurisdiction]
    if not shared:
        raise Refused(f"No session of {place} is staged from two sources. Ingest or import another source of it.")
    held = [each for each in held_sessions(db, even_if_empty=True) if each.jurisdiction == jurisdiction]
    ids = {each.id for each in (sessions_called(name, held) if name else held)}
    if not (named := [session for session in shared if session.id in ids]):
        choices = ", ".join(session.name for session in shared)
        raise UsageError(f"{place} has no session {name!r} from two sources. Choose from {choices}.")
    return named[0]


def _compare_session(job: Job, session: Session, sources: list[str], sessions: list[str]) -> Comparison:
    linker = SessionLinker(load_directory(job.db, session.jurisdiction), session)
    glossary = job.glossary(session.jurisdiction)
    accounts: dict[str, dict[str, Account]] = {source: {} for source in sources}
    newest = dict.fromkeys(sources, clock.EPOCH)
    for source, identifier, records in _records(job, session, sources):
        bill = merge_bill(records).bill
        accounts[source][identifier] = _account(bill, timeline_of(session.jurisdiction, bill, glossary), linker)
        newest[source] = max(newest[source], *(record.as_of for record in records))
    excluded = exclusions.load(job.db)
    sides = []
    for source, held in accounts.items():
        if "sponsors" in (lacks := _lacking(list(held.values()))):
            accounts[source] = {number: replace(account, sponsors=None) for number, account in held.items()}
        as_of = newest[source] if newest[source] > clock.EPOCH else None
        sides.append(Side(source, len(held), session.jurisdiction in excluded.get(source, ()), as_of, lacks))
    identifiers = sorted(set().union(*accounts.values()), key=in_number_order)
    found = [
        Disagreement(identifier, topic, says)
        for identifier in identifiers
        for topic, says in disagreements({source: held.get(identifier) for source, held in accounts.items()})
    ]
    counts = Counter(one.topic for one in found)
    return Comparison(
        session.jurisdiction,
        session.name,
        sessions,
        sides,
        bills=len(identifiers),
        agreeing=len(identifiers) - len({one.identifier for one in found}),
        counts={topic: counts[topic] for topic in TOPICS},
        disagreements=found,
    )


def _records(job: Job, session: Session, sources: list[str]) -> Iterator[tuple[str, str, list[Staged[Bill]]]]:
    """Each source's live records of each bill."""
    identifiers = column(job.db, _SQL["identifiers"], [session.id, sources])
    query = _BILLS["staged_rows"].format(table="bill_staging", payload="coalesce(s.detail_json, s.list_json)")
    unwanted = [name for name in job.catalog if name not in sources]
    for start in range(0, len(identifiers), _BILLS_AT_A_TIME):
        asked = {"session_id": session.id, "identifiers": identifiers[start : start + _BILLS_AT_A_TIME]}
        grouped = defaultdict(list)
        for staged in parse(job, job.db.execute(query, asked | {"excluded": unwanted})):
            if staged.source in sources and staged.live:
                grouped[staged.source, staged.belongs_to].append(staged)
        yield from ((source, identifier, records) for (source, identifier), records in grouped.items())


def _account(bill: Bill, timeline: Timeline, linker: SessionLinker) -> Account:
    dated = [step.action for step in timeline.steps if step.action.date]
    introduced = bill.introduced_date or (dated[0].date if dated else None)
    people: dict[bool, dict[str, Named]] = {False: {}, True: {}}
    for sponsor in bill.sponsors:
        link, is_person = linker.link_sponsor(sponsor, bill, introduced)
        if is_person:
            named = Named(sponsor.name, link.person.id if link.person else None, sponsor.role in ("primary", None))
            people[bool(sponsor.withdrawn_date)].setdefault(link.key, named)
    return Account(
        status=timeline.status if bill.actions or bill.stated_status else None,
        latest_date=dated[-1].date if dated else bill.last_action_date,
        latest_action=dated[-1].description if dated else "",
        # A list entry names no sponsor, which is not to say that the bill has none.
        sponsors=tuple(people[False].values()) if bill.sponsors or bill.actions else None,
        withdrawn=tuple(people[True].values()),
        lists_only_leads=bill.sponsors_are_partial,
    )


def _lacking(accounts: list[Account]) -> list[Topic]:
    carried: dict[Topic, bool] = {
        "status": any(account.status for account in accounts),
        "sponsors": any(account.sponsors for account in accounts),
        "latest_action": any(account.latest_date for account in accounts),
    }
    return [topic for topic, has_it in carried.items() if not has_it]
