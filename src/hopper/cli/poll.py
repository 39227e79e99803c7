"""Commands for the session calendar and the feeds."""

import signal
import sys
from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_outcomes, print_table, say
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import load_settings
from hopper.db.connection import connect

app = Typer()


class Choice(StrEnum):
    active = "active"
    interim = "interim"
    dormant = "dormant"
    auto = "auto"


@app.command()
def tier(
    state: Annotated[str, Argument(help="A postal code, or `us`.")],
    choice: Annotated[Choice, Argument(case_sensitive=False, help="active, interim, dormant or auto.")],
    as_json: options.AsJson = False,
) -> None:
    """Set how often a legislature is polled, whatever the calendar says."""
    from hopper.pipeline.polling import plan, tiers
    from hopper.pipeline.polling.calendar import TIERS

    code, settings = options.one_state(state), load_settings()
    with connect(settings) as db:
        tiers.override(db, settings, code, next((known for known in TIERS if known == choice), None))
        found = [row for row in plan.overview(db, settings) if row["jurisdiction"] == code]
    if as_json:
        print_json(found)
    else:
        shown = ("jurisdiction", "tier", "next_poll_at", "reason")
        print_table(("jurisdiction", "tier", "next poll", "why"), ([row[name] for name in shown] for row in found))


@app.command()
def watch(
    once: Annotated[bool, Option("--once", help="Read every feed now, fetch what they name, and stop.")] = False,
    as_json: Annotated[bool, Option("--json", help="With --once, print JSON instead of a table.")] = False,
) -> None:
    """Watch the legislatures' feeds, fetch each bill that they name, and send the watchlists' news."""
    from hopper.ops import news_delivery
    from hopper.pipeline.polling import feeds

    settings = load_settings()
    if once:
        finish(feeds.watch_once(settings, at_once=True) + news_delivery.send_news(settings), as_json)
    if as_json:
        raise UsageError("--json needs --once.")
    # Stopping halfway is safe: a bill stays queued until it has been fetched.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print("Watching the feeds. Stop with Ctrl-C.", file=sys.stderr)
        send_news = partial(news_delivery.send_news, rest_after_failure=news_delivery.REST_AFTER_FAILURE)
        feeds.watch(settings, _report, partial(say, "error"), send_news)


def _report(outcomes: list[Outcome]) -> None:
    print(f"\n{clock.now():%Y-%m-%d %H:%M:%S} UTC")
    print_outcomes(outcomes)
