"""The FEC's gifts to members' campaigns, and what committees spend."""

from collections.abc import Iterator

from hopper import sql
from hopper.core import clock
from hopper.core.findings import Finding
from hopper.core.phrases import examples
from hopper.datasets.declarations import Dataset, Output
from hopper.db import views
from hopper.db.connection import Connection, column, value
from hopper.sources.fec.tables import CONTRIBUTIONS, DISBURSEMENTS, cycle_of

#: A few members have no FEC id yet, or have stopped filing.
MIN_CANDIDATES_MATCHED = 0.9
_SQL = sql.statements("contributions")


def _checks(db: Connection, is_due: bool) -> Iterator[Finding]:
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


DATASET = Dataset(
    source="fec",
    main_step="contributions",
    period="cycle",
    period_of=cycle_of,
    members=_SQL["members"],
    no_members="No member of Congress has an FEC id",
    prepare=_SQL["prepare"],
    outputs=(
        Output("contribution", CONTRIBUTIONS.name, "campaign_contributions", ("fec_sub_id",),
               _SQL["judge_contributions"], _SQL["wanted_contributions"]),
        Output("disbursement", DISBURSEMENTS.name, "committee_spending", ("organization_id",),
               _SQL["judge_disbursements"], _SQL["wanted_disbursements"], weight="payments"),
    ),
    fewest_held=100,
    summary=("organization", "entities_organizations", _SQL["wanted_organizations"]),
    mark_stale=views.mark_money_stale,
    checks=_checks,
    figures=_SQL["figures"],
    feeds_scores=True,
)  # fmt: skip
