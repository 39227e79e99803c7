"""Promotes committees and their seats."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hopper import sql
from hopper.db.connection import Connection, column
from hopper.db.sync import Children, Row, upsert
from hopper.kinds.declarations import Changes, Kind, Writing
from hopper.kinds.meetings.writing import settle_days
from hopper.kinds.people.rosters import Rosters, load_rosters
from hopper.kinds.referrals.links import load_committees, queue_relinks
from hopper.kinds.referrals.names import Committees, words_of
from hopper.kinds.staged import Staged, best_first
from hopper.records import Committee

_SEATS = Children("committee_memberships", ("committee_id", "legislator_id", "role", "rank"))


def _has_seats(staged: Staged[Committee], rosters: Rosters) -> bool:
    """Seats come in one list for a whole legislature. A committee has none once two lists have left it out."""
    if staged.record.seats is None:
        return False
    lists = [roster for roster in rosters.get(staged.belongs_to, ()) if roster.source == staged.source]
    return sum(staged.record.code not in roster.keys and roster.as_of >= staged.as_of for roster in lists) < 2


def _other_names(committee: Committee) -> list[str]:
    """Most are the name again, with its chamber or the word "Committee"."""
    by_words = {words_of(name): name for name in sorted(committee.other_names, key=len, reverse=True)}
    return sorted(name for words, name in by_words.items() if words != words_of(committee.name or ""))


def _mark_duplicates(committees: Mapping[str, dict[str, Any]], seats: Mapping[str, list[Row]]) -> None:
    """A source may list a committee under two ids. With one name, one chamber and the same members, it is one."""
    firsts: dict[tuple[Any, ...], dict[str, Any]] = {}
    for id_, row in sorted(committees.items()):
        members = frozenset(legislator_id for legislator_id, *_ in seats[id_])
        first = firsts.setdefault((row["name"], row["chamber"], row["parent_id"], members), row)
        if members and first is not row:
            row["duplicate_of"] = first["id"]
            first["other_names"] = sorted({*first["other_names"], *row["other_names"]})


def relink(db: Connection, before: Committees, now: Committees) -> None:
    """Queues the bills whose referrals may now link otherwise, and links the meetings again."""
    queue_relinks(db, before, now)
    settle_days(db, now, column(db, sql.statements("meetings")["all_days"], [now.jurisdiction]))


def _write(writing: Writing, by_jurisdiction: Mapping[str, list[Staged[Committee]]]) -> Changes:
    """Seats wait, in staging, for a member who has not arrived."""
    db, jurisdiction = writing.db, writing.jurisdiction
    rosters = load_rosters(db, "committee", lambda _: writing.excluded)
    records: dict[str, list[Staged[Committee]]] = defaultdict(list)
    for staged in by_jurisdiction[jurisdiction]:
        records[f"{jurisdiction}-{staged.record.code}"].append(staged)
    sitting: dict[str, int] = dict(db.execute(sql.statements("members")["sitting_by_key"], [jurisdiction]))
    known = set(column(db, "SELECT id FROM committees"))
    committees: dict[str, dict[str, Any]] = {}
    seats: dict[str, list[Row]] = {}
    for id_, staged_records in records.items():
        live = [staged.record for staged in best_first(staged_records)]
        if not (described := next((committee for committee in live if committee.name), None)):
            continue
        committees[id_] = {
            "id": id_,
            "jurisdiction": jurisdiction,
            "code": described.code,
            "name": described.name,
            "chamber": described.chamber,
            "parent_id": described.parent_code and f"{jurisdiction}-{described.parent_code}",
            "url": described.url,
            "other_names": _other_names(described),
            "duplicate_of": None,
        }
        listed = next((s.record.seats or () for s in best_first(staged_records) if _has_seats(s, rosters)), ())
        held = {
            sitting[seat.key]: seat
            for seat in sorted(listed, key=lambda seat: (-(seat.rank or 0), seat.role))
            if seat.key in sitting
        }
        seats[id_] = [(legislator_id, seat.role, seat.rank) for legislator_id, seat in held.items()]
    _mark_duplicates(committees, seats)
    changed = {id_ for (id_,) in upsert(db, "committees", ("id",), committees.values())} | _SEATS.replace(db, seats)
    if changed and (now := load_committees(db, jurisdiction)).known != writing.committees.known:
        relink(db, writing.committees, now)
    changes = Changes()
    for id_, staged_records in records.items():
        if id_ not in committees:
            changes.skipped |= {staged.id: "its committee is not described" for staged in staged_records}
        elif id_ in changed:
            bringer = max(staged_records, key=lambda staged: staged.pending)
            (changes.changed if id_ in known else changes.new).add(bringer.id)
    return changes


KIND = Kind(Committee, "jurisdiction", _write)
