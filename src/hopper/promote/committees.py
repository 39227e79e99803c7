"""Promotes committees and their seats."""

from collections import defaultdict
from collections.abc import Collection

from hopper import sql
from hopper.outcome import Fate
from hopper.promote.job import Job
from hopper.promote.rosters import Rosters
from hopper.promote.staged import Staged, account, best_first, parse, settle
from hopper.records import Committee
from hopper.store.database import column
from hopper.store.sync import Children, Row, upsert

_SEATS = Children("committee_memberships", ("committee_id", "legislator_id", "role", "rank"))


def _has_seats(staged: Staged[Committee], rosters: Rosters) -> bool:
    """Seats come in one list for a whole legislature. A committee has none once two lists have left it out."""
    if not (staged.live and staged.record.seats is not None):
        return False
    lists = [roster for roster in rosters.get(staged.belongs_to, ()) if roster.source == staged.source]
    return sum(staged.record.code not in roster.keys and roster.as_of >= staged.as_of for roster in lists) < 2


def promote_committees(job: Job, jurisdictions: Collection[str], rosters: Rosters) -> bool:
    """Returns whether anything changed. Seats wait, in staging, for a member who has not arrived."""
    db = job.db
    records: dict[str, list[Staged[Committee]]] = defaultdict(list)
    for staged in parse(job, db.execute(sql.statements("members")["staged_rows"].format(table="committee_staging"))):
        if staged.belongs_to in jurisdictions:
            records[f"{staged.belongs_to}-{staged.record.code if staged.live else ''}"].append(staged)
    if not records:
        return False
    sitting = {
        (jurisdiction, key): id_
        for jurisdiction, key, id_ in db.execute(
            "SELECT jurisdiction, key, id FROM person_keys JOIN entities_legislators USING (people_slug) WHERE active"
        )
    }
    known = set(column(db, "SELECT id FROM committees"))
    committees = {}
    seats: dict[str, list[Row]] = {}
    for id_, staged_records in records.items():
        live = [staged.record for staged in best_first(staged_records) if staged.live]
        if not (described := next((committee for committee in live if committee.name), None)):
            continue
        jurisdiction = staged_records[0].belongs_to
        committees[id_] = {
            "id": id_,
            "jurisdiction": jurisdiction,
            "code": described.code,
            "name": described.name,
            "chamber": described.chamber,
            "parent_id": described.parent_code and f"{jurisdiction}-{described.parent_code}",
            "url": described.url,
        }
        listed = next((s.record.seats or () for s in best_first(staged_records) if _has_seats(s, rosters)), ())
        held = {
            sitting[jurisdiction, seat.key]: seat
            for seat in sorted(listed, key=lambda seat: (-(seat.rank or 0), seat.role))
            if (jurisdiction, seat.key) in sitting
        }
        seats[id_] = [(legislator_id, seat.role, seat.rank) for legislator_id, seat in held.items()]
    changed = {id_ for (id_,) in upsert(db, "committees", ("id",), committees.values())} | _SEATS.replace(db, seats)
    for id_, staged_records in records.items():
        fate: Fate = "inserted" if id_ not in known else "updated" if id_ in changed else "unchanged"
        account(
            job,
            "committee",
            staged_records,
            fate,
            "" if id_ in committees else "its committee is not described",
        )
    settle(job, "committee", [staged for staged_records in records.values() for staged in staged_records])
    return bool(changed)
