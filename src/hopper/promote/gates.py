"""What must hold before anything is promoted."""

from collections.abc import Sequence

from hopper.core.errors import Refused
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.connection import Connection, column
from hopper.promote.job import Job
from hopper.records.offices import OFFICES

_TABLES = (
    "people", "offices", "people_offices", "entities_legislators", "sessions", "entities_bills",
    "bill_actions", "bill_sponsorships", "bill_subjects", "bill_events", "scoring_queue",
)  # fmt: skip


def check_offices(db: Connection) -> None:
    """The tables exist and the offices are seeded; a lost office is simply seeded again."""
    if missing := column(db, "SELECT t FROM unnest(%s::text[]) t WHERE to_regclass(t) IS NULL", [list(_TABLES)]):
        raise Refused(f"The table {missing[0]} has been dropped. Restore the database from a backup.")
    seeded = set(column(db, "SELECT id FROM offices"))
    db.cursor().executemany(
        "INSERT INTO offices VALUES (%s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
        [office for office in OFFICES.values() if office.id not in seeded],
    )


def with_members(db: Connection) -> set[str]:
    return set(column(db, "SELECT DISTINCT jurisdiction FROM entities_legislators WHERE NOT hidden"))


def has_had_members(db: Connection, jurisdictions: Sequence[str]) -> bool:
    """Those whom an exclusion hides count too."""
    return bool(column(db, "SELECT id FROM entities_legislators WHERE jurisdiction = ANY(%s) LIMIT 1", [jurisdictions]))


def no_members(job: Job, jurisdictions: Sequence[str]) -> str:
    """Names a source of their members: one that was asked for, else the first that needs no key."""
    offers = [
        (name not in job.options.sources, all(step.needs for step in steps), source)
        for name, source in job.catalog.items()
        if (steps := [step for step in source.steps if step.stage == "members"])
        and not set(jurisdictions).isdisjoint(source.jurisdictions)
    ]
    remedy = "Import a roster, then run `hopper promote`."
    if offers:
        *_, source = min(offers, key=lambda offer: offer[:2])
        state = f" --state {jurisdictions[0]}" if len(jurisdictions) == 1 < len(source.jurisdictions) else ""
        remedy = f"Run `hopper ingest {source.name} members{state}` or import a roster, then `hopper promote`."
    if len(jurisdictions) != 1:
        return f"There are no members yet, and members come before bills. {remedy}"
    return f"{JURISDICTIONS[jurisdictions[0]]} has no members, so its bills stay in staging. {remedy}"
