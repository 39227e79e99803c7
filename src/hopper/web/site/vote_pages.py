"""What the pages on roll calls show."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from math import ceil
from operator import attrgetter
from typing import Any, NamedTuple

from hopper import sql
from hopper.db.connection import Connection, column
from hopper.queries import votes
from hopper.queries.labels import status
from hopper.queries.replies import Person
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.vote_replies import Attendance, ListedRollCall, MemberVotes, RollCalls
from hopper.records.tallies import is_against_party
from hopper.web.site import chamber_picture, paths
from hopper.web.site.pages import Page, Pages
from hopper.web.site.voters import Voter, voters

VOTES_PER_PAGE = 100
_FOUND_PER_PAGE = 50
_PARTY_AND_OPTION = attrgetter("party", "option")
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


def roll_call(site: Pages, call: ListedRollCall) -> Page:
    return _roll_call(site, call, voters(site.db, [call.id], by_name=True)[call.id])


def _roll_call(site: Pages, call: ListedRollCall, named: list[Voter]) -> Page:
    cast: dict[tuple[str, str | None], list[Voter]] = defaultdict(list)
    for voter in named:
        cast[voter.option, voter.choice].append(voter)
    groups: dict[str, list[Voter]] = defaultdict(list)
    for option, choice in sorted(cast, key=lambda kind: (kind[0] != "yes", kind[0] != "no", not kind[1])):
        groups[choice or status(option)] += cast[option, choice]
    counts, sides = Counter(map(_PARTY_AND_OPTION, named)), call.sides
    against = {kind for kind in counts if is_against_party(sides, *kind)}
    rebels = [voter for voter in named if _PARTY_AND_OPTION(voter) in against] if against else []
    chosen = Counter({choice: len(own) for (option, choice), own in cast.items() if choice and option == "other"})
    return site.page(
        "vote",
        paths.vote_path(call.id),
        call=call,
        named=named,
        picture=chamber_picture.picture(counts),
        groups=groups,
        candidates=chosen.most_common(),
        rebels=sorted(rebels, key=lambda voter: voter.party or ""),
        freshness=site.freshness(call.jurisdiction),
    )


def overview(site: Pages, code: str) -> Page:
    latest = votes.list_votes(site.db, VoteFilter(state=code))
    sessions = sessions_with_votes(site.db, code)
    return site.page("votes_overview", paths.votes_path(code), code=code, sessions=sessions, found=latest)


def of_session(site: Pages, code: str, session: VotedSession, number: int) -> Page:
    asked = {"state": code, "session": session.name, "limit": VOTES_PER_PAGE, "offset": (number - 1) * VOTES_PER_PAGE}
    calls = votes.listed(site.db, column(site.db, _SQL["of_session"], asked))
    path_of = partial(paths.session_votes_path, code, session.name)
    shown = {"code": code, "session": session, "number": number, "calls": calls, "path_of": path_of}
    return site.page("votes_of_session", path_of(number), **shown)


def attendance(site: Pages, code: str, session: VotedSession) -> Page:
    chambers: dict[str, list[Attendance]] = defaultdict(list)
    for member in sorted(votes.attendance(site.db, code, session.name), key=lambda one: -(one.missed_share or 0)):
        chambers[member.chamber].append(member)
    path = paths.attendance_path(code, session.name)
    return site.page("attendance", path, code=code, session=session, chambers=dict(sorted(chambers.items())))


def search(site: Pages, wanted: VoteFilter, cursor: str | None) -> Page:
    return form(site, None, _as_typed(wanted), votes.list_votes(site.db, wanted, cursor, _FOUND_PER_PAGE))


def of_member(site: Pages, person: Person, wanted: VoteFilter, cursor: str | None) -> Page:
    found = votes.member_votes(site.db, person.slug, wanted, cursor, _FOUND_PER_PAGE)
    return form(site, person, _as_typed(wanted), found)


def form(
    site: Pages,
    person: Person | None,
    asked: dict[str, Any],
    found: RollCalls | MemberVotes | None = None,
    problem: str = "",
) -> Page:
    path = paths.member_votes_path(person.slug) if person else paths.VOTES
    return site.page("votes", path, asked=asked, found=found, problem=problem, person=person)


def _as_typed(wanted: VoteFilter) -> dict[str, Any]:
    given = {name: field for name, field in vars(wanted).items() if field not in (None, "")}
    return {name: str(field).lower() if isinstance(field, bool) else str(field) for name, field in given.items()}


def all_of_session(site: Pages, code: str, name: str) -> Iterator[Page]:
    [session] = [each for each in sessions_with_votes(site.db, code) if each.name == name]
    yield attendance(site, code, session)
    yield from (of_session(site, code, session, number + 1) for number in range(session.pages))


def roll_calls(site: Pages, ids: list[int]) -> Iterator[tuple[int, list[Page]]]:
    rolls = voters(site.db, ids, by_name=True)
    return ((call.id, [_roll_call(site, call, rolls[call.id])]) for call in votes.listed(site.db, ids))


def old_addresses(site: Pages) -> Iterator[Page]:
    """Of the roll calls that proved to be another, on a host that cannot redirect."""
    for former, current in site.db.execute(_SQL["all_merged"]).fetchall():
        yield Page("redirect.html", paths.vote_path(former), {"to": paths.vote_path(current)}, in_sitemap=False)
