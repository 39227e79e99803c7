"""Promotes the roll calls that are staged under a batch of identifiers, whether or not those name bills."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Any

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.db import vote_counts
from hopper.db.connection import Connection, column
from hopper.db.sync import Children, upsert
from hopper.kinds.declarations import Changes, Kind, Writing
from hopper.kinds.roll_calls import identity, rolls
from hopper.kinds.roll_calls.identity import Marks
from hopper.kinds.roll_calls.merge import Account, MergedCall, merge_roll_calls
from hopper.kinds.sessions import Session
from hopper.kinds.staged import Staged
from hopper.records import RollCall
from hopper.records.vote_results import Line, believed_result, is_guessed_to_pass

DELETED = "its bill was deleted by the vendor"
_VOTES = Children("votes", ("roll_call_id", *rolls.COLUMNS))
_SQL = sql.statements("roll_calls")
_Records = Mapping[str, list[Staged[RollCall]]]
_Histories = Mapping[tuple[int | None, date | None], list[Line]]


def _related(writing: Writing, records: _Records) -> list[str]:
    """Where else a record of one of these votes may be staged."""
    assert writing.linker
    calls = (staged.record for its in records.values() for staged in its if staged.live)
    numbered = [
        {"day": call.date, "chamber": call.chamber, "number": call.number, "yes": call.yes, "no": call.no}
        | {"is_official": bool(call.official_key)}
        for call in calls
        if call.official_key or call.number_is_hint
    ]
    asked = {"session_id": writing.linker.session.id, "identifiers": list(records), "numbered": Jsonb(numbered)}
    return column(writing.db, _SQL["related"], asked)


def _write(writing: Writing, records: _Records) -> Changes:
    assert writing.linker
    db, session, changes = writing.db, writing.linker.session, Changes()
    asked = {"session_id": session.id, "identifiers": list(records)}
    bill_ids: dict[str, int] = dict(db.execute(_SQL["bills"], asked))
    deleted = set(db.execute(_SQL["deleted_bills"], asked | {"identifiers": list(records.keys() - bill_ids.keys())}))
    reader, accounts = rolls.RollReader(writing.linker), []
    for staged in (staged for its in records.values() for staged in its):
        if (staged.belongs_to, staged.source) in deleted and not staged.record.official_key:
            changes.skipped[staged.id] = DELETED
        else:
            accounts.append(Account(staged, *reader.read(staged.record)))
    merged = merge_roll_calls(accounts)

    stored = db.execute(_SQL["stored"], asked).fetchall()
    held = {id_: Marks(*marks) for id_, _, *marks in stored}
    old_bills: dict[int, int | None] = {id_: bill_id for id_, bill_id, *_ in stored}
    ids = identity.heirs(held, merged)
    revived = _revive(db, asked, [one for one in merged if one not in ids])
    ids |= revived
    unknown = [one for one in merged if one not in ids]
    ids |= zip(unknown, column(db, _SQL["new_ids"], [len(unknown)]), strict=True)
    gone = {id_: held[id_] for id_ in held.keys() - ids.values()}
    _set_aside(db, gone, {id_: ids[one] for id_, one in identity.absorbers(gone, merged).items()})

    lines = _lines_of_their_days(db, merged, bill_ids)
    written = upsert(db, "roll_calls", ("id",), (_row(ids[one], one, session, bill_ids, lines) for one in merged))
    touched = {id_ for (id_,) in written} | _VOTES.replace(db, {ids[one]: one.best.rows for one in merged})
    before = (touched | gone.keys()) & held.keys()
    changes.bills = {bill_id for id_ in before if (bill_id := old_bills[id_])}
    days = {held[id_].vote_date for id_ in before}
    news: dict[int, list[int]] = defaultdict(list)
    for one in (one for one in merged if ids[one] in touched):
        (changes.changed if ids[one] in held else changes.new).add(one.best.staged.id)
        days.add(one.call.date)
        if bill_id := bill_ids.get(one.best.staged.belongs_to):
            changes.bills.add(bill_id)
            if old_bills.get(ids[one]) != bill_id and one not in revived:
                news[bill_id].append(ids[one])
    changes.details = {bill_id: {"new": new} for bill_id, new in news.items()}
    vote_counts.mark_days(db, session.id, days)
    return changes


def _lines_of_their_days(db: Connection, merged: list[MergedCall], bill_ids: Mapping[str, int]) -> _Histories:
    """By bill and day, for the votes that were opposed, and that only a vendor says were won."""
    days = {
        (bill_id, one.call.date)
        for one in merged
        if one.call.no and is_guessed_to_pass(one.call) and (bill_id := bill_ids.get(one.best.staged.belongs_to))
    }
    lines: dict[tuple[int | None, date | None], list[Line]] = defaultdict(list)
    if days:
        for bill_id, day, *line in db.execute(_SQL["lines_of_days"], [list(each) for each in zip(*days, strict=True)]):
            lines[bill_id, day].append(Line(*line))
    return lines


def _revive(db: Connection, asked: dict[str, Any], merged: list[MergedCall]) -> dict[MergedCall, int]:
    if not merged:
        return {}
    ids = identity.heirs({id_: Marks(*marks) for id_, *marks in db.execute(_SQL["former"], asked)}, merged)
    if ids:
        db.execute("DELETE FROM former_roll_calls WHERE id = ANY(%s)", [list(ids.values())])
    return ids


def _set_aside(db: Connection, gone: Mapping[int, Marks], merged_into: Mapping[int, int]) -> None:
    if gone:
        db.execute(_SQL["set_aside"], [list(gone)])
        db.cursor().executemany(
            _SQL["note_merge"], [{"lost": lost, "kept": kept} for lost, kept in merged_into.items()]
        )


def _row(
    id_: int, merged: MergedCall, session: Session, bill_ids: Mapping[str, int], lines: _Histories
) -> dict[str, Any]:
    call, staged = merged.call, merged.best.staged
    bill_id = bill_ids.get(staged.belongs_to)
    return {
        "id": id_,
        "bill_id": bill_id,
        "roll_call_key": merged.key,
        "source": staged.source,
        "vote_date": call.date,
        "chamber": call.chamber,
        "motion": call.motion,
        "passed": believed_result(call, staged.belongs_to, lines.get((bill_id, call.date), ())),
        "yes_count": call.yes,
        "no_count": call.no,
        "other_count": call.other,
        "complete": call.is_complete,
        "session_id": session.id,
        "jurisdiction": session.jurisdiction,
        "session": session.name,
        "number": call.number,
        "result": call.result,
        "required": call.required,
        "subject": call.subject,
        "tie_breaker": call.tie_breaker,
        "tie_breaker_option": call.tie_breaker_option,
        "filed_under": staged.belongs_to,
        "also_under": sorted({one.staged.belongs_to for one in merged.accounts} - {staged.belongs_to}) or None,
    }


KIND = Kind(RollCall, "session", _write, _related)
