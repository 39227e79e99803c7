"""Federal spending by state and district, from USAspending."""

from collections.abc import Iterator

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import clock
from hopper.core.findings import Finding
from hopper.core.phrases import examples
from hopper.datasets.declarations import Dataset, Output
from hopper.db.connection import Connection, column, value
from hopper.sources.federal.scope import sitting_congress
from hopper.sources.usaspending import maps
from hopper.sources.usaspending.replies import AWARDS, TOTALS
from hopper.sources.usaspending.steps import fiscal_year_of

_SQL = sql.statements("spending")
_SEATS_NAMED = 20


def _map_doubts() -> dict[str, Jsonb]:
    return {"doubts": Jsonb(maps.doubts(sitting_congress(clock.now())))}


def _vacant_seats(db: Connection) -> Iterator[str]:
    if seats := column(db, _SQL["vacant_seats"]):
        yield f"No sitting member holds {examples(seats, _SEATS_NAMED)}. If a seat is not vacant, load a newer roster."


def _checks(db: Connection, is_due: bool) -> Iterator[Finding]:
    if is_due:
        return
    lacking = db.execute(_SQL["members_without_district"], _map_doubts()).fetchall()
    problems = (
        f"{len(slugs):,} House members have no spending row for {year}: {examples(slugs)}. "
        f"Run `hopper run usaspending --fiscal-year {year} --full`."
        for year, slugs in lacking
    )
    # Early in a year, a district may have had no money yet.
    is_over = any(year < fiscal_year_of(clock.today()) for year, _ in lacking)
    districts = value(db, "SELECT count(DISTINCT (state, district)) FROM usaspending_district_summary")
    yield Finding.of("House members have their district", "error" if is_over else "warning", problems, f"{districts:,}")
    in_doubt = column(db, _SQL["states_in_doubt"], _map_doubts())
    figure = f"not linked in {', '.join(in_doubt)}, where the map is in doubt" if in_doubt else ""
    yield Finding.of("districts have a member", "warning", _vacant_seats(db), figure)


DATASET = Dataset(
    source="usaspending",
    main_step="districts",
    period="fiscal_year",
    members=_SQL["members"],
    no_members="No member of the House has a district",
    outputs=(
        Output("district", TOTALS.name, "usaspending_district_summary", ("state", "district"),
               _SQL["judge_districts"], _SQL["wanted_districts"], where="geo_layer = 'district'"),
        Output("state", TOTALS.name, "usaspending_state_summary", ("state",),
               _SQL["judge_states"], _SQL["wanted_states"], where="geo_layer = 'state'"),
    ),
    only_staged=(AWARDS.name,),
    parameters=_map_doubts,
    warnings=_vacant_seats,
    checks=_checks,
    figures=_SQL["figures"],
)  # fmt: skip
