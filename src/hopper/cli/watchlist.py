"""Commands for watchlists, their digests, and the saved searches that are lists of one search."""

import sys
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Exit, Option, Typer, prompt

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, say
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted
from hopper.core.redaction import one_line
from hopper.core.settings import DEFAULT_SITE_URL, load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.queries.watchlists.pasted import Line

app, watchlist, searches = Typer(), Typer(), Typer()
app.add_typer(watchlist, name="watchlist")
app.add_typer(searches, name="searches")

Name = Annotated[str, Argument(help="The list's name.")]
_MOST_SHOWN = 100


@watchlist.callback(invoke_without_command=True)
def list_watchlists(context: Context, as_json: options.AsJson = False) -> None:
    """Follow bills, searches, sponsors and committees, and send their news. Without a command, list the lists."""
    from hopper.queries.watchlists import lists

    if context.invoked_subcommand:
        return
    with connect(load_settings()) as db:
        found, lacking = lists.summaries(db), list(lists.lacking_secrets(db))
    headings = ("name", "bills", "waiting", "searches", "sponsors", "committees", "destinations")
    if as_json:
        print_json([{name: row[name] for name in headings} for row in found])
    elif found:
        print_table(headings, ([row[name] for name in headings] for row in found))
    else:
        print("There is no watchlist. Make one with `hopper watchlist add NAME 'HB 1' 'SB 2' --state TX`.")
    for line in lacking:
        say("warning", line)


def _lines_in(file: Path) -> "list[Line]":
    from hopper.files.documents import Document
    from hopper.queries.watchlists import pasted

    try:
        with sys.stdin.buffer if str(file) == "-" else file.expanduser().open("rb") as stream:
            return pasted.read_file(Document.of(str(file), stream.read(pasted.MOST_BYTES + 1)))
    except OSError as error:
        raise UsageError(f"Cannot read {file} ({error.strerror}). Check its name.") from None


@watchlist.command()
def add(
    name: Name,
    bills: Annotated[list[str] | None, Argument(metavar="[BILL]...", help="Such as 'AL HB 12: a note'.")] = None,
    file: Annotated[Path | None, Option("--from", help="A CSV file, or one bill a line; - is standard input.")] = None,
    states: options.States = None,
    session: Annotated[str, Option(help="A session's name or year, for bills that name none.")] = "",
    wait: Annotated[bool, Option("--wait", help="Wait for the bills that are not filed yet.")] = False,
    query: options.Words = None,
    topic: options.Topic = None,
    sponsors: Annotated[list[str] | None, Option("--sponsor", help="A legislator's name or slug.")] = None,
    committees: Annotated[list[str] | None, Option("--committee", help="A committee's name or id.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Add to a list, and make it if it is new. It exits 1 if a line fits no bill, or several; the rest are added."""
    from hopper.queries.watchlists import entries, lists, pasted

    lines = pasted.read_lines("\n".join(bills or ()).splitlines()) + (_lines_in(file) if file else [])
    if file and not lines:
        raise UsageError(f"{file} names no bill. Give one a line, or a table with a column headed Bill.")
    if len(codes := options.states_of(states)) > 1 and lines:
        raise UsageError("--state: give one for bills, or write each bill's state before it, as in 'AL HB 12'.")
    state = ",".join(codes)
    with connect(load_settings()) as db, db.transaction():
        chosen = lists.find_or_create(db, name)
        reports = entries.add_bills(db, chosen, lines, state, session, wait)
        reports += [entries.add_sponsor(db, chosen, sponsor, state) for sponsor in sponsors or ()]
        reports += [entries.add_committee(db, chosen, committee, state) for committee in committees or ()]
        if query or topic or (state and not reports):
            reports.append(entries.add_search(db, chosen, query, topic, state))
    refused = sum(report.fate == "not added" for report in reports)
    if as_json:
        print_json(list(map(asdict, reports)))
    elif reports:
        print_table(
            ("asked for", "result", ""), ((one_line(each.typed, 40), each.fate, each.detail) for each in reports)
        )
    else:
        print(f"The watchlist {chosen.name!r} is there.")
    if refused:
        sys.stdout.flush()
        say("error", f"{counted(refused, 'line')} of {len(reports):,} could not be added. Correct them, or add --wait.")
        raise Exit(1)


@watchlist.command()
def show(
    name: Name,
    as_csv: Annotated[bool, Option("--csv", help="Print all its bills as CSV.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show a list's bills, what else it follows, and where its news goes."""
    from hopper.ops.destinations import destinations_of
    from hopper.queries import tabular
    from hopper.queries.watchlists import entries, followed, lists

    if as_csv and as_json:
        raise UsageError("--csv and --json exclude each other. Choose one.")
    with connect(settings := load_settings()) as db:
        chosen = lists.named(db, name)
        why = followed.reasons(db, own := entries.entries_of(db, chosen))
        bills = followed.bills_of(db, settings, why, None if as_csv or as_json else _MOST_SHOWN)
        destinations = [(each.id, each.service, each.when, each.standing) for each in destinations_of(db, chosen)]
    if as_csv:
        tabular.write_csv(sys.stdout, followed.CSV_COLUMNS, followed.table_of(bills, own))
        return
    others = [(each.id, each.kind, str(each), each.note) for each in own if not each.bill_id]
    tables: dict[str, tuple[tuple[str, ...], list[Any]]] = {
        "entries": (("entry", "kind", "follows", "note"), others),
        "destinations": (("destination", "service", "when", "standing"), destinations),
    }
    if as_json:
        named = {part: [dict(zip(heads, row, strict=True)) for row in its] for part, (heads, its) in tables.items()}
        print_json({"name": chosen.name, "bills": bills, **named})
        return
    shown = [
        (
            f"{b['state']} {b['bill']} ({b['session']})",
            b["status"],
            b["last_action_date"],
            one_line(b["title"], 60),
            b["note"] or b["why"],
        )
        for b in bills
    ]
    for headings, its in ((("bill", "status", "last action", "title", "note, or why"), shown), *tables.values()):
        if its:
            print_table(headings, its)
            print()
    more = f" {len(why) - len(bills):,} are not shown: add --csv." * (len(why) > len(bills))
    silent = " Its news goes nowhere: see `hopper watchlist notify --help`." * (not destinations)
    print(f"{chosen.name} follows {counted(len(why), 'bill')}.{more}{silent}")


@watchlist.command()
def remove(
    name: Name,
    what: Annotated[list[str], Argument(metavar="ENTRY...", help="A bill, or an entry's number from `show`.")],
) -> None:
    """Take bills, or other entries, off a list."""
    from hopper.queries.watchlists import entries, lists, pasted

    with connect(load_settings()) as db:
        own = entries.entries_of(db, chosen := lists.named(db, name))
        gone = [entries.entry_named(own, line) for line in pasted.read_lines(what)]
        entries.remove(db, chosen, [entry.id for entry in gone])
    print(one_line(f"Removed {'; '.join(map(str, gone))}."))


@watchlist.command()
def delete(name: Name) -> None:
    """Delete a list, with its notes, its news and its destinations."""
    from hopper.queries.watchlists import lists

    with connect(load_settings()) as db:
        lists.delete(db, lists.named(db, name))
    print("Deleted.")


@watchlist.command()
def notify(
    name: Name,
    url: Annotated[str | None, Argument(help="A webhook or an Apprise URL. Without it, you are asked.")] = None,
    digest: Annotated[
        int | None, Option(min=0, max=23, metavar="HOUR", help="Send a daily digest, at this hour.")
    ] = None,
    time_zone: Annotated[str | None, Option(help="The digest's. Without it, that of the list's capitol.")] = None,
    test: Annotated[int | None, Option(metavar="NUMBER", help="Instead, send a test to this destination.")] = None,
    stop: Annotated[int | None, Option(metavar="NUMBER", help="Instead, remove this destination.")] = None,
) -> None:
    """Send a list's news to Discord, Slack, Teams or e-mail. Give an address again to change when it is sent."""
    from hopper.ops import destinations, news_delivery
    from hopper.queries.watchlists import lists

    if sum(given is not None for given in (url, test, stop)) > 1:
        raise UsageError("An address, --test and --stop exclude each other. Choose one.")
    with connect(settings := load_settings()) as db:
        chosen = lists.named(db, name)
        if test is not None:
            news_delivery.send_test(settings, destinations.numbered(db, chosen, test))
            print("Sent.")
        elif stop is not None:
            destinations.remove(db, destinations.numbered(db, chosen, stop))
            print("Removed.")
        else:
            url = url or (prompt("Address", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline())
            added = destinations.add(db, chosen, url, digest, time_zone)
            print(
                f"Destination {added.id} ({added.service}) gets the news {added.when}. Try it with --test {added.id}."
            )


@watchlist.command()
def feeds(
    name: Name,
    renew: Annotated[bool, Option("--renew", help="Make new addresses; the old ones stop working.")] = False,
    off: Annotated[bool, Option("--off", help="Stop serving its feeds.")] = False,
) -> None:
    """Print the secret addresses of a list's Atom feed and calendar."""
    from hopper.ops.stack import web_url_file
    from hopper.queries.watchlists import lists

    with connect(settings := load_settings()) as db:
        token = lists.feed_token(db, chosen := lists.named(db, name))
        if off or renew or not token:
            token = lists.set_feeds(db, chosen, not off)
    if not token:
        print("Its feeds are off.")
        return
    # The site's address may be a static copy's, so the server's own comes first.
    serving = web_url_file(settings)
    root = serving.read_text() if serving.is_file() else DEFAULT_SITE_URL
    for kind, path in lists.feed_paths(token).items():
        print(f"{kind:<9} {root}{path}")


@watchlist.command()
def send(as_json: options.AsJson = False) -> None:
    """Send the news and the digests that are due, now. `hopper up` and `hopper run` do so by themselves."""
    from hopper.ops.news_delivery import STEP, send_news

    outcomes = send_news(load_settings()) or [Outcome("all", STEP)]
    for outcome in outcomes:
        outcome.errors, outcome.warnings = outcome.errors + outcome.warnings, []
    finish(outcomes, as_json)


@app.command()
def digest(
    name: Annotated[str | None, Argument(help="A watchlist. Without it, each.")] = None,
    days: Annotated[int, Option(min=1, max=3650, help="The news of this many days.")] = 1,
    as_json: options.AsJson = False,
) -> None:
    """Print today's hearings and the last day's news of a watchlist. It sends nothing."""
    from hopper.queries.watchlists import digest as digests
    from hopper.queries.watchlists import hearings, lists, messages, news

    found, if_quiet = [], "" if as_json else "No hearing is listed, and there is no news."
    with connect(settings := load_settings()) as db:
        for each in [lists.named(db, name)] if name else lists.every(db):
            day = hearings.today_of(db, each)
            fresh = news.news_of(db, each, since=clock.now() - timedelta(days=days))
            found.append((each, day, digests.items_of(db, settings, each, day, fresh, if_quiet)))
    if as_json:
        print_json([{"name": each.name, "date": day, "items": list(map(asdict, items))} for each, day, items in found])
        return
    pages = [f"{digests.title_of(each, day)}\n\n{next(messages.bodies(items))}" for each, day, items in found]
    print("\n\n\n".join(pages) or "There is no watchlist. Make one with `hopper watchlist add`.")


@searches.callback(invoke_without_command=True)
def list_searches(context: Context, as_json: options.AsJson = False) -> None:
    """List, add or remove the searches whose news is posted to DISCORD_WEBHOOK_URL."""
    from hopper.queries import saved_searches

    if context.invoked_subcommand:
        return
    headings = ("name", "query", "topic", "state")
    with connect(load_settings()) as db:
        found = [[row[name] for name in headings] for row in saved_searches.saved(db)]
    if as_json:
        print_json([dict(zip(headings, row, strict=True)) for row in found])
    elif found:
        print_table(headings, found)
    else:
        print("No search is saved. Add one with `hopper searches add NAME --topic housing --state NY`.")


@searches.command("add")
def add_search(
    name: str, query: options.Words = None, topic: options.Topic = None, states: options.States = None
) -> None:
    """Save a search, or change the one of this name."""
    from hopper.queries import saved_searches

    with connect(load_settings()) as db:
        saved_searches.save(db, name, query, topic, ",".join(options.states_of(states)))
    print("Saved. While `hopper up` runs, its news goes to DISCORD_WEBHOOK_URL.")


@searches.command("remove")
def remove_search(name: str) -> None:
    """Forget a search."""
    from hopper.queries import saved_searches

    with connect(load_settings()) as db:
        saved_searches.remove(db, name)
    print("Removed.")
