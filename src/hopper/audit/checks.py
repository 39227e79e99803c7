"""The checks that follow a run, and that `hopper check` makes."""

from collections.abc import Iterator, Sequence

from hopper import sql
from hopper.audit.money_checks import run_money_checks
from hopper.audit.outcome_checks import run_outcome_checks
from hopper.core import clock
from hopper.core.findings import Finding
from hopper.core.jurisdictions import FEDERAL, STATES
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted, examples
from hopper.core.settings import Settings
from hopper.db import dead_letters, ledger, views
from hopper.db.connection import Connection, column, connect
from hopper.kinds.people.rosters import left_off_rosters
from hopper.pipeline.polling.freshness import silent_sources
from hopper.promote.upgrade import under_older_rules
from hopper.records.seats import seats_in
from hopper.sources.catalog import BUILT_IN

MIN_SPONSOR_COVERAGE = 0.8
MIN_STILL_SITTING = 0.8
# A few new bills by a member whom the roster does not know yet are no fall.
_NOTICEABLE_FALL = 0.01
_SQL = sql.statements("checks")


def _short_of_vendor(kind: str, db: Connection) -> Iterator[str]:
    archived = {tuple(row) for row in db.execute(_SQL["archived"])}
    for source, _, jurisdiction, session, total, staged in db.execute(_SQL["vendor_counts"], [kind]):
        if staged < total and (source, jurisdiction, session) not in archived:
            step = BUILT_IN[source].rereads_bills_by if kind == "bill" and source in BUILT_IN else f"{kind}s"
            yield (
                f"{source} counts {total:,} {kind}s in {f'{jurisdiction} {session}'.strip()}, but {staged:,} "
                f"are staged. Run `hopper ingest {source} {step} --full`."
            )


def _unpromoted(db: Connection) -> Iterator[str]:
    for kind, source, jurisdiction, count in db.execute(_SQL["waiting"]):
        yield f"{count:,} {kind} records of {source} for {jurisdiction} wait in staging. Run `hopper promote`."


def _incomplete_members(db: Connection) -> Iterator[str]:
    lacking: dict[str, list[str]] = {}
    for slug, what in db.execute(_SQL["incomplete_members"]):
        lacking.setdefault(what, []).append(slug)
    for what, slugs in lacking.items():
        yield f"{counted(len(slugs), 'member')} without {what}: {examples(slugs)}. Load another source of members."


def _people_twice(db: Connection) -> Iterator[str]:
    if pairs := list(dict.fromkeys(column(db, _SQL["twice"]))):
        yield f"{len(pairs):,} people seem to be there twice: {examples(pairs)}. See `hopper review`."


def _over_seats(db: Connection) -> Iterator[str]:
    for jurisdiction, chamber, state, district, sitting in db.execute(_SQL["sitting"]):
        seats = seats_in(jurisdiction, chamber, state, district)
        if seats is not None and sitting > seats:
            place = " ".join(filter(None, dict.fromkeys([jurisdiction, state, chamber, district])))
            yield f"{place} has {sitting} sitting members for {seats} seats. Load a newer roster."


def _nobody_sits(db: Connection) -> Iterator[str]:
    for office, sitting, before in db.execute(_SQL["emptied_chambers"], {"today": clock.today()}):
        if not sitting:
            yield f"Nobody sits in the {office}: every known term has ended. Load a current roster."
        elif sitting < MIN_STILL_SITTING * before:
            yield f"The {office} has {sitting:,} sitting members, down from {before:,}. Load a current roster."


def _unlisted(db: Connection) -> Iterator[str]:
    for name, bills in db.execute(_SQL["unlisted"]):
        yield f"{name} lacks {counted(len(bills), 'bill')}: {examples(bills)}. The next list settles it."


def _untitled(db: Connection) -> Iterator[str]:
    if bills := column(db, _SQL["untitled"]):
        yield f"{counted(len(bills), 'bill')} without a title or session: {examples(bills)}. See `hopper trace`."


def _unqueued(settings: Settings, db: Connection) -> Iterator[str]:
    for source, count in db.execute(_SQL["unqueued"]):
        if not settings.skips_scoring_queue(source):
            yield f"scoring_queue lacks {counted(count, 'bill')} of {source}. Run `hopper promote --all-staging`."


def _stale_views(db: Connection) -> Iterator[str]:
    if views.are_stale(db):
        yield "The views are older than the tables. Run `hopper refresh`."
        return
    for view, shown, held in db.execute(_SQL["view_rows"]):
        if shown != held:
            yield f"{view} has {shown:,} rows for {held:,} in its table. Run `hopper refresh --force`."


def _changed_fields(db: Connection) -> Iterator[str]:
    for source, format_, new, gone in db.execute("SELECT source, format, new, gone FROM vendor_fields ORDER BY 1, 2"):
        if new:
            yield f"{source} {format_} has new fields: {examples(new)}. They are kept in staging."
        if gone:
            yield f"{source} {format_} no longer has the fields {examples(gone)}. Check the vendor's change log."


def _dead_letters(db: Connection) -> Iterator[str]:
    if count := dead_letters.count_open(db):
        yield f"{counted(count, 'open dead letter')}. See `hopper failures`."


def _unfinished_runs(db: Connection) -> Iterator[str]:
    for run in ledger.last_runs(db):
        if run["status"] in ("failed", "interrupted") and run["step"].startswith("ingest"):
            yield f"The last run of {run['source']} {run['step']} was not whole ({run['status']}). Run it again."


def _coverage(db: Connection) -> Finding:
    problems, named, linked = [], 0, 0
    for jurisdiction, session, total, resolved, before in db.execute(_SQL["coverage"]):
        named, linked, share = named + total, linked + resolved, resolved / total
        measured = f"{jurisdiction} {session}: {share:.0%} of bills have a resolved sponsor ({resolved:,} of {total:,})"
        remedy = "Load the former members too, then see `hopper review`."
        if share < MIN_SPONSOR_COVERAGE:
            problems.append(f"{measured}, under {MIN_SPONSOR_COVERAGE:.0%}. {remedy}")
        elif before and share < before - _NOTICEABLE_FALL:
            problems.append(f"{measured}, down from {before:.0%}. {remedy}")
    if unsponsored := column(db, _SQL["unsponsored"]):
        named += len(unsponsored)
        problems.append(
            f"{counted(len(unsponsored), 'bill')} without any sponsor: {examples(unsponsored)}. See `hopper trace`."
        )
    figure = f"{linked / named:.1%} ({linked:,} of {named:,})" if named else ""
    return Finding.of("bills have a resolved sponsor", "warning", problems, figure)


def _shares(db: Connection) -> Finding:
    [(bills, summaries, texts)] = db.execute(_SQL["shares"])
    figure = f"{summaries / bills:.0%} with a summary, {texts / bills:.0%} with text" if bills else ""
    problems = [] if bills else ["There are no bills yet. Run `hopper run`."]
    return Finding.of("there are bills", "warning", problems, figure)


def _left_empty(db: Connection, wanted: Sequence[str]) -> Iterator[str]:
    filled = set(column(db, _SQL["with_bills"]))
    if FEDERAL in wanted and FEDERAL not in filled:
        yield "Congress has no bills. Run `hopper run federal`, which needs no key."
    if states := [code.upper() for code in wanted if code not in filled and code != FEDERAL]:
        yield (
            f"No bills for {' '.join(states)}. Set OPENSTATES_API_KEY or see `hopper coverage` for other remedies, "
            "or name the states that you want in HOPPER_STATES."
        )


def check(settings: Settings, states: Sequence[str] = ()) -> Outcome:
    """The checks as the last step of a run, which also names each jurisdiction left empty."""
    with connect(settings) as db, ledger.recording(db, "all", "check") as outcome:
        for finding in run_checks(db, settings):
            for problem in finding.problems:
                (outcome.fail if finding.level == "error" else outcome.warn)(problem)
        for problem in _left_empty(db, states or (FEDERAL, *(settings.hopper_states or STATES))):
            outcome.warn(problem)
    return outcome


def all_checks(db: Connection, settings: Settings) -> list[Finding]:
    return [*run_checks(db, settings), *run_outcome_checks(db)]


def run_checks(db: Connection, settings: Settings) -> list[Finding]:
    """An error is a fault in Hopper's own tables; a warning is about the data that went in."""
    return [
        Finding.of("members match the vendor's count", "warning", _short_of_vendor("member", db)),
        Finding.of("members are complete", "warning", _incomplete_members(db)),
        Finding.of("nobody is there twice", "warning", _people_twice(db)),
        Finding.of("sitting members fit their seats", "warning", _over_seats(db)),
        Finding.of("every legislature has sitting members", "warning", _nobody_sits(db)),
        Finding.of("sitting members are on the newest roster", "warning", left_off_rosters(db)),
        Finding.of("staged bills are on the vendor's list", "warning", _unlisted(db)),
        Finding.of("bills match the vendor's count", "warning", _short_of_vendor("bill", db)),
        _shares(db),
        Finding.of("bills have a title and a session", "warning", _untitled(db)),
        _coverage(db),
        Finding.of("staging is promoted", "warning", _unpromoted(db)),
        Finding.of("this release's rules are applied", "warning", under_older_rules(db, settings)),
        Finding.of("bills are in the scoring queue", "error", _unqueued(settings, db)),
        *run_money_checks(db),
        Finding.of("views are fresh", "error", _stale_views(db)),
        Finding.of("sources are fresh for their tier", "warning", silent_sources(db, settings)),
        Finding.of("the last reads were whole", "warning", _unfinished_runs(db)),
        Finding.of("vendor fields are unchanged", "warning", _changed_fields(db)),
        Finding.of("no dead letters", "warning", _dead_letters(db)),
    ]
