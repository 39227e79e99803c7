"""What the pages on roll calls show."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from math import ceil
from typing import Any, NamedTuple

from hopper import sql
from hopper.db.connection import Connection, column
from hopper.queries import votes
from hopper.queries.labels import status
from hopper.queries.replies import Person
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.vote_replies import Attendance, Position, WholeRollCall
from hopper.web.site import chamber_picture, paths
from hopper.web.site.pages import Page, Pages

VOTES_PER_PAGE = 100
_FOUND_PER_PAGE = 50
_SQL = sql.statements("vote_reading")


class VotedSession(NamedTuple):
    name: str
    roll_calls: int
    last_date: date | None

    @property
    def pages(self) -> int:
        return ceil(self.roll_calls / VOTES_PER_PAGE)


def sessions_with_votes(db: Connection, code: str) -> list[VotedSession]:
    return [VotedSession(*row) for row in db.execute(_SQL["sessions"], [code])]


def roll_call(site: Pages, call: WholeRollCall) -> Page:
    groups: dict[str, list[Position]] = defaultdict(list)
    for vote in sorted(call.votes, key=lambda vote: (vote.option != "yes", vote.option != "no", not vote.choice)):
        groups[vote.choice or status(vote.option)].append(vote)
    return site.page(
        "vote",
        paths.vote_path(call.id),
        call=call,
        picture=chamber_picture.picture(call.votes),
        groups=groups,
        candidates=Counter(vote.choice for vote in call.votes if vote.choice and vote.option == "other").most_common(),
        rebels=sorted((vote for vote in call.votes if vote.against_party), key=lambda vote: vote.party or ""),
    )


def overview(site: Pages, code: str) -> Page:
    latest = votes.list_votes(site.db, VoteFilter(state=code))
    sessions = sessions_with_votes(site.db, code)
    return site.page("votes_overview", paths.votes_path(code), code=code, sessions=sessions, found=latest)


def of_session(site: Pages, code: str, session: VotedSession, number: int) -> Page:
    asked = {"state": code, "session": session.name, "limit": VOTES_PER_PAGE, "offset": (number - 1) * VOTES_PER_PAGE}
    calls = votes.listed(site.db, column(site.db, _SQL["of_session"], asked))
    path = paths.session_votes_path(code, session.name, number)
    return site.page("votes_of_session", path, code=code, session=session, number=number, calls=calls)


def attendance(site: Pages, code: str, session: VotedSession) -> Page:
    chambers: dict[str, list[Attendance]] = defaultdict(list)
    for member in sorted(votes.attendance(site.db, code, session.name), key=lambda one: -(one.missed_share or 0)):
        chambers[member.chamber].append(member)
    path = paths.attendance_path(code, session.name)
    return site.page("attendance", path, code=code, session=session, chambers=dict(sorted(chambers.items())))


def search(site: Pages, wanted: VoteFilter, cursor: str | None) -> Page:
    found = votes.list_votes(site.db, wanted, cursor, _FOUND_PER_PAGE)
    return site.page("votes", paths.VOTES, asked=_as_typed(wanted), found=found, person=None)


def of_member(site: Pages, person: Person, wanted: VoteFilter, cursor: str | None) -> Page:
    found = votes.member_votes(site.db, person.slug, wanted, cursor, _FOUND_PER_PAGE)
    return site.page("votes", paths.member_votes_path(person.slug), asked=_as_typed(wanted), found=found, person=person)


def _as_typed(wanted: VoteFilter) -> dict[str, Any]:
    given = {name: field for name, field in vars(wanted).items() if field not in (None, "")}
    return {name: str(field).lower() if isinstance(field, bool) else str(field) for name, field in given.items()}


def all_of_session(site: Pages, code: str, name: str) -> Iterator[Page]:
    [session] = [each for each in sessions_with_votes(site.db, code) if each.name == name]
    yield attendance(site, code, session)
    yield from (of_session(site, code, session, number + 1) for number in range(session.pages))


def roll_calls(site: Pages, ids: list[int]) -> Iterator[tuple[int, list[Page]]]:
    return ((call.id, [roll_call(site, call)]) for call in votes.whole_roll_calls(site.db, ids))


def old_addresses(site: Pages) -> Iterator[Page]:
    """Of the roll calls that proved to be another, on a host that cannot redirect."""
    for former, current in site.db.execute(_SQL["all_merged"]).fetchall():
        yield Page("redirect.html", paths.vote_path(former), {"to": paths.vote_path(current)}, in_sitemap=False)
