"""The committees that a search names."""

from pydantic import BaseModel

from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.db.connection import Connection, rows
from hopper.kinds.referrals.names import words_of
from hopper.queries.labels import chamber_name

_ALL = """
    SELECT c.id, c.jurisdiction, c.name, c.chamber, parent.name AS parent_name
    FROM committees c LEFT JOIN committees parent ON parent.id = c.parent_id
    WHERE c.duplicate_of IS NULL AND coalesce(c.jurisdiction = ANY(%s), true)
    ORDER BY c.parent_id IS NOT NULL, c.jurisdiction <> %s, c.jurisdiction, length(c.name), c.id"""
_BODIES = {"senate", "house", "assembly", "joint"}


class NamedCommittee(BaseModel):
    id: str
    jurisdiction: str
    name: str
    chamber: str | None
    parent_name: str | None


def committees_named(db: Connection, typed: str, states: list[str]) -> list[NamedCommittee]:
    """`Texas Senate Finance`. Part of a name counts only beside a chamber or the word "committee"."""
    said = set(typed.lower().replace(",", " ").split())
    wanted, bodies = set(words_of(typed)) - {"subcommittee"}, said & _BODIES
    is_meant = bool(bodies or said & {"committee", "subcommittee"})
    whole, partly = [], []
    for row in rows(db, _ALL, [states or None, FEDERAL]) if wanted else ():
        code, own = row["jurisdiction"], set(words_of(row["name"])) - {"subcommittee"}
        if not own & wanted:
            continue
        around = {code, *words_of(f"{JURISDICTIONS.get(code, '')} {row['parent_name'] or ''}")}
        if wanted <= own | around and bodies <= {
            *f"{chamber_name(row['chamber'], code)} {row['name']}".lower().split()
        }:
            if own <= wanted:
                whole.append(row)
            elif is_meant:
                partly.append(row)
    return [NamedCommittee(**row) for row in whole + partly]
