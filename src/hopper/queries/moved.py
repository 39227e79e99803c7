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
from hopper.queries.parameters import BadParameter, checked_choices
from hopper.queries.replies import FundedSponsor, MovedBill, MovedPage, Sponsor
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
_BATCH = 200
_SQL = sql.statements("reading")
#: The day on which a bill moved, and its id.
_Key = tuple[date, int]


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
        asked = {"ids": list(ids), "types": self.types, "since": self.days[0], "until": self.days[1]}
        moves = {row["id"]: row for row in rows(db, _SQL["moves"], asked)}
        bills = [bill | moves[bill["id"]] for bill in listed(db, ids) if bill["id"] in moves]
        _add_funding(db, bills)
        return [MovedBill(**bill) for bill in bills]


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


def _add_funding(db: Connection, bills: list[dict[str, Any]]) -> None:
    """By the bill's legislature: what someone later raised for Congress says nothing of their bill in a state."""
    slugs = {who["slug"] for bill in bills if bill["jurisdiction"] == FEDERAL for who in bill["sponsors"]}
    campaigns = money.campaigns(db, slugs - {None}, money.periods_held(db)) if slugs else {}
    funding = {slug: money.briefly(campaign, TOP_PACS) for slug, campaign in campaigns.items()}
    not_covered, not_linked = money.briefly(money.NOT_COVERED, 0), money.briefly(money.NOT_LINKED, 0)
    for bill in bills:
        for who in bill["sponsors"]:
            who["funding"] = funding.get(who["slug"], not_linked) if bill["jurisdiction"] == FEDERAL else not_covered


def all_moved(db: Connection, wanted: MovedFilter) -> Iterator[MovedBill]:
    """A bad filter is refused at the call, before the caller has written anything."""
    moves = Moves(db, wanted)
    return (bill for ids in moves.batches(db) for bill in moves.bills(db, ids))


def named(sponsor: Sponsor) -> str:
    return f"{sponsor.name} ({sponsor.party})" if sponsor.party else sponsor.name


def _top_pacs(sponsors: list[FundedSponsor]) -> str:
    """Each sponsor's PACs, and once each, the reasons that others have none listed."""
    lines = [
        f"{f'{who.name}: ' * (len(sponsors) > 1)}"
        + "; ".join(f"{pac.name} ({money.dollars(pac.amount)})" for pac in who.funding.top_pacs)
        + f", for {who.funding.covers}."
        if who.funding.top_pacs
        else who.funding.note or ""
        for who in sponsors
    ]
    return " ".join(dict.fromkeys(lines))


def as_row(bill: MovedBill) -> list[Any]:
    """The cells under `CSV_COLUMNS`."""
    standing = [sponsor for sponsor in bill.sponsors if not sponsor.withdrawn_date]
    cells = dict(bill) | {
        "milestones": "; ".join(dict.fromkeys(action.effective_type.value for action in bill.milestones)),
        "action": bill.milestones[-1].description,
        "status": bill.standing,
        "sponsors": "; ".join(named(sponsor) for sponsor in standing if sponsor.role == "primary"),
        "top_pacs": _top_pacs([sponsor for sponsor in standing if sponsor.role == "primary"]),
        "cosponsors": "; ".join(named(sponsor) for sponsor in standing if sponsor.role != "primary"),
    }
    return [cells[column] for column in CSV_COLUMNS]
