"""The single steps: import, ingest, promote and refresh. None of them starts Prefect."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, progress_bar
from hopper.core.errors import UsageError
from hopper.core.settings import load_settings

app = Typer()


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, Argument(metavar="PATH...", help="Files, folders or zip files.")] = None,
    column_map: Annotated[Path | None, Option("--map", help="A YAML map of an old database's CSV exports.")] = None,
    source: Annotated[str | None, Option(help="Recognise only this source's formats.")] = None,
    state: options.States = None,
    session_year: Annotated[int | None, Option(help="Read only this year of an Open States dump.")] = None,
    cycle: Annotated[int | None, Option(min=1976, max=2200, help="The cycle of the FEC files.")] = None,
    fiscal_year: Annotated[int | None, Option(min=2008, max=2200, help="The year of USAspending replies.")] = None,
    full: Annotated[bool, Option("--full", help="Read files again even if their bytes are unchanged.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Read files into staging. Each is recognised by its content, and zip files are opened."""
    from hopper.ingest.mapped import import_mapped
    from hopper.pipeline import steps as pipeline
    from hopper.sourcekit.steps import scope_of

    cycles, years = ([period] if period else None for period in (cycle, fiscal_year))
    scope = scope_of(
        options.states_of(state), session_year, full=full, cycles=options.cycles_of(cycles), fiscal_years=years
    )
    with progress_bar():
        if paths and not column_map:
            outcome = pipeline.import_files(load_settings(), paths, [source] if source else [], scope)
        elif column_map and not (paths or source):
            outcome = import_mapped(load_settings(), column_map, scope.states, full)
        else:
            raise UsageError("Give either the paths to import, or --map alone: a map names its own files.")
    finish([outcome], as_json)


@app.command()
def ingest(
    source: Annotated[str, Argument(help="Such as federal, openstates or legiscan.")],
    step: Annotated[str | None, Argument(help="members, bills, money, or one step of the source.")] = None,
    state: options.States = None,
    session_year: options.SessionYear = None,
    congress: options.Congress = None,
    cycle: options.Cycles = None,
    fiscal_year: options.FiscalYears = None,
    since: options.Since = None,
    full: options.Full = False,
    bill: options.Bills = None,
    as_json: options.AsJson = False,
) -> None:
    """Stage what is new at a source, from the network."""
    from hopper.pipeline import steps as pipeline
    from hopper.pipeline.sequences import Runner, run_source
    from hopper.queries.named_scope import narrowed_to_bills
    from hopper.sourcekit.steps import scope_of

    settings = load_settings()
    states, start = options.states_of(state), options.time_of(since)
    scope = scope_of(states, session_year, congress, start, full, bill, options.cycles_of(cycle), fiscal_year)
    pipeline.check_scope(settings, source, scope)
    pipeline.check_periods(settings, [source], scope)
    scope = narrowed_to_bills(settings, scope, [source])
    with progress_bar():
        outcomes = run_source(Runner(settings), source, scope, step, promote=False)
    finish(outcomes, as_json)


@app.command()
def promote(
    source: Annotated[str | None, Argument(help="One source; without it, all.")] = None,
    stage: Annotated[str | None, Argument(help="members, bills or money; without it, all in that order.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, but write and fetch nothing.")] = False,
    all_staging: Annotated[bool, Option("--all-staging", help="Rebuild from every staged record.")] = False,
    no_fetch_detail: Annotated[bool, Option("--no-fetch-detail", help="Do not fetch bill details first.")] = False,
    skip_refresh: Annotated[bool, Option("--skip-refresh", help="Leave the views as they are.")] = False,
    limit: Annotated[int, Option(min=0, help="At most this many bills, or member records; 0 is all.")] = 0,
    session_year: options.SessionYear = None,
    state: options.States = None,
    cycle: options.Cycles = None,
    fiscal_year: options.FiscalYears = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Move staged records into the canonical tables: members first, then bills and money."""
    from hopper.pipeline import steps as pipeline
    from hopper.pipeline.sequences import Runner, run_promotion
    from hopper.promote.job import PromoteOptions
    from hopper.sourcekit.steps import scope_of

    if source in pipeline.STAGES and stage is None:
        source, stage = None, source
    settings = load_settings()
    scope = scope_of(options.states_of(state), session_year, cycles=options.cycles_of(cycle), fiscal_years=fiscal_year)
    sources = (source,) if source else ()
    pipeline.check_periods(settings, sources, scope)
    asked = PromoteOptions(
        sources, scope.states, session_year, limit, all_staging, force, scope.cycles, scope.fiscal_years
    )
    with progress_bar():
        outcomes = run_promotion(Runner(settings), asked, stage, dry_run, not no_fetch_detail, not skip_refresh)
    finish(outcomes, as_json)


@app.command()
def refresh(
    force: Annotated[bool, Option("--force", help="Refresh even if nothing has changed.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Bring the views and the search index up to date."""
    from hopper.pipeline import steps as pipeline

    finish([pipeline.refresh(load_settings(), force)], as_json)
