"""What each public page shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, cached_property, partial
from heapq import nlargest
from itertools import chain, pairwise, product
from math import ceil
from typing import Any, NamedTuple

from hopper import sql
from hopper.analysis.reuse.reading import Sharing, sharing
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column, rows
from hopper.queries.bills import list_bills, listed
from hopper.queries.coverage import coverage, holdings
from hopper.queries.coverage_replies import Coverage
from hopper.queries.filters import BillFilter, topics
from hopper.queries.freshness import freshness
from hopper.queries.labels import STATUSES
from hopper.queries.legislators import list_legislators
from hopper.queries.legislatures import legislatures
from hopper.queries.money import money_of_each, periods_held
from hopper.queries.money_periods import Period
from hopper.queries.moved import MILESTONES, MovedFilter, moved
from hopper.queries.names import AROUND_A_NAME
from hopper.queries.parameters import checked_states
from hopper.queries.replies import (
    Action,
    Bill,
    Legislator,
    Legislature,
    MovedBill,
    MovedPage,
    Person,
    Session,
    WholeBill,
)
from hopper.queries.searching.results import MOST_NAMED, Found, search
from hopper.queries.versions import bill_text
from hopper.queries.votes import latest_records
from hopper.records import ActionType, score_rules
from hopper.records.offices import OFFICES
from hopper.records.parties import main_party
from hopper.web.site import paths
from hopper.web.site.score_charts import ScoreCharts
from hopper.web.site.voters import Voter, voters

BILLS_PER_PAGE = 100
_SQL = sql.statements("site")
_FLAGS = {True: "true", False: "false", None: ""}
#: How many bills a member's page lists: of those that they lead, and of those that they joined.
_LATEST = {True: 20, False: 10}
_NO_LIMIT = 100_000
#: A setback that a bill outlived was a motion's or an amendment's, as often as not.
_PASSED_OVER = {ActionType.OTHER, ActionType.AMENDED, ActionType.FAILED, ActionType.WITHDRAWN}
_LATELY = timedelta(days=90)


class Page(NamedTuple):
    template: str
    path: str
    context: dict[str, Any]
    in_sitemap: bool = True


class _Work(NamedTuple):
    heading: str
    total: int
    latest: list[Bill]


def page_count(session: Session) -> int:
    return ceil(session.bills / BILLS_PER_PAGE)


class Pages:
    """For one request, or for one whole build."""

    def __init__(self, db: Connection, settings: Settings, known_sources: list[str]) -> None:
        self.db, self._settings, self._known_sources = db, settings, known_sources
        self._holdings = cache(lambda code: holdings(db, [code]))
        self._session_bills = cache(lambda code, name: column(db, _SQL["session_bills"], [code, name]))
        self._score_charts = ScoreCharts(db)
        self.freshness = cache(lambda *codes: freshness(db, codes))

    @cached_property
    def legislatures(self) -> list[Legislature]:
        return legislatures(self.db)

    @cached_property
    def _covered(self) -> list[Coverage]:
        return coverage(self.db, self._settings)

    @cached_property
    def _periods(self) -> list[Period]:
        return periods_held(self.db)

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return tuple(column(self.db, _SQL["sources"], [self._known_sources]))

    def page(self, template: str, path: str, **context: Any) -> Page:
        return Page(f"{template}.html", path, context | {"credited": self.sources})

    def _bills(self, ids: Collection[int]) -> dict[int, Bill]:
        return {row["id"]: Bill(**row) for row in listed(self.db, list(ids))} if ids else {}

    def _sitting(self, code: str, **wanted: Any) -> list[Legislator]:
        return list_legislators(self.db, state=code, active=True, limit=_NO_LIMIT, **wanted).items

    def _last_to_move(self, wanted: MovedFilter, limit: int) -> list[MovedBill]:
        until = self.freshness(*checked_states(wanted.state)).latest_action_date or clock.today()
        return moved(self.db, replace(wanted, since=until - _LATELY, until=until), limit=limit).items

    def home(self) -> Page:
        bills = self._last_to_move(MovedFilter(), 8)
        return self.page(
            "home", "/", all=self.legislatures, coverage=self._covered, moved=bills, freshness=self.freshness()
        )

    def states(self) -> Page:
        return self.page(
            "states", "/states/", all=self.legislatures, coverage=self._covered, freshness=self.freshness()
        )

    def coverage(self) -> Page:
        return self.page("coverage", paths.COVERAGE, coverage=self._covered)

    def hub(self, held: Legislature) -> Page:
        code = held.jurisdiction
        recent = list_bills(self.db, BillFilter(state=code, until=clock.today()), limit=12)
        newest = held.sessions[0].name if held.sessions else ""
        counts: dict[str, int] = dict(self.db.execute(_SQL["standings"], {"state": code, "session": newest}).fetchall())
        return self.page(
            "hub",
            paths.hub_path(code),
            held=held,
            coverage=coverage(self.db, self._settings, [code])[0],
            standings={status: counts[status] for status in (*STATUSES, "SUBSTITUTED") if status in counts},
            chambers={
                name: sorted(
                    Counter(main_party(member.party) or member.party or "No party given" for member in members).items()
                )
                for name, members in _by_chamber(code, self._sitting(code)).items()
            },
            in_congress=[] if code == FEDERAL else sorted(self._sitting(FEDERAL, represents=code), key=_seat_order),
            recent=recent.items,
            freshness=recent.freshness,
        )

    def roster(self, code: str, **wanted: str) -> Page:
        everyone, asked = self._sitting(code), _given(wanted)
        return self.page(
            "roster",
            f"{paths.hub_path(code)}legislators/",
            code=code,
            asked=asked,
            everyone=everyone,
            chambers=_by_chamber(code, self._sitting(code, **asked) if asked else everyone),
            freshness=self.freshness(code),
        )

    def session(self, code: str, session: Session, number: int) -> Page:
        offset = (number - 1) * BILLS_PER_PAGE
        return self.page(
            "session",
            paths.session_path(code, session.name, number),
            code=code,
            session=session,
            number=number,
            last=page_count(session),
            path_of=partial(paths.session_path, code, session.name),
            freshness=self.freshness(code),
            bills=list(self._bills(self._session_bills(code, session.name)[offset : offset + BILLS_PER_PAGE]).values()),
        )

    def bill(self, bill: WholeBill) -> Page:
        return next(self.bills([bill]))

    def bills(self, bills: Sequence[WholeBill]) -> Iterator[Page]:
        rolls = voters(self.db, [call.id for bill in bills for call in bill.roll_calls])
        shared = sharing(self.db, [bill.id for bill in bills])
        return (self._bill(bill, rolls, shared.get(bill.id)) for bill in bills)

    def _bill(self, bill: WholeBill, rolls: dict[int, list[Voter]], shared: Sharing | None) -> Page:
        """Its redline is that of the latest version whose words changed."""
        followers = [new for old, new in pairwise(bill.texts) if old.source == new.source]
        texts = (bill_text(self.db, bill.id, version.position) for version in reversed(followers))
        changed = next((text for text in texts if text and text.diff), None)
        # Congress lists many an action twice, once for each office that recorded it.
        timeline: dict[tuple[date | None, str, str | None], Action] = {}
        for action in bill.actions:
            timeline.setdefault((action.action_date, action.description, action.chamber), action)
        return self.page(
            "bill",
            bill.path,
            bill=bill,
            changed=changed,
            unchanged=[new for new in followers if not changed or new.position > changed.position],
            track=_track(bill),
            session_has_votes=any(
                held.with_votes for held in self._holdings(bill.jurisdiction) if held.name == bill.session
            ),
            has_passed=any(action.effective_type == ActionType.PASSED for action in bill.actions),
            timeline=list(timeline.values()),
            rolls=rolls,
            sharing=shared,
            by_model=[part for part, origin in bill.part_sources.items() if origin == "extracted/model"],
            origins=_origins(bill),
        )

    def bill_by_id(self, bill: WholeBill) -> Page | None:
        """What leads from a bill's id to its page, on a host that cannot redirect."""
        path = paths.bill_path(bill.id)
        return Page("bill_by_id.html", path, {"bill": bill}, in_sitemap=False) if path != bill.path else None

    def text(self, bill: WholeBill, position: int, against: int | None = None) -> Page | None:
        text = bill_text(self.db, bill.id, position, against)
        return self.page("text", paths.text_path(bill.id, position), bill=bill, text=text) if text else None

    def person(self, person: Person) -> Page:
        return next(self.people([person]))

    def people(self, people: Sequence[Person]) -> Iterator[Page]:
        seats = [[seat.id for seat in person.legislators] for person in people]
        scored = set(column(self.db, _SQL["scored"], [list(chain(*seats))]))
        work = self._work(people)
        money, votes = money_of_each(self.db, people, self._periods), latest_records(self.db, seats, limit=15)
        for person, own_seats, own_money, own_votes in zip(people, seats, money, votes, strict=True):
            yield self.page(
                "person",
                paths.person_path(person.slug),
                person=person,
                money=own_money,
                charts=self._score_charts.of(person) if scored.intersection(own_seats) else [],
                work=work[person.slug],
                votes=own_votes,
            )

    def _work(self, people: Sequence[Person]) -> dict[str, list[_Work]]:
        """By slug."""
        wanted = [
            (seat.id, leads, _LATEST[leads])
            for person in people
            for seat in person.legislators
            for leads in _LATEST
            if _signed(seat, leads)
        ]
        latest: dict[tuple[int, bool], list[tuple[date, int]]] = defaultdict(list)
        found = self.db.execute(_SQL["sponsored"], list(map(list, zip(*wanted, strict=True)))) if wanted else ()
        for seat_id, leads, day, bill_id in found:
            latest[seat_id, leads].append((day, bill_id))
        bills = self._bills({bill_id for own in latest.values() for _, bill_id in own})
        work = defaultdict(list)
        for person, (leads, most) in product(people, _LATEST.items()):
            if total := sum(_signed(seat, leads) for seat in person.legislators):
                own = nlargest(most, (key for seat in person.legislators for key in latest[seat.id, leads]))
                shown = [bills[bill_id] for _, bill_id in own if bill_id in bills]
                work[person.slug].append(_Work("Sponsored" if leads else "Cosponsored", total, shown))
        return work

    def latest_week(self, wanted: MovedFilter) -> MovedFilter:
        """Without dates, the week up to the last milestone: out of session, the past week is always empty."""
        if wanted.since or wanted.until:
            return wanted
        last = self._last_to_move(wanted, 1)
        return replace(wanted, until=last[0].moved_on if last else clock.today())

    def moved(self, wanted: MovedFilter, cursor: str | None = None, limit: int = 50) -> Page:
        found = moved(self.db, wanted := self.latest_week(wanted), cursor, limit)
        since, until = wanted.days
        asked = _given(vars(wanted) | {"since": since, "until": until})
        return self.moved_form(asked, found=found)

    def moved_form(self, asked: dict[str, Any], found: MovedPage | None = None, problem: str = "") -> Page:
        choices = {"topics": topics(), "milestones": MILESTONES}
        return self.page("moved", "/moved/", asked=asked, found=found, problem=problem, **choices)

    def search(self, wanted: BillFilter, cursor: str | None) -> Page:
        asked = _given(vars(wanted) | {"veto_overridden": _FLAGS[wanted.veto_overridden]})
        return self.search_form(asked, found=search(self.db, wanted, cursor))

    def search_form(self, asked: dict[str, Any], found: Found | None = None, problem: str = "") -> Page:
        choices = {"topics": topics(), "most_named": MOST_NAMED}
        return self.page("search", "/search/", asked=asked, found=found, problem=problem, **choices)

    def static_search(self, has_fuse: bool) -> Page:
        return self.page("static_search", "/search/", has_fuse=has_fuse, around_name=AROUND_A_NAME)

    def methods(self) -> Page:
        return self.page("methods", paths.METHODS, rules=score_rules, tests=rows(self.db, _SQL["passed_tests"]))

    def details(self) -> Page:
        [counts] = rows(self.db, _SQL["counts"])
        return self.page("sitedetails", "/sitedetails/", counts=counts, freshness=self.freshness())


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: field for name, field in fields.items() if field}


def _signed(seat: Legislator, leads: bool) -> int:
    return seat.bills_sponsored if leads else seat.bills_cosponsored


def _seat_order(member: Legislator) -> tuple[bool, str]:
    return member.chamber != "upper", (member.district or "").zfill(2)


def _by_chamber(code: str, members: list[Legislator]) -> dict[str, list[Legislator]]:
    return {
        office.name: seated
        for office in OFFICES.values()
        if office.jurisdiction == code and (seated := [each for each in members if each.chamber == office.chamber])
    }


def _origins(bill: WholeBill) -> tuple[tuple[str, str], ...]:
    """Each source, with a part that it gave."""
    parts = [(origin.partition("/")[0], part) for part, origin in bill.part_sources.items()]
    parts += [(text.source, "text") for text in bill.texts] + [(call.source, "votes") for call in bill.roll_calls]
    return tuple(dict.fromkeys(parts))


def _track(bill: WholeBill) -> list[Action]:
    """The first action of each kind that moves a bill on; a passage or override counts once in each chamber."""
    firsts: dict[tuple[str, str | None], Action] = {}
    for action in bill.actions:
        if action.effective_type not in _PASSED_OVER or action.effective_type.value == bill.status.value:
            chamber = (
                action.chamber if action.effective_type in (ActionType.PASSED, ActionType.VETO_OVERRIDDEN) else None
            )
            firsts.setdefault((action.effective_type, chamber), action)
    return sorted(firsts.values(), key=lambda action: action.act_date or action.action_date or date.min)
