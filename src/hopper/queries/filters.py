"""Which bills a reader wants, as conditions on the declared tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, get_args

import sqlalchemy as sa
import yaml

from hopper.db.connection import Connection, column
from hopper.db.tables.bills import BILL_SPONSORSHIPS
from hopper.db.tables.committees import BILL_COMMITTEES
from hopper.db.tables.views import MV_BILLS_LIST
from hopper.queries.committee_names import one_committee
from hopper.queries.held_sessions import HeldSession, checked_sessions
from hopper.queries.parameters import (
    BadParameter,
    check_days,
    checked_choices,
    checked_states,
    checked_text,
    one_legislator,
)
from hopper.queries.searching.ranking import SEARCH, Condition, Way, has, ways_to_match
from hopper.queries.searching.words import read_words
from hopper.records import Status, Veto

#: Each is a column of `mv_bills_list` that stands in for a pending bill's status.
ENDINGS = ("EXPIRED", "OUTCOME_UNKNOWN")
STATUSES = [*(status.value for status in Status), *ENDINGS]
VETOES: list[str] = list(get_args(Veto))


@cache
def topics() -> dict[str, list[str]]:
    """The known topics, each with the words that mark it."""
    known: dict[str, list[str]] = yaml.safe_load(files(__package__).joinpath("topics.yaml").read_text("utf-8"))
    return known


@dataclass(frozen=True, kw_only=True)
class BillFilter:
    """Each field as it was typed. `state`, `status` and `veto` may be lists with commas.

    `since` and `until` bound the last action.
    """

    q: str | None = None
    state: str | None = None
    session: str | None = None
    status: str | None = None
    sponsor: str | None = None
    topic: str | None = None
    pending_in: str | None = None
    reported_by: str | None = None
    since: date | None = None
    until: date | None = None
    veto: str | None = None
    veto_overridden: bool | None = None
    law_number: str | None = None
    enacted_since: date | None = None
    enacted_until: date | None = None
    effective_since: date | None = None
    effective_until: date | None = None


@dataclass
class Selection:
    """Conditions on `bills` and, if `uses_words`, on their rows of the search index."""

    bills: sa.FromClause
    states: list[str]
    uses_words: bool
    held: list[HeldSession] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    #: Those on the search index.
    searched: list[Condition] = field(default_factory=list)
    #: The ways in which a bill can match `q`, best first.
    matches: list[Way] = field(default_factory=list)

    @property
    def last_action(self) -> sa.ColumnElement[Any]:
        """As the indexes have it. It sorts a bill with no action last, where a null would break a keyset."""
        return sa.func.coalesce(self.bills.c.last_action_date, sa.literal_column("'0001-01-01'"))

    @property
    def sort_key(self) -> tuple[sa.ColumnElement[Any], sa.ColumnElement[Any]]:
        return (SEARCH.c.day, SEARCH.c.bill_id) if self.uses_words else (self.last_action, self.bills.c.id)

    def in_sessions(self, table: sa.FromClause) -> list[Condition]:
        """For any table that has a jurisdiction and a session. Two legislatures may each have an 83rd."""
        names = [(each.jurisdiction, each.name) for each in self.held]
        return [sa.tuple_(table.c.jurisdiction, table.c.session).in_(names)] if names else []

    def query(self, *columns: Any) -> sa.Select[Any]:
        """Of the chosen bills."""
        query = sa.select(*columns).select_from(self.bills).where(*self.conditions, *self.searched)
        if self.uses_words:
            query = query.join(SEARCH, SEARCH.c.bill_id == self.bills.c.id)
        return query.where(sa.or_(*(way.condition for way in self.matches))) if self.matches else query

    def ranked(self, match: int) -> sa.Select[Any]:
        """The score and id of those that match in that way and in no better one, the best first."""
        way, better = self.matches[match], (each.condition.is_not(True) for each in self.matches[:match])
        scored = sa.select(way.score.label("score"), SEARCH.c.bill_id).where(*self.searched, way.condition, *better)
        # Sorted before the join, so that the other conditions are tried only until a page is full.
        best = scored.order_by(sa.desc("score"), SEARCH.c.bill_id.desc()).offset(0).subquery()
        query = sa.select(best).join(self.bills, self.bills.c.id == best.c.bill_id).where(*self.conditions)
        return query.order_by(*map(sa.desc, best.c))


def choose(db: Connection, wanted: BillFilter, bills: sa.FromClause = MV_BILLS_LIST) -> Selection:
    q, topic = checked_text("q", wanted.q), checked_text("topic", wanted.topic)
    chosen = Selection(bills, checked_states(wanted.state), uses_words=bool(q or topic))
    add = chosen.conditions.append
    if chosen.states and chosen.uses_words:
        chosen.searched.append(SEARCH.c.jurisdiction.in_(chosen.states))
    elif chosen.states:
        add(bills.c.jurisdiction.in_(chosen.states))
    if session := checked_text("session", wanted.session):
        chosen.held = checked_sessions(db, session, chosen.states)
        add(*chosen.in_sessions(bills))
    if statuses := checked_choices("status", wanted.status, STATUSES):
        add(sa.or_(bills.c.status.in_(statuses), *(bills.c[each.lower()] for each in ENDINGS if each in statuses)))
    if sponsor := checked_text("sponsor", wanted.sponsor):
        add(bills.c.id.in_(_sponsored(db, one_legislator(db, "sponsor", sponsor, chosen.states))))
    stay = BILL_COMMITTEES.c
    for name, condition in (("pending_in", stay.pending), ("reported_by", stay.reported_date.is_not(None))):
        if committee := checked_text(name, getattr(wanted, name)):
            with_it = stay.committee_id == one_committee(db, name, committee, chosen.states)
            add(bills.c.id.in_(sa.select(stay.bill_id).where(with_it, condition)))
    check_days("since", wanted.since, wanted.until)
    if wanted.since:
        add(chosen.last_action >= wanted.since)
    if wanted.until:
        add((chosen.last_action <= wanted.until) & bills.c.last_action_date.is_not(None))
    chosen.conditions += _by_outcome(bills, wanted)
    if topic:
        related = " or ".join(f'"{words}"' for words in topics().get(topic.lower(), ()))
        queries = [read_words(db, words).query for words in (topic, related) if words]
        chosen.searched.append(has("words", " | ".join(f"({query})" for query in queries if query)))
    if q:
        chosen.matches += ways_to_match(db, q, chosen.states)
    return chosen


def comes_after(key: Sequence[sa.ColumnElement[Any]], rank: date | int, row_id: int) -> Condition:
    """In a list with the highest key first. It is not cast, since a cursor may hold a number of any size."""
    return sa.tuple_(*key) < sa.tuple_(*(sa.literal(part, sa.types.TypeEngine()) for part in (rank, row_id)))


def _by_outcome(bills: sa.FromClause, wanted: BillFilter) -> Iterator[Condition]:
    if vetoes := checked_choices("veto", wanted.veto, [kind.upper() for kind in VETOES]):
        yield bills.c.veto.in_([kind.lower() for kind in vetoes])
    if wanted.veto_overridden is not None:
        # A bill that was never vetoed has no veto that stands.
        yield bills.c.veto.is_not(None) & (bills.c.veto_overridden == wanted.veto_overridden)
    if words := re.findall(r"[^\W_]+(?:-[^\W_]+)*", checked_text("law_number", wanted.law_number)):
        # Each word must be one of the citation's, so `117-108` finds `Public Law 117-108`, and `17-1` does not.
        yield from (bills.c.law_number.regexp_match(rf"(^|[^\w-]){word}($|[^\w-])", "i") for word in words)
    elif wanted.law_number and wanted.law_number.strip():
        raise BadParameter("law_number", "It holds no number. Write it as 117-108 or Chapter 99.")
    for name, day, since, until in (
        ("enacted_since", bills.c.enacted_date, wanted.enacted_since, wanted.enacted_until),
        ("effective_since", bills.c.effective_date, wanted.effective_since, wanted.effective_until),
    ):
        check_days(name, since, until)
        if since or until:
            yield day.between(since or date.min, until or date.max)


def _sponsored(db: Connection, slug: str) -> sa.Select[Any]:
    seats, of = column(db, "SELECT id FROM entities_legislators WHERE people_slug = %s", [slug]), BILL_SPONSORSHIPS.c
    return sa.select(of.bill_id).where(of.legislator_id.in_(seats), of.withdrawn_date.is_(None))
