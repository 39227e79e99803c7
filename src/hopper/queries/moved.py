"""The reporter's question: which bills reached a milestone in these dates, and who is behind them."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.db.connection import Connection, rows
from hopper.db.tables.bills import BILL_ACTIONS
from hopper.db.tables.declaring import compiled
from hopper.queries import money, paging
from hopper.queries.bills import listed
from hopper.queries.filters import BillFilter, choose, comes_after
from hopper.queries.freshness import freshness
from hopper.queries.money_replies import Funding
from hopper.queries.parameters import BadParameter, checked_choices
from hopper.queries.replies import MovedBill, MovedPage
from hopper.queries.tabular import Row
from hopper.records import ActionType

MILESTONES = (
    "REPORTED", "PASSED", "FAILED", "WITHDRAWN", "SENT_TO_EXECUTIVE", "SIGNED", "VETOED", "VETO_OVERRIDDEN", "ENACTED",
)  # fmt: skip
DEFAULT_DAYS = 7
TOP_PACS = 3
CSV_COLUMNS = (
    "moved_on", "jurisdiction", "session", "identifier", "title", "milestones", "action", "status", "sponsors",
    "top_pacs", "cosponsors", "id",
)  # fmt: skip
_BATCH = 500
_SQL = sql.statements("reading")
#: The day on which a bill moved, and its id.
_Key = tuple[date, int]
#: A bill's legislature, and the slug of one of its sponsors.
_Signer = tuple[str, str | None]


@dataclass(frozen=True, kw_only=True)
class MovedFilter:
    """The dates are those of the actions, and both count. `milestone` is action types, with commas."""

    topic: str | None = None
    state: str | None = None
    since: date | None = None
    until: date | None = None
    milestone: str | None = None

    @property
    def days(self) -> tuple[date, date]:
        """Without dates, the last week."""
        until = self.until or clock.today()
        since = self.since or until - min(timedelta(DEFAULT_DAYS), until - date.min)
        if since > until:
            raise BadParameter("since", f"{since} is after the last day, {until}. Give an earlier one.")
        return since, until


class Moves:
    """One question, answered in two steps, so that a long answer can be read a batch at a time."""

    def __init__(self, db: Connection, wanted: MovedFilter) -> None:
        self.days = since, _ = wanted.days
        # A bill whose last action is older cannot have moved, which spares reading its actions.
        self.chosen = choose(db, BillFilter(topic=wanted.topic, state=wanted.state, since=since))
        types = checked_choices("milestone", wanted.milestone, [type_.value for type_ in ActionType])
        self.types = types or list(MILESTONES)
        self._known_funding: dict[_Signer, Funding] = {}

    def keys(
        self, db: Connection, after: _Key | None = None, limit: int | None = None
    ) -> Iterator[tuple[date, int, int]]:
        """The latest to move first, each with the count of all."""
        action, bill_id = BILL_ACTIONS.c, self.chosen.bills.c.id
        day = sa.func.coalesce(action.act_date, action.action_date)
        every = (
            self.chosen.query(sa.func.max(day).label("day"), bill_id, sa.func.count().over())
            .join(BILL_ACTIONS, action.bill_id == bill_id)
            .where(action.effective_type.in_(self.types), day.between(*self.days))
            .group_by(bill_id)
            .subquery()
        )
        key = every.c.day, every.c.id
        query = sa.select(every).where(*([comes_after(key, *after)] if after else []))
        return iter(db.execute(*compiled(query.order_by(*map(sa.desc, key)).limit(limit))))

    def batches(self, db: Connection) -> list[Sequence[int]]:
        ids = array("q", (bill_id for _, bill_id, _ in self.keys(db)))
        return [ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)]

    def bills(self, db: Connection, ids: Sequence[int]) -> list[MovedBill]:
        """Leaves out a bill that has been hidden, or has lost its milestone, since its id was read."""
        moves = {row["id"]: row for row in rows(db, _SQL["moves"], self._asked(ids))}
        bills = [bill | moves[bill["id"]] for bill in listed(db, ids) if bill["id"] in moves]
        sponsors = [(bill["jurisdiction"], who) for bill in bills for who in bill["sponsors"]]
        funding = self._funding(db, {(code, who["slug"]) for code, who in sponsors})
        for code, who in sponsors:
            who["funding"] = funding[code, who["slug"]]
        return [MovedBill(**bill) for bill in bills]

    def rows(self, db: Connection, ids: Sequence[int]) -> list[Row]:
        """The same bills under `CSV_COLUMNS`. A year has half a million sponsors, so the database joins their names."""
        found = db.execute(_SQL["move_rows"], self._asked(ids), binary=True).fetchall()
        funding = self._funding(db, {(code, slug) for _, code, *_, leads, _, _ in found for _, slug in leads})
        return [
            (day, code, *cells, _top_pacs([(name, funding[code, slug]) for name, slug in leads]), cosponsors, bill_id)
            for day, code, *cells, leads, cosponsors, bill_id in found
        ]

    def _asked(self, ids: Sequence[int]) -> dict[str, Any]:
        return {"ids": list(ids), "types": self.types, "since": self.days[0], "until": self.days[1]}

    def _funding(self, db: Connection, sponsors: set[_Signer]) -> dict[_Signer, Funding]:
        """By the bill's legislature: what someone later raised for Congress says nothing of their bill in a state."""
        new = sponsors - self._known_funding.keys()
        slugs = {slug for code, slug in new if code == FEDERAL and slug}
        campaigns = money.campaigns(db, slugs, money.periods_held(db)) if slugs else {}
        for code, slug in new:
            campaign = campaigns.get(slug or "", money.NOT_LINKED) if code == FEDERAL else money.NOT_COVERED
            self._known_funding[code, slug] = money.briefly(campaign, TOP_PACS)
        return self._known_funding


def moved(
    db: Connection, wanted: MovedFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT
) -> MovedPage:
    moves = Moves(db, wanted)
    keys = list(moves.keys(db, paging.decode(cursor, tuple[date, int]) if cursor else None, limit + 1))
    return MovedPage(
        total=keys[0][2] if keys else 0,
        items=moves.bills(db, [bill_id for _, bill_id, _ in keys[:limit]]),
        next_cursor=paging.encode(*keys[limit - 1][:2]) if len(keys) > limit else None,
        freshness=freshness(db, moves.chosen.states),
    )


def all_moved(db: Connection, wanted: MovedFilter) -> Iterator[MovedBill]:
    """A bad filter is refused at the call, before the caller has written anything."""
    moves = Moves(db, wanted)
    return (bill for ids in moves.batches(db) for bill in moves.bills(db, ids))


def all_rows(db: Connection, wanted: MovedFilter) -> Iterator[Row]:
    moves = Moves(db, wanted)
    return (row for ids in moves.batches(db) for row in moves.rows(db, ids))


def _top_pacs(leads: list[tuple[str, Funding]]) -> str:
    """Each sponsor's PACs, and once each, the reasons that others have none listed."""
    lines = [
        f"{f'{name}: ' * (len(leads) > 1)}"
        + "; ".join(f"{pac.name} ({money.dollars(pac.amount)})" for pac in funding.top_pacs)
        + f", for {funding.covers}."
        if funding.top_pacs
        else funding.note or ""
        for name, funding in leads
    ]
    return " ".join(dict.fromkeys(lines))
