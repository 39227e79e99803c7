"""The checks on money. A source that has staged nothing has none."""

from collections.abc import Iterator
from typing import Any

from hopper import sql
from hopper.audit.findings import Finding
from hopper.core import clock
from hopper.core.phrases import examples
from hopper.db.connection import Connection, column, value
from hopper.promote.money import PLANS, map_doubts, periods, staged_rows, vacant_seats
from hopper.sources.fec.tables import cycle_of
from hopper.sources.usaspending.steps import fiscal_year_of

#: A few members have no FEC id yet, or have stopped filing.
MIN_CANDIDATES_MATCHED = 0.9
_SQL = sql.statements("money_checks")


def run_money_checks(db: Connection) -> list[Finding]:
    staged = periods(db)
    sources = {period["source"] for period in staged}
    if not sources:
        return []
    due = [period for period in staged if period["new_pulls"] or period["new_members"]]
    waiting = (f"{p['source']} {p['period']} waits in staging. Run `hopper promote money`." for p in due)
    unsettled = {period["source"] for period in due}
    return [
        Finding.of("money is promoted", "warning", waiting),
        Finding.of(
            "staged money is promoted or excluded", "error", _unaccounted(db, [p for p in staged if p not in due])
        ),
        *(_campaign_money(db) if "fec" in sources else ()),
        *(_spending(db) if "usaspending" in sources - unsettled else ()),
    ]


def _unaccounted(db: Connection, promoted: list[dict[str, Any]]) -> Iterator[str]:
    for source, period in ((found["source"], found["period"]) for found in promoted):
        reasons = value(db, "SELECT left_out FROM money_promotions WHERE (source, period) = (%s, %s)", [source, period])
        for part in PLANS[source].parts:
            staged, excluded = staged_rows(db, source, part, period), sum(reasons[part.kind].values())
            query = f"SELECT coalesce(sum({part.weight}), 0) FROM {part.table} WHERE {PLANS[source].period} = %s"
            if staged != (held := value(db, query, [period])) + excluded:
                yield (
                    f"{source} {period} has {staged:,} {part.kind}s staged, but {held:,} promoted and {excluded:,} "
                    "excluded. Run `hopper promote money --all-staging`."
                )


def _campaign_money(db: Connection) -> Iterator[Finding]:
    yield _candidates_matched(db)
    unlinked = (
        f"The {cycle} cycle does not say whose each committee is, so some gifts may find no member. "
        f"Run `hopper ingest fec candidates --cycle {cycle}`."
        for cycle in column(db, _SQL["unlinked_cycles"])
    )
    yield Finding.of("committees are linked", "warning", unlinked, f"{value(db, _SQL['linked_committees']):,}")
    unlisted = column(db, _SQL["unlisted_givers"])
    problem = f"{len(unlisted):,} givers have no name: {examples(unlisted)}. Run `hopper ingest fec committees`."
    organisations = f"{value(db, 'SELECT count(*) FROM entities_organizations'):,}"
    yield Finding.of("givers are known organisations", "warning", [problem] if unlisted else [], organisations)
    per_cycle = db.execute(_SQL["rows_per_cycle"]).fetchall()
    empty = (
        f"No contribution of the {cycle} cycle went to a known member. Load that time's members, then promote."
        for cycle in column(db, _SQL["empty_cycles"])
    )
    figure = ", ".join(f"{count:,} in {cycle}" for cycle, count in per_cycle)
    yield Finding.of("each cycle has contributions", "warning", empty, figure)
    if per_cycle:
        # Scoring is only ever explicit, so that it is due is no fault.
        aligned = value(db, _SQL["aligned"])
        figure = f"{aligned:,} members" if aligned is not None else "due: run `hopper score legislators`"
        yield Finding("donor alignment is computed or due", "ok", figure)


def _candidates_matched(db: Connection) -> Finding:
    """Older cycles say nothing of who sits now."""
    check = "members are found among the FEC's candidates"
    found: dict[str, bool] = dict(db.execute(_SQL["candidates_matched"], [cycle_of(clock.today().year) - 2]))
    if not found:
        return Finding(check, "ok", "no recent cycle is staged")
    missing = [slug for slug, matched in found.items() if not matched]
    figure = f"{len(found) - len(missing):,} of {len(found):,}"
    if len(missing) <= (1 - MIN_CANDIDATES_MATCHED) * len(found):
        return Finding(check, "ok", figure)
    problem = f"{len(missing):,} sitting members are no FEC candidate: {examples(missing)}. Run `hopper ingest fec`."
    return Finding(check, "warning", figure, [problem])


def _spending(db: Connection) -> Iterator[Finding]:
    lacking = db.execute(_SQL["members_without_district"], map_doubts()).fetchall()
    problems = (
        f"{len(slugs):,} House members have no spending row for {year}: {examples(slugs)}. "
        f"Run `hopper run usaspending --fiscal-year {year} --full`."
        for year, slugs in lacking
    )
    # Early in a year, a district may have had no money yet.
    is_over = any(year < fiscal_year_of(clock.today()) for year, _ in lacking)
    districts = value(db, "SELECT count(DISTINCT (state, district)) FROM usaspending_district_summary")
    yield Finding.of("House members have their district", "error" if is_over else "warning", problems, f"{districts:,}")
    in_doubt = column(db, _SQL["states_in_doubt"], map_doubts())
    figure = f"not linked in {', '.join(in_doubt)}, where the map is in doubt" if in_doubt else ""
    yield Finding.of("districts have a member", "warning", filter(None, [vacant_seats(db)]), figure)
