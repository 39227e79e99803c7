"""Congress: congress-legislators, GovInfo and the Congress.gov API."""

from hopper.core.jurisdictions import FEDERAL, first_year_of
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.steps import Source, Step
from hopper.sources.federal import (
    api_replies,
    billstatus,
    committees,
    details,
    govinfo_api,
    house_votes,
    members,
    mirror,
    mirror_files,
    mirror_votes,
    roster_files,
    rosters,
    schedule_steps,
    schedules,
    senate_votes,
    sitemaps,
    text_files,
    texts,
    updates,
    votes,
)


def _describe_session(_jurisdiction: str, congress: str) -> SessionTraits:
    year = first_year_of(int(congress))
    return SessionTraits(congress, year, year + 1)


SOURCE = Source(
    "federal",
    "Congress",
    formats=(
        billstatus.BILLSTATUS,
        schedules.SENATE_FEED,
        house_votes.FORMAT,
        senate_votes.FORMAT,
        mirror_votes.FORMAT,
        *mirror_files.FORMATS,
        *text_files.FORMATS,
        rosters.ROSTER,
        rosters.SOCIAL,
        rosters.ROSTER_CSV,
        committees.COMMITTEES,
        committees.SEATS,
        api_replies.GOVINFO_LISTING,
        api_replies.CONGRESS_REPLY,
    ),
    steps=(
        Step("rosters", roster_files.read_rosters, "members"),
        Step("congress-members", members.read_members, "members", needs="congress"),
        Step(sitemaps.STEP, sitemaps.read_billstatus, "bills"),
        mirror.STEP,
        Step("govinfo", govinfo_api.read_collection, "bills", needs="govinfo"),
        Step("congress-updates", updates.read_updates, "bills", needs="congress"),
        votes.STEP,
        Step("details", details.read_details, "bills", needs="congress", fetches_details=True),
        *schedule_steps.STEPS,
        texts.STEP,
    ),
    jurisdictions=(FEDERAL,),
    describe_session=_describe_session,
    takes_since=True,
    # Reading all of Congress again through its API would take a day of quota.
    rereads_bills_by=sitemaps.STEP,
)
