"""When a legislature's members can be worked out without reading everyone else's records."""

from hopper import sql
from hopper.db.connection import Connection, column, value
from hopper.kinds.people.member_rows import write_people
from hopper.kinds.people.profiles import Profile

_SQL = sql.statements("members")


def narrowings(db: Connection, targets: set[str]) -> list[list[int] | None]:
    """The sets of staged records to try, by id. The last is None, for all of them."""
    ids = value(db, _SQL["records_of_legislatures"], {"states": list(targets)})
    return [ids, None] if ids else [None]


def suffices(db: Connection, targets: set[str], profiles: list[Profile], arriving: set[int]) -> bool:
    """It does if everyone is still who they were, and nothing changes for anyone who has also sat elsewhere.

    Seats and names are compared only within a legislature, so nobody else depends on the records left out.
    """
    concerned = [
        profile
        for profile in profiles
        if targets & profile.legislators.keys() or any(staged.id in arriving for staged in profile.person.records)
    ]
    stored = set(map(frozenset, column(db, _SQL["keys_of_people"], [list(targets)])))
    if stored != {frozenset(profile.person.keys) for profile in concerned}:
        return False
    abroad = [profile for profile in concerned if profile.legislators.keys() - targets]
    if any(staged.id in arriving for profile in abroad for staged in profile.person.records):
        return False
    with db.transaction(force_rollback=True):
        return not abroad or set(write_people(db, abroad, targets, keep_all_in=targets).values()) == {"unchanged"}
