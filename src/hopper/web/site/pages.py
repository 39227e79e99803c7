"""What each public page shows."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, cached_property
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from hopper import sql
from hopper.analysis.reuse.reading import sharing
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column, rows
from hopper.queries.bills import list_bills, listed
from hopper.queries.coverage import coverage, holdings
from hopper.queries.filters import BillFilter, topics
from hopper.queries.freshness import freshness
from hopper.queries.labels import STATUSES
from hopper.queries.legislators import list_legislators
from hopper.queries.legislatures import legislatures
from hopper.queries.money import money_of, periods_held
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
from hopper.queries.votes import latest_record
from hopper.records import ActionType, score_rules
from hopper.records.offices import OFFICES
from hopper.records.parties import main_party
from hopper.web.site import paths
from hopper.web.site.score_charts import ScoreCharts

BILLS_PER_PAGE = 100
_SQL = sql.statements("site")
_FLAGS = {True: "true", False: "false", None: ""}
_NO_LIMIT = 100_000
_LATELY = timedelta(days=90)


class Page(NamedTuple):
    template: str
    path: str
    context: dict[str, Any]
    in_sitemap: bool = True


def page_count(session: Session) -> int:
    return ceil(session.bills / BILLS_PER_PAGE)


class Pages:
    """For one request, or for one whole build."""

    def __init__(self, db: Connection, settings: Settings, known_sources: list[str]) -> None:
        self.db, self._settings, self._known_sources = db, settings, known_sources
        self._holdings = cache(lambda code: holdings(db, [code]))
        self._score_charts = ScoreCharts(db)

    @cached_property
    def _periods(self) -> list[Period]:
        return periods_held(self.db)

    @cached_property
    def sources(self) -> list[str]:
        return column(self.db, _SQL["sources"], [self._known_sources])

    def page(self, template: str, path: str, **context: Any) -> Page:
        return Page(f"{template}.html", path, context | {"credited": self.sources})

    def _bills(self, statement: str, **params: Any) -> list[Bill]:
        ids = column(self.db, statement, params)
        return [Bill(**row) for row in listed(self.db, ids)] if ids else []

    def _sitting(self, code: str, **wanted: Any) -> list[Legislator]:
        return list_legislators(self.db, state=code, active=True, limit=_NO_LIMIT, **wanted).items

    def _last_to_move(self, wanted: MovedFilter, limit: int) -> list[MovedBill]:
        until = freshness(self.db, checked_states(wanted.state)).latest_action_date or clock.today()
        return moved(self.db, replace(wanted, since=until - _LATELY, until=until), limit=limit).items

    def home(self) -> Page:
        bills = self._last_to_move(MovedFilter(), 8)
        held = {"all": legislatures(self.db), "coverage": coverage(self.db, self._settings)}
        return self.page("home", "/", **held, moved=bills, freshness=freshness(self.db))

    def states(self) -> Page:
        held = {"all": legislatures(self.db), "coverage": coverage(self.db, self._settings)}
        return self.page("states", "/states/", **held, freshness=freshness(self.db))

    def coverage(self) -> Page:
        return self.page("coverage", paths.COVERAGE, coverage=coverage(self.db, self._settings))

    def hub(self, held: Legislature) -> Page:
        code = held.jurisdiction
        recent = list_bills(self.db, BillFilter(state=code, until=clock.today()), limit=12)
        newest = held.sessions[0].name if held.sessions else ""
        counts = {row["standing"]: row["count"] for row in rows(self.db, _SQL["standings"], [code, newest])}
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
            freshness=freshness(self.db, [code]),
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
            freshness=freshness(self.db, [code]),
            bills=self._bills(
                _SQL["session_bills"], state=code, session=session.name, limit=BILLS_PER_PAGE, offset=offset
            ),
        )

    def bill(self, bill: WholeBill) -> Page:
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
            timeline=timeline.values(),
            sharing=sharing(self.db, bill.id),
        )

    def bill_by_id(self, bill: WholeBill) -> Page | None:
        """What leads from a bill's id to its page, on a host that cannot redirect."""
        path = paths.bill_path(bill.id)
        return Page("bill_by_id.html", path, {"bill": bill}, in_sitemap=False) if path != bill.path else None

    def text(self, bill: WholeBill, position: int, against: int | None = None) -> Page | None:
        text = bill_text(self.db, bill.id, position, against)
        return self.page("text", paths.text_path(bill.id, position), bill=bill, text=text) if text else None

    def person(self, person: Person) -> Page:
        seats = [seat.id for seat in person.legislators]
        led = sum(seat.bills_sponsored for seat in person.legislators)
        joined = sum(seat.bills_cosponsored for seat in person.legislators)
        return self.page(
            "person",
            paths.person_path(person.slug),
            person=person,
            money=money_of(self.db, person, self._periods),
            charts=self._score_charts.of(person),
            work=[
                (heading, total, self._bills(_SQL["sponsored"], seats=seats, leading=leading, limit=limit))
                for heading, total, leading, limit in (("Sponsored", led, True, 20), ("Cosponsored", joined, False, 10))
                if total
            ],
            votes=latest_record(self.db, seats, limit=15),
        )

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
        return self.page("sitedetails", "/sitedetails/", counts=counts, freshness=freshness(self.db))


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: field for name, field in fields.items() if field}


def _seat_order(member: Legislator) -> tuple[bool, str]:
    return member.chamber != "upper", (member.district or "").zfill(2)


def _by_chamber(code: str, members: list[Legislator]) -> dict[str, list[Legislator]]:
    return {
        office.name: seated
        for office in OFFICES.values()
        if office.jurisdiction == code and (seated := [each for each in members if each.chamber == office.chamber])
    }


def _track(bill: WholeBill) -> list[Action]:
    """The first action of each kind that moves a bill on; a passage or override counts once in each chamber."""
    # A setback that the bill outlived was a motion's or an amendment's, as often as not.
    passed_over = {ActionType.OTHER, ActionType.AMENDED, ActionType.FAILED, ActionType.WITHDRAWN}
    firsts: dict[tuple[str, str | None], Action] = {}
    for action in bill.actions:
        if action.effective_type not in passed_over or action.effective_type.value == bill.status.value:
            chamber = (
                action.chamber if action.effective_type in (ActionType.PASSED, ActionType.VETO_OVERRIDDEN) else None
            )
            firsts.setdefault((action.effective_type, chamber), action)
    return sorted(firsts.values(), key=lambda action: action.act_date or action.action_date or date.min)
