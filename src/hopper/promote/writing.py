"""Hands a kind's staged records to its declaration, and accounts for each."""

from collections.abc import Mapping
from typing import Any

from hopper.core.outcome import Fate
from hopper.kinds.declarations import Changes, Kind, Writing
from hopper.kinds.staged import Staged
from hopper.promote.job import Job
from hopper.promote.staged_records import account, settle

NO_BILL = "its bill has not been promoted"


def write_kind(job: Job, kind: Kind, writing: Writing, records: Mapping[str, list[Staged[Any]]]) -> Changes:
    """Rows with a record that no longer parses are left as they are, not written again without it."""
    assert kind.write
    waiting = records.keys() - writing.bill_ids.keys() if kind.owner == "bill" else set()
    live = {
        group: [staged for staged in its if staged.live]
        for group, its in records.items()
        if group not in waiting and not (kind.owner != "jurisdiction" and any(staged.error for staged in its))
    }
    changes = kind.write(writing, live) if live else Changes()
    for group, its in records.items():
        for staged in its:
            fate: Fate = (
                "inserted" if staged.id in changes.new else "updated" if staged.id in changes.changed else "unchanged"
            )
            account(job, kind.name, [staged], fate, NO_BILL if group in waiting else changes.skipped.get(staged.id, ""))
    settle(job, kind.name, [staged for its in records.values() for staged in its])
    return changes
