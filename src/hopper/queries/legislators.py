"""Legislators, and the people behind them."""

from collections.abc import Sequence

from hopper import sql
from hopper.core.jurisdictions import TERRITORIES
from hopper.db.connection import Connection, rows
from hopper.queries import paging
from hopper.queries.freshness import freshness
from hopper.queries.names import name_patterns
from hopper.queries.parameters import checked_choices, checked_states, checked_text, current_slug
from hopper.queries.replies import Legislator, Page, Person

_SQL = sql.statements("reading")


def list_legislators(
    db: Connection,
    *,
    q: str | None = None,
    state: str | None = None,
    chamber: str | None = None,
    party: str | None = None,
    district: str | None = None,
    represents: str | None = None,
    active: bool | None = None,
    cursor: str | None = None,
    limit: int = paging.DEFAULT_LIMIT,
) -> Page[Legislator]:
    """By family name. `state` is the legislature, so members of Congress are under `us`."""
    states = checked_states(state)
    after_name, after_id = paging.decode(cursor, tuple[str, int]) if cursor else ("", 0)
    params = {
        "q": (q := checked_text("q", q)),
        "patterns": name_patterns(db, q, states),
        "states": states or None,
        "chambers": checked_choices("chamber", chamber, ["UPPER", "LOWER", "LEGISLATURE"]) or None,
        "party": checked_text("party", party),
        "district": checked_text("district", district),
        "represents": _places(represents) or None,
        "active": active,
        "name": after_name,
        "id": after_id,
        "limit": limit + 1,
    }
    found = rows(db, _SQL["legislators"], params)
    last = found[limit - 1] if len(found) > limit else None
    return Page[Legislator](
        items=[Legislator(**row) for row in found[:limit]],
        next_cursor=paging.encode(last["sort_name"], last["id"]) if last else None,
        freshness=freshness(db, states),
    )


def _places(typed: str | None) -> list[str]:
    """The territories have no legislature here, but each has a delegate."""
    codes = [code.strip().lower() for code in checked_text("represents", typed).split(",")]
    states = checked_states(",".join(code for code in codes if code not in TERRITORIES), "represents")
    return [code.upper() for code in (*states, *(TERRITORIES.keys() & codes))]


def people(db: Connection, slugs: Sequence[str]) -> list[Person]:
    found = rows(db, _SQL["people"], [list(slugs)])
    served = [tuple(sorted(seat["jurisdiction"] for seat in row["legislators"])) for row in found]
    fresh = {states: freshness(db, states) for states in set(served)}
    return [Person(**row, freshness=fresh[states]) for row, states in zip(found, served, strict=True)]


def person(db: Connection, slug: str) -> Person | None:
    """Takes a legislator id too, and follows merges: the result's `slug` is the current one."""
    current = current_slug(db, checked_text("slug", slug))
    return next(iter(people(db, [current])), None) if current else None
