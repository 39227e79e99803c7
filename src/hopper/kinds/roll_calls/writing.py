"""Promotes the roll calls of a batch of bills."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from hopper.db.connection import Connection
from hopper.db.sync import Children, upsert
from hopper.kinds.declarations import Changes, Kind, Writing
from hopper.kinds.roll_calls import rolls
from hopper.kinds.roll_calls.merge import merge_roll_calls
from hopper.kinds.staged import Staged
from hopper.records import RollCall

_VOTES = Children("votes", ("roll_call_id", *rolls.COLUMNS))
#: A roll call's bill, and its key there.
_Key = tuple[int, str]


def _write(writing: Writing, by_bill: Mapping[str, list[Staged[RollCall]]]) -> Changes:
    assert writing.linker
    db, calls = writing.db, {writing.bill_ids[identifier]: records for identifier, records in by_bill.items()}
    reader = rolls.RollReader(writing.linker)
    read = {staged.id: reader.read(staged.record) for records in calls.values() for staged in records}
    chosen = {
        (bill_id, key): staged
        for bill_id, records in calls.items()
        for key, staged in merge_roll_calls([dataclasses.replace(s, record=read[s.id].call) for s in records]).items()
    }
    held, dropped = _rekey(db, list(calls), chosen)
    rows = (
        {
            "bill_id": bill_id,
            "roll_call_key": key,
            "source": staged.source,
            "vote_date": staged.record.date,
            "chamber": staged.record.chamber,
            "motion": staged.record.motion,
            "passed": staged.record.passed,
            "yes_count": staged.record.yes,
            "no_count": staged.record.no,
            "other_count": staged.record.other,
            "complete": staged.record.is_complete,
        }
        for (bill_id, key), staged in chosen.items()
    )
    written = {
        (bill_id, key): id_
        for bill_id, key, id_ in upsert(db, "roll_calls", ("bill_id", "roll_call_key"), rows, ["id"])
    }
    ids = held | written
    recast = _VOTES.replace(db, {ids[key]: read[staged.id].rows for key, staged in chosen.items()})
    touched = {key for key in chosen if key in written or ids[key] in recast}
    return Changes(
        {chosen[key].id for key in touched if key not in held},
        {chosen[key].id for key in touched if key in held},
        {bill_id for bill_id, _ in touched | dropped},
    )


def _rekey(
    db: Connection, bill_ids: list[int], chosen: Mapping[_Key, Staged[RollCall]]
) -> tuple[dict[_Key, int], set[_Key]]:
    """Returns the ids of the stored roll calls that stay, and the keys of those that went.

    One whose chamber or tally is corrected has a new key, and keeps its id.
    """
    query = "SELECT bill_id, roll_call_key, id, vote_date, motion FROM roll_calls WHERE bill_id = ANY(%s) ORDER BY 1, 2"
    stored = db.execute(query, [bill_ids]).fetchall()
    held = {(bill_id, key): id_ for bill_id, key, id_, *_ in stored}
    if not (dropped := held.keys() - chosen.keys()):
        return held, dropped
    new: dict[tuple[Any, ...], list[_Key]] = {}
    for key in sorted(chosen.keys() - held.keys()):
        new.setdefault((key[0], chosen[key].record.date, chosen[key].record.motion), []).append(key)
    gone = []
    for bill_id, key, id_, day, motion in stored:
        if (bill_id, key) in dropped:
            del held[bill_id, key]
            if heirs := new.get((bill_id, day, motion)):
                held[heir := heirs.pop(0)] = id_
                db.execute("UPDATE roll_calls SET roll_call_key = %s WHERE id = %s", [heir[1], id_])
            else:
                gone.append(id_)
    db.execute("DELETE FROM roll_calls WHERE id = ANY(%s)", [gone])
    return held, dropped


KIND = Kind(RollCall, "bill", _write)
