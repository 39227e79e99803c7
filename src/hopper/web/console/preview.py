"""What a promotion would change: it is carried out, looked at, and undone."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from hopper import sql
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.connection import Connection, connect, rows, value
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions

_MOST_LISTED = 100
_SQL = sql.statements("console")


@dataclass
class Changes:
    total: int
    #: How many records have each kind of change.
    kinds: list[tuple[str, int]]
    #: The first records, each with its changes in words.
    listed: list[tuple[dict[str, Any], list[str]]]


@dataclass
class Preview:
    outcome: Outcome
    members: Changes
    bills: Changes
    #: Whether a real promotion would first fetch details, which a dry run does not.
    fetches_details: bool


def preview(settings: Settings, source: str, stage: pipeline.Stage, states: tuple[str, ...]) -> Preview:
    options = PromoteOptions((source,), states)
    with connect(settings) as db, db.transaction(force_rollback=True):
        before, last_event = _legislators(db), value(db, "SELECT coalesce(max(id), 0) FROM bill_events")
        [outcome] = pipeline.promote_within(db, settings, options, [stage], dry_run=True)
        asked = {"after": last_event, "run": outcome.run_id, "limit": _MOST_LISTED}
        after, bills = _legislators(db), rows(db, _SQL["events_of_run"], asked)
        kinds = [(_named(kind), count) for kind, count in db.execute(_SQL["kinds_of_event"], asked)]
    members = [
        (row, changes)
        for key, row in (before | after).items()
        if (changes := _member_changes(before.get(key), after.get(key)))
    ]
    member_kinds = Counter(change.partition(":")[0] for _, changes in members for change in changes)
    listed = [(bill, [_said(*event) for event in bill["events"].items()]) for bill in bills]
    return Preview(
        outcome,
        Changes(len(members), member_kinds.most_common(), members[:_MOST_LISTED]),
        Changes(bills[0]["total"] if bills else 0, kinds, listed),
        stage == "bills" and any(pipeline.due_details(settings, [source])),
    )


def _legislators(db: Connection) -> dict[int, dict[str, Any]]:
    return {row["id"]: row for row in rows(db, _SQL["legislators"])}


def _member_changes(old: dict[str, Any] | None, new: dict[str, Any] | None) -> list[str]:
    if not (old and new):
        return ["new" if new else "hidden or merged"]
    return [_said(name, {"from": old[name], "to": new[name]}) for name in new if old[name] != new[name]]


def _named(kind: str) -> str:
    return "new" if kind == "created" else kind.replace("_", " ")


def _said(kind: str, detail: dict[str, Any]) -> str:
    name = _named(kind)
    if "to" not in detail or detail["from"] == detail["to"]:
        return name
    return f"{name}: {detail['from']} → {detail['to']}"
