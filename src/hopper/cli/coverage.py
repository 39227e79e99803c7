"""`hopper coverage`."""

from typing import TYPE_CHECKING

from typer import Typer, secho

from hopper.cli import options
from hopper.cli.output import print_json, print_table
from hopper.core.phrases import percent
from hopper.core.settings import load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.queries.coverage_replies import Coverage, SessionCoverage

app = Typer()


@app.command()
def coverage(state: options.States = None, as_json: options.AsJson = False) -> None:
    """Show what is held of each legislature's current sessions, each gap, and its remedy."""
    from hopper.queries.coverage import coverage as measure

    settings, states = load_settings(), options.states_of(state)
    with connect(settings) as db:
        found = measure(db, settings, states)
    if as_json:
        print_json([legislature.model_dump() for legislature in found])
        return
    print_table(
        ("state", "session", "bills", "latest action", "confirmed", "sponsors", "votes", "text", "gaps"),
        ([each.jurisdiction.upper(), *_cells(session)] for each in found for session in each.sessions),
    )
    for legislature in found:
        _print_gaps(legislature)


def _cells(session: "SessionCoverage") -> list[object]:
    shares = (session.sponsors_share, session.votes_share, session.text_share)
    return [
        session.title if session.current else f"{session.title} (earlier)",
        session.bills or None,
        session.latest_action_date,
        session.confirmed_at and session.confirmed_at.date(),
        *(None if share is None else percent(share) for share in shares),
        ", ".join(gap.kind.replace("_", " ") for gap in session.gaps),
    ]


def _print_gaps(legislature: "Coverage") -> None:
    if not (remedies := legislature.remedies):
        return
    secho(f"\n{legislature.name}", bold=True)
    for session in legislature.sessions:
        if session.gaps:
            print(f"  {session.title}: {' '.join(gap.problem for gap in session.gaps)}")
    for remedy in remedies:
        print(f"  Remedy: {remedy}")
