"""What a promotion would change: it is carried out, looked at, and undone."""

from dataclasses import dataclass
from typing import Any

from hopper import sql
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.connection import Connection, connect, rows, value
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions

#: A dry run keeps real promotions waiting, and a person too.
MOST_BILLS = 1000
_SQL = sql.statements("console")


@dataclass
class Preview:
    outcome: Outcome
    #: Each is a legislator, and the changes in words.
    members: list[tuple[dict[str, Any], list[str]]]
    bills: list[tuple[dict[str, Any], list[str]]]
    limit: int = MOST_BILLS

    @property
    def limit_warnings(self) -> list[str]:
        return [line for line in self.outcome.warnings if "--limit" in line]


def preview(settings: Settings, source: str, stage: pipeline.Stage, states: tuple[str, ...]) -> Preview:
    options = PromoteOptions((source,), states, limit=MOST_BILLS)
    with connect(settings) as db, db.transaction(force_rollback=True):
        before, last_event = _legislators(db), value(db, "SELECT coalesce(max(id), 0) FROM bill_events")
        [outcome] = pipeline.promote_within(db, settings, options, [stage], dry_run=True)
        after, bills = _legislators(db), rows(db, _SQL["events_of_run"], [last_event, outcome.run_id])
    members = [
        (row, changes)
        for key, row in (before | after).items()
        if (changes := _member_changes(before.get(key), after.get(key)))
    ]
    return Preview(outcome, members, [(bill, [_said(*event) for event in bill["events"].items()]) for bill in bills])


def _legislators(db: Connection) -> dict[int, dict[str, Any]]:
    return {row["id"]: row for row in rows(db, _SQL["legislators"])}


def _member_changes(old: dict[str, Any] | None, new: dict[str, Any] | None) -> list[str]:
    if not (old and new):
        return ["new" if new else "hidden or merged"]
    return [_said(name, {"from": old[name], "to": new[name]}) for name in new if old[name] != new[name]]


def _said(kind: str, detail: dict[str, Any]) -> str:
    name = "new" if kind == "created" else kind.replace("_", " ")
    if "to" not in detail or detail["from"] == detail["to"]:
        return name
    return f"{name}: {detail['from']} → {detail['to']}"
