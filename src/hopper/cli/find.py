"""`hopper search` and `hopper bill`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer, secho

from hopper.cli import options
from hopper.cli.output import print_json, print_table
from hopper.core.errors import UsageError
from hopper.core.phrases import counted, examples
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.queries.replies import WholeBill
    from hopper.queries.searching.results import Found

app = Typer()
_MOST_NAMED = 10


@app.command()
def search(
    words: Annotated[list[str], Argument(help="A bill's number or title, words, a legislator or a committee.")],
    states: options.States = None,
    session: Annotated[str | None, Option(help="Only the session with this name, or those of this year.")] = None,
    status: options.Statuses = None,
    sponsor: options.Sponsor = None,
    topic: options.Topic = None,
    limit: Annotated[int, Option(min=1, max=500, help="The most bills to show.")] = 10,
    as_json: options.AsJson = False,
) -> None:
    """Find bills, legislators and committees, as the site's search box does."""
    from hopper.queries.filters import BillFilter
    from hopper.queries.freshness import describe
    from hopper.queries.searching import results

    if not (typed := " ".join(words).strip()):
        raise UsageError("There is nothing to search for. Give a number, a title or a name, such as Texas SB 2.")
    state = ",".join(options.states_of(states))
    wanted = BillFilter(q=typed, state=state, session=session, status=status, sponsor=sponsor, topic=topic)
    with connect(load_settings()) as db:
        found = results.search(db, wanted, limit=limit)
    if as_json:
        print_json(found.model_dump(mode="json"))
        return
    _print_found(found)
    sys.stdout.flush()
    instead = f" for {found.corrected!r}, since none has the words as typed" if found.corrected else ""
    more = " There are more: raise --limit." if found.next_cursor else ""
    print(f"{counted(len(found.items), 'bill')}{instead}.{more} {describe(found.freshness)}", file=sys.stderr)


def _print_found(found: "Found") -> None:
    from hopper.queries import labels

    people = [
        (who.display_name, who.role_title, who.party, who.state, who.district, who.slug) for who in found.legislators
    ]
    _print_first(("legislator", "office", "party", "state", "district", "slug"), people)
    committees = [
        (
            each.name,
            each.parent_name or labels.chamber_name(each.chamber, each.jurisdiction),
            each.jurisdiction.upper(),
            each.id,
        )
        for each in found.committees
    ]
    _print_first(("committee", "of", "state", "id"), committees)
    for bill in found.items:
        facts = (bill.session_title, labels.status(bill.standing), bill.law_number, bill.path)
        secho(one_line(f"{bill.jurisdiction.upper()} {bill.identifier}: {bill.title}", 160), bold=True)
        print(f"  {one_line(' · '.join(filter(None, facts)))}")
        if bill.matched and bill.matched.excerpt and (bill.matched.place != "title" or len(bill.title) > 140):
            print(f"  {labels.match_place(bill.matched.place)}: {one_line(bill.matched.excerpt)}")


def _print_first(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        print_table(headings, rows[:_MOST_NAMED])
        print(f"and {len(rows) - _MOST_NAMED} more\n" if rows[_MOST_NAMED:] else "")


@app.command()
def bill(
    name: Annotated[list[str], Argument(help="Such as Texas SB 2 2025, us/117/hr3076, Public Law 117-108, or an id.")],
    as_json: options.AsJson = False,
) -> None:
    """Show one bill: its status, sponsors, summary, votes and actions."""
    from hopper.queries.addresses import one_bill
    from hopper.queries.freshness import describe

    with connect(load_settings()) as db:
        found = one_bill(db, " ".join(name))
    if as_json:
        print_json(found.model_dump(mode="json"))
        return
    _print_bill(found)
    sys.stdout.flush()
    print(f"\n{describe(found.freshness)}", file=sys.stderr)


def _print_bill(bill: "WholeBill") -> None:
    from hopper.queries import labels

    code = bill.jurisdiction
    standing = [
        (who.role == "primary", f"{who.name} ({who.party})" if who.party else who.name)
        for who in bill.sponsors
        if not who.withdrawn_date
    ]
    secho(one_line(f"{code.upper()} {bill.identifier}, {bill.session_title}: {bill.title}", 600), bold=True)
    titles = bill.model_dump(include={"titles"})["titles"]
    other_titles = [each["title"] for each in titles if each["kind"] != "official" and each["title"] != bill.title]
    facts = {
        "Also titled": "; ".join(other_titles[:_MOST_NAMED]),
        "Status": labels.status(bill.standing),
        "Last seen": bill.outcome_unknown and f"{labels.day(bill.last_seen_at)}, as “{labels.status(bill.status)}”",
        "Substitute": bill.substituted_by,
        "Law": ", ".join(filter(None, (bill.law_number, labels.day(bill.enacted_date)))),
        "Effective": labels.day(bill.effective_date),
        "Veto": bill.veto and bill.veto + ", overridden" * bill.veto_overridden,
        "Sponsors": examples([name for leads, name in standing if leads], _MOST_NAMED),
        "Cosponsors": examples([name for leads, name in standing if not leads], _MOST_NAMED),
        "Subjects": examples(bill.subjects, _MOST_NAMED),
        "Summary": bill.source_summary,
        "Texts": ", ".join(labels.version_name(text.version, code) for text in bill.texts),
        "Page": bill.path,
        "Source": bill.url,
    }
    for label, fact in facts.items():
        if fact:
            print(f"{label + ':':13}{one_line(fact, 600)}")
    if bill.roll_calls:
        print()
        print_table(
            ("vote", "chamber", "yes", "no", "result", "motion"),
            (
                (call.vote_date, labels.chamber_name(call.chamber, code),
                 *((call.yes_count, call.no_count) if call.yes_count or call.no_count else (None, None)),
                 {True: "passed", False: "failed", None: ""}[call.passed], call.motion)
                for call in bill.roll_calls
            ),
        )  # fmt: skip
    # Congress lists many an action twice, once for each office that recorded it.
    lines = ((each.action_date, labels.chamber_name(each.chamber, code), each.description) for each in bill.actions)
    if actions := dict.fromkeys(lines):
        print()
        print_table(("date", "chamber", "action"), actions)
