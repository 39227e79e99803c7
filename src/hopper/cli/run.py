"""The main job, as Prefect flows: run and demo."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_outcomes, print_table, progress_bar
from hopper.cli.serve import PORT, serve_until_stopped
from hopper.core.errors import HopperError, UsageError
from hopper.core.outcome import Outcome, exit_status
from hopper.core.settings import Settings, is_own, load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import connect, value

app = Typer()

_DEMO_TABLES = (
    "people", "entities_legislators", "sessions", "entities_bills", "bill_actions", "bill_sponsorships",
    "roll_calls", "votes", "committees", "meetings", "scoring_queue", "entities_organizations",
    "campaign_contributions", "usaspending_district_summary",
)  # fmt: skip
_DEMO_LIST, _DEMO_BILLS = "Sample", ("OH HB 1: the teapot bill", "CO HB 1", "US HR 1", "US S 1")


def _run_pipeline(settings: Settings, **parameters: Any) -> list[Outcome]:
    from hopper.ops import prefect_setup
    from hopper.ops.prefect_client import Prefect
    from hopper.ops.temporary_server import prefect_in_reach

    # A database that is down is found before Prefect's slow start, not after it.
    with connect(settings):
        server = prefect_setup.server_url(settings)
    if server:
        Prefect.of(settings).check()
    else:
        print("Starting Prefect, which takes some seconds.", file=sys.stderr)
    with prefect_in_reach(settings):
        from hopper.flows.pipeline import whole_pipeline
        from hopper.tasks.report import run_flow

        with progress_bar():
            return run_flow(whole_pipeline, **parameters)


@app.command()
def run(
    sources: Annotated[list[str] | None, Argument(metavar="[SOURCE]...", help="Without any: all that can run.")] = None,
    paths: Annotated[list[Path] | None, Option("--from", help="Read these files instead of the network.")] = None,
    everything: Annotated[bool, Option("--all", help="Add the long steps, such as bill texts.")] = False,
    state: options.States = None,
    session_year: options.SessionYear = None,
    congress: options.Congress = None,
    cycle: options.Cycles = None,
    fiscal_year: options.FiscalYears = None,
    since: options.Since = None,
    full: options.Full = False,
    bill: options.Bills = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Ingest, promote members, bills and money, refresh and check."""
    from hopper.ingest.files import check_paths
    from hopper.pipeline import steps as pipeline
    from hopper.sourcekit.steps import scope_of

    settings = load_settings()
    states, start = options.states_of(state), options.time_of(since)
    scope = scope_of(states, session_year, congress, start, full, bill, options.cycles_of(cycle), fiscal_year)
    if paths and (scope.since or scope.bills or scope.congress):
        raise UsageError("Files are read whole, so --since, --bill and --congress do not go with --from.")
    pipeline.check_periods(settings, sources or (), scope)
    for name in sources or ():
        pipeline.check_scope(settings, name, scope)
        if not paths:
            pipeline.check_ready(settings, name)
    outcomes = _run_pipeline(
        settings,
        sources=sources,
        paths=check_paths(paths or []),
        states=list(scope.states),
        session_year=session_year,
        congress=congress,
        since=scope.since,
        full=full,
        bills=bill,
        cycles=cycle,
        fiscal_years=fiscal_year,
        everything=everything,
        force=force,
    )
    finish(outcomes, as_json)


@app.command()
def demo(
    bills: Annotated[int, Option(min=10, help="How many bills to invent.")] = 300,
    seed: Annotated[int, Option(help="The same seed gives the same sample.")] = 1,
) -> None:
    """Run the real flows on a small, fictional sample, in a database of its own. It needs no network.

    In a terminal, it ends by serving the sample.
    """
    from hopper.analysis.legislator_scores.scorer import score_legislators
    from hopper.ops.sample.generator import STATES, write_sample, write_update
    from hopper.pipeline import steps as pipeline

    given = load_settings()
    home = given.hopper_home / "demo"
    # Nothing of the operator's may reach the demo: no database, no Prefect server, no exclusion list.
    for name in set(os.environ) - {"HOPPER_TODAY"}:
        if is_own(name.upper()) or name.startswith("PREFECT_"):
            del os.environ[name]
    os.environ |= {"HOPPER_HOME": str(home), "HOPPER_STATES": ",".join(("us", *STATES))}
    cluster = Cluster(home)
    cluster.stop()
    for leftover in ("postgres", "files"):
        shutil.rmtree(home / leftover, ignore_errors=True)
    os.environ["HOPPER_SITE_NOTICE"] = "This is a sample. Every person, bill and dollar in it is invented."
    here = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="hopper-sample-") as folder:
        os.chdir(folder)  # Away from any `.env`.
        try:
            settings = load_settings()
            with progress_bar():
                paths = write_sample(Path(folder), bills, seed)
            outcomes = _run_pipeline(settings, paths=paths)
            if not exit_status(outcomes):
                score_legislators(settings)
                pipeline.refresh(settings)
            print_outcomes(outcomes)
            if not exit_status(outcomes):
                write_update(home / "update.json")
                _show_sample(settings)
                if sys.stdin.isatty() and sys.stdout.isatty():
                    _serve_sample(settings)
        except OSError as error:
            raise HopperError(f"Cannot write the sample ({error.strerror}). Make room, or ask for fewer.") from None
        finally:
            os.chdir(here)
            cluster.stop()
    raise Exit(exit_status(outcomes))


def _show_sample(settings: Settings) -> None:
    from hopper.cli import watchlist
    from hopper.ops.sample.invention import COMMITTEE
    from hopper.queries.watchlists import entries, lists, pasted

    with connect(settings) as db:
        print()
        print_table(("table", "rows"), [(table, value(db, f"SELECT count(*) FROM {table}")) for table in _DEMO_TABLES])
        followed = lists.find_or_create(db, _DEMO_LIST)
        entries.add_bills(db, followed, pasted.read_lines(_DEMO_BILLS))
        entries.add_committee(db, followed, COMMITTEE, "us")
    print()
    watchlist.show(_DEMO_LIST)
    print()
    watchlist.digest(_DEMO_LIST)
    print("\nEvery person, bill, vote and hearing here is invented. docs/tutorial.md goes on from here:")
    print(f"  export HOPPER_HOME={shlex.quote(str(settings.hopper_home))}")
    print("  hopper search teapot")


def _serve_sample(settings: Settings) -> None:
    from hopper.ops.stack import free_port

    try:
        port = free_port(PORT, "--port")
    except HopperError:
        port = 0
    print()
    serve_until_stopped(settings, "127.0.0.1", port, console=True)
