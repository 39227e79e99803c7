"""FEC committees, and their gifts one by one."""

from hopper import sql
from hopper.core.jurisdictions import FEDERAL
from hopper.db.connection import Connection, rows, value
from hopper.queries import paging
from hopper.queries.freshness import freshness
from hopper.queries.money import NOT_COVERED, periods_held
from hopper.queries.money_replies import Contribution, Organization, WholeOrganization
from hopper.queries.parameters import LARGEST_ID, BadParameter, checked_choices, checked_text, one_legislator
from hopper.queries.replies import Page

KINDS = ("corporate", "labour", "trade", "membership", "leadership", "party", "campaign", "super_pac", "other")
_SQL = sql.statements("money_reading")


def list_organizations(
    db: Connection, *, q: str | None, kind: str | None, cursor: str | None, limit: int
) -> Page[Organization]:
    (after,) = paging.decode(cursor, tuple[str]) if cursor else ("",)
    params = {
        "words": checked_text("q", q).split(),
        "kinds": checked_choices("kind", kind, [name.upper() for name in KINDS]) or None,
        "after": after,
        "limit": limit + 1,
    }
    found = rows(db, _SQL["organizations"], params)
    return Page[Organization](
        items=[Organization(**row) for row in found[:limit]],
        next_cursor=paging.encode(found[limit - 1]["id"]) if len(found) > limit else None,
        freshness=freshness(db, [FEDERAL]),
    )


def organization(db: Connection, committee_id: str) -> WholeOrganization | None:
    key = [checked_text("committee_id", committee_id).upper()]
    if not (found := rows(db, "SELECT * FROM entities_organizations WHERE id = %s", key)):
        return None
    parts = {
        "recipients": rows(db, _SQL["recipients"], key),
        "periods": periods_held(db),
        "spending": rows(db, _SQL["spending"].format(owner="organization_id"), key),
    }
    return WholeOrganization.model_validate(found[0] | parts)


def list_contributions(
    db: Connection,
    *,
    legislator: str | None,
    organization: str | None,
    cycle: int | None,
    cursor: str | None,
    limit: int,
) -> Page[Contribution]:
    """The newest cycle first. A filter that could only give a false "nothing" is refused."""
    after_cycle, after_id = paging.decode(cursor, tuple[int, int]) if cursor else (9999, LARGEST_ID)
    if not (0 <= after_cycle <= 9999 and 0 <= after_id <= LARGEST_ID):
        raise paging.bad_cursor()
    giver = checked_text("organization", organization).upper() or None
    if giver and not value(db, "SELECT true FROM entities_organizations WHERE id = %s", [giver]):
        raise BadParameter("organization", f"No committee has the id {giver!r}. Look it up in /api/organizations.")
    if cycle and cycle not in (held := [period.cycle for period in periods_held(db)]):
        raise BadParameter("cycle", f"It is not loaded. Those held are: {', '.join(map(str, held)) or 'none'}.")
    params = {
        "seat": _seat_in_congress(db, key) if (key := checked_text("legislator", legislator)) else None,
        "organization": giver,
        "cycle": cycle,
        "after_cycle": after_cycle,
        "after_id": after_id,
        "limit": limit + 1,
    }
    found = rows(db, _SQL["contributions"], params)
    last = found[limit - 1] if len(found) > limit else None
    return Page[Contribution](
        items=[Contribution(**row) for row in found[:limit]],
        next_cursor=paging.encode(last["cycle"], int(last["fec_sub_id"])) if last else None,
        freshness=freshness(db, [FEDERAL]),
    )


def _seat_in_congress(db: Connection, key: str) -> int:
    slug = one_legislator(db, "legislator", key, [FEDERAL])
    query = "SELECT id FROM entities_legislators WHERE people_slug = %s AND jurisdiction = %s"
    seat: int | None = value(db, query, [slug, FEDERAL])
    if seat is None:
        raise BadParameter("legislator", f"{NOT_COVERED.note} Name a member of Congress.")
    return seat
