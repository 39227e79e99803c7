"""The parts of a bill."""

from collections.abc import Iterator
from datetime import date

from hopper.db.sync import Row
from hopper.db.tables import bills as tables
from hopper.kinds.bills.sponsor_merge import from_the_fullest
from hopper.kinds.bills.sponsorships import sponsorships
from hopper.kinds.declarations import BillInSession, Part
from hopper.kinds.sessions import shared_name
from hopper.kinds.staged import Staged
from hopper.records import Action, Bill, Relation


def _from_the_latest(_name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], tuple[Action, ...]]:
    """So that a stalled vendor hides no news."""

    def reach(staged: Staged[Bill]) -> tuple[bool, date]:
        days = (action.date for action in staged.record.actions if action.date)
        return not staged.record.actions_are_partial, max(days, default=date.min)

    latest = max(records, key=reach) if len(records) > 1 else records[0]
    return latest, latest.record.actions


def _actions(_actions: tuple[Action, ...], bill: BillInSession) -> Iterator[Row]:
    for position, step in enumerate(bill.timeline.steps, 1):
        entered, description = step.action.date, step.action.description
        act_date = step.day if step.day != entered else None
        yield position, entered, description, step.chamber, step.type.value, step.counts_as.value, act_date


def _relations(relations: tuple[Relation, ...], bill: BillInSession) -> list[Row]:
    if not relations:
        return []
    source, place = bill.sources[bill.merged.parts["relations"].source], bill.session.jurisdiction
    named = {(other.relation, shared_name(source, place, other.session), other.identifier) for other in relations}
    return [(position, *relation) for position, relation in enumerate(sorted(named), 1)]


def _source_ids(_nothing: object, bill: BillInSession) -> list[Row]:
    """A source that gives no id has the key that it would have as the bill's owner."""
    records = bill.merged.records
    ids = {(staged.source, staged.record.source_key) for staged in records if staged.record.source_key}
    with_ids = {source for source, _ in ids}
    return sorted(ids | {(staged.source, bill.made_up_key) for staged in records if staged.source not in with_ids})


PARTS = [
    Part("actions", tables.BILL_ACTIONS, _actions, _from_the_latest, held_if_losing="actions"),
    Part(
        "sponsors",
        tables.BILL_SPONSORSHIPS,
        lambda _, bill: sponsorships(bill.merged.bill, bill.introduced, bill.last_day, bill.linker),
        from_the_fullest,
        held_if_losing="sponsorships",
    ),
    Part("subjects", tables.BILL_SUBJECTS, lambda subjects, _: enumerate(sorted(set(subjects)), 1)),
    Part("relations", tables.BILL_RELATIONS, _relations),
    Part("source_ids", tables.BILL_SOURCE_IDS, _source_ids),
]
