"""The parts of a bill."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from hopper.db.sync import Row
from hopper.db.tables import bills as tables
from hopper.db.tables.committees import BILL_COMMITTEES
from hopper.kinds.bills.additions import new_actions, new_documents
from hopper.kinds.bills.documents import document_rows, from_the_fullest_of_each_kind, title_rows
from hopper.kinds.bills.relations import link_relations, relation_rows
from hopper.kinds.bills.sponsor_merge import from_the_fullest
from hopper.kinds.bills.sponsorships import sponsorships
from hopper.kinds.declarations import About, BillInSession, Part, from_all
from hopper.kinds.meetings.notices import BILL_NOTICES, from_each_source, notice_rows, settle_bills
from hopper.kinds.referrals.rows import referral_rows
from hopper.kinds.staged import Staged
from hopper.records import Action, Bill


def _from_the_latest(name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], Any]:
    """So that a stalled vendor hides no news."""

    def reach(staged: Staged[Bill]) -> tuple[bool, date]:
        days = (action.date for action in staged.record.actions if action.date)
        return not staged.record.actions_are_partial, max(days, default=date.min)

    latest = max(records, key=reach) if len(records) > 1 else records[0]
    return latest, getattr(latest.record, name)


def _actions(_actions: tuple[Action, ...], bill: BillInSession) -> Iterator[Row]:
    for position, step in enumerate(bill.timeline.steps, 1):
        entered, description = step.action.date, step.action.description
        act_date = step.day if step.day != entered else None
        yield position, entered, description, step.chamber, step.type, step.counts_as, act_date


def _source_ids(_nothing: object, bill: BillInSession) -> list[Row]:
    """A source that gives no id has the key that it would have as the bill's owner."""
    records = bill.merged.records
    ids = {(staged.source, staged.record.source_key) for staged in records if staged.record.source_key}
    with_ids = {source for source, _ in ids}
    return sorted(ids | {(staged.source, bill.made_up_key) for staged in records if staged.source not in with_ids})


PARTS = [
    Part("actions", tables.BILL_ACTIONS, _actions, _from_the_latest, held_if_losing="actions", gains=new_actions),
    Part(
        "sponsors",
        tables.BILL_SPONSORSHIPS,
        lambda _, bill: sponsorships(bill.merged.bill, bill.introduced, bill.last_day, bill.linker),
        from_the_fullest,
        held_if_losing="sponsorships",
    ),
    Part("subjects", tables.BILL_SUBJECTS, lambda subjects, _: enumerate(sorted(set(subjects)), 1)),
    Part(
        "relations",
        tables.BILL_RELATIONS,
        relation_rows,
        afterwards=link_relations,
        set_afterwards=("related_bill_id",),
    ),
    Part("source_ids", tables.BILL_SOURCE_IDS, _source_ids),
    Part(
        "titles",
        tables.BILL_TITLES,
        title_rows,
        from_all,
        meaning="Every short and official title that a source lists, of any version. The short ones come first.",
        columns={
            "title": About("As published.", "CHIPS Act of 2022"),
            "kind": About("`short`, `part` (the short title of a part of the bill), `official` or `other`.", "part"),
        },
    ),
    Part(
        "documents",
        tables.BILL_DOCUMENTS,
        document_rows,
        from_the_fullest_of_each_kind,
        gains=new_documents,
        meaning="Links to its versions and the papers beside it, whether or not Hopper has fetched them.",
        columns={
            "kind": About("`version`, `amendment`, `fiscal_note`, `report`, `analysis` or `other`.", "fiscal_note"),
            "title": About("Its source's name for it.", "Fiscal Note: Introduced"),
            "document_date": About("Many states date none.", "2026-02-05", may_be_null=True),
            "url": About("Null where no source links it.", "https://www.cbo.gov/publication/58319", may_be_null=True),
        },
    ),
    Part(
        "committees",
        BILL_COMMITTEES,
        referral_rows,
        _from_the_latest,
        meaning="Each referral to a committee, oldest first.",
        columns={
            "committee_id": About("Null where the committee is not certain, or not loaded.", "us-HSAG", True),
            "name": About("As the bill's record prints it.", "Agriculture Committee"),
            "chamber": About("upper, lower, joint, or legislature where there is one chamber.", "lower", True),
            "referred_date": About("Null for a committee that wrote the bill, or only heard it.", "2026-01-14", True),
            "reported_date": About("Where the history shows that this committee reported it.", "2026-02-05", True),
            "pending": About("The committee had the bill at its last action, even if it has since expired.", True),
            "is_subcommittee": About("Its committee has a row too.", False),
        },
    ),
    Part("calendar", BILL_NOTICES, notice_rows, from_each_source, afterwards=settle_bills),
]
