"""Committees: who sits on each, the bills before it, its meetings, and for Congress its members' PACs."""

from datetime import date
from typing import Any

from pydantic import BaseModel, Field

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.db.connection import Connection, column, rows
from hopper.queries import paging
from hopper.queries.bills import listed
from hopper.queries.committee_names import committee_id_of
from hopper.queries.freshness import freshness
from hopper.queries.meeting_replies import WholeMeeting, described
from hopper.queries.meetings import hearing_coverage, notes_on, whole_meetings
from hopper.queries.money import NOT_COVERED, periods_held
from hopper.queries.money_periods import name_dates
from hopper.queries.money_replies import Funding, Giver
from hopper.queries.parameters import checked_choices, checked_states, checked_text
from hopper.queries.replies import Bill, Freshness, Page

CHAMBERS = ["UPPER", "LOWER", "JOINT", "LEGISLATURE"]
MOST_BILLS = 100
MOST_MEETINGS = 20
_MOST_PACS = 10
_SQL = sql.statements("committee_reading")


class CommitteeMember(BaseModel):
    slug: str = described("As in `/api/legislators/{slug}`.", "sample-member")
    name: str = described("The person's name.", "Sample Member")
    party: str | None = described("Today's.", "Republican")
    state: str = described("A lower-case postal code.", "co")
    district: str | None = described("Null for a United States senator.", "12")
    role: str = described("As its source words it.", "vice chair")
    is_chair: bool = described("True for a chair or a co-chair, and not for a vice chair.", False)


class Committee(BaseModel):
    id: str = described("The jurisdiction, and its source's code.", "us-HSAG")
    jurisdiction: str = described("A lower-case postal code, or `us`.", "us")
    name: str = described("A state's committee is named without its chamber.", "House Committee on Agriculture")
    chamber: str | None = described("upper, lower, joint, or legislature where there is one chamber.", "lower")
    parent_id: str | None = described("For a subcommittee, its committee.", None)
    parent_name: str | None = described("That committee's name.", None)
    url: str | None = described("Its own page.", "https://agriculture.house.gov/")
    member_count: int = described("Its sitting members.", 54)
    chairs: list[CommitteeMember] = Field(description="Empty where its source names none.")


class BillInCommittee(Bill):
    referred_date: date | None = described("When it was last sent to the committee.", "2026-01-14")
    reported_date: date | None = described("When the committee reported it.", "2026-02-05")


class CommitteeBills(BaseModel):
    total: int = described("How many there are in all.", 212)
    items: list[BillInCommittee] = Field(description=f"The latest {MOST_BILLS}. `/api/bills` gives them all.")


class CommitteeGiver(Giver):
    members: int = described("How many of the committee's members it gave to.", 31)


class CommitteeFunding(Funding):
    top_pacs: list[CommitteeGiver] | None = Field(  # type: ignore[assignment]
        description="By what they gave its present members together. Null, never empty, unless `coverage` is `held`."
    )


class WholeCommittee(Committee):
    members: list[CommitteeMember] = Field(description="Those who sit on it today, its chairs first.")
    subcommittees: list[Committee] = Field(description="By name.")
    pending: CommitteeBills = Field(description="The bills before it.")
    left_pending: CommitteeBills = Field(
        description="Those that it had when last seen, in a session that has adjourned."
    )
    reported: CommitteeBills = Field(description="The bills that it reported, in every session loaded.")
    meetings: list[WholeMeeting] = Field(
        description=f"The latest {MOST_MEETINGS} before today, and all from today on. The soonest is first."
    )
    meeting_notes: list[str] = described("Why meetings may be missing, in words.", [])
    funding: CommitteeFunding = Field(description="An association, and no evidence of why the committee acted.")
    freshness: Freshness = Field(description="The lists of bills are as of `refreshed_at`.")


def _committees(db: Connection, **asked: Any) -> list[dict[str, Any]]:
    unasked = dict.fromkeys(("id", "parent_id", "states", "chambers", "limit")) | {"q": "", "after": ["", "", ""]}
    found = rows(db, _SQL["committees"], unasked | asked)
    for row in found:
        row |= {"member_count": len(row["members"]), "chairs": [each for each in row["members"] if each["is_chair"]]}
    return found


def list_committees(
    db: Connection,
    state: str | None = None,
    chamber: str | None = None,
    q: str | None = None,
    cursor: str | None = None,
    limit: int = paging.DEFAULT_LIMIT,
) -> Page[Committee]:
    """By legislature and name, each subcommittee after its committee."""
    states, after = checked_states(state), paging.decode(cursor, tuple[str, str, str]) if cursor else ("", "", "")
    chambers = checked_choices("chamber", chamber, CHAMBERS) or None
    found = _committees(
        db, states=states or None, chambers=chambers, q=checked_text("q", q), after=list(after), limit=limit + 1
    )
    return Page[Committee](
        items=[Committee(**row) for row in found[:limit]],
        next_cursor=paging.encode(*found[limit - 1]["sort_key"]) if len(found) > limit else None,
        freshness=freshness(db, states),
    )


def whole_committee(db: Connection, typed: str) -> WholeCommittee | None:
    return committee_with_id(db, id_) if (id_ := committee_id_of(db, typed)) else None


def committee_with_id(db: Connection, id_: str) -> WholeCommittee:
    [row], today = _committees(db, id=id_), clock.today()
    code = row["jurisdiction"]
    return WholeCommittee(
        **row,
        subcommittees=[Committee(**child) for child in _committees(db, parent_id=id_)] if not row["parent_id"] else [],
        **_bills(db, id_),
        meetings=whole_meetings(db, column(db, _SQL["meetings"], {"id": id_, "today": today, "most": MOST_MEETINGS})),
        meeting_notes=list(notes_on(hearing_coverage(db, [code]), today)),
        funding=_funding(db, id_) if code == FEDERAL else CommitteeFunding(**NOT_COVERED.model_dump()),
        freshness=freshness(db, [code]),
    )


def _bills(db: Connection, id_: str) -> dict[str, Any]:
    stays = rows(db, _SQL["bills"], {"id": id_, "most": MOST_BILLS})
    bills = {row["id"]: row for row in listed(db, list({stay["bill_id"] for stay in stays}))} if stays else {}
    lists = {name: CommitteeBills(total=0, items=[]) for name in ("pending", "left_pending", "reported")}
    for stay in stays:
        lists[stay["list"]].total = stay["total"]
        if stay["bill_id"] in bills:
            lists[stay["list"]].items.append(BillInCommittee(**bills[stay["bill_id"]] | stay))
    return lists


def _funding(db: Connection, id_: str) -> CommitteeFunding:
    if not (periods := periods_held(db)):
        return CommitteeFunding(
            coverage="not_loaded", note="Campaign money has not been loaded.", cycles=[], top_pacs=None
        )
    covers = name_dates(periods)
    pacs = [CommitteeGiver(**row) for row in rows(db, _SQL["pacs"], {"id": id_, "most": _MOST_PACS})]
    return CommitteeFunding(
        coverage="held" if pacs else "none_held",
        note=None if pacs else f"No net gift from a PAC to its members is loaded for {covers}.",
        cycles=[period.cycle for period in periods],
        periods=periods,
        covers=covers,
        top_pacs=pacs or None,
    )
