"""The `texts` step: each version that a staged bill links to."""

from collections import Counter
from collections.abc import Iterator

from hopper.records import BillKey
from hopper.sourcekit.formats import Format, Json
from hopper.sourcekit.handover import first_year
from hopper.sourcekit.site_definition import SITE
from hopper.sourcekit.site_sessions import describe, regular_session
from hopper.sourcekit.steps import Context, Event
from hopper.sourcekit.texts import Follower, Link, Version, Wanted, extracted_shape, linked_format
from hopper.sources.defined.bills import day_of

_LINKED = extracted_shape("linked-text", 1)
_LONGEST_NAME = 200


def text_format(source: str) -> Format:
    return linked_format(source, _LINKED)


def read_texts(source: str, context: Context) -> Iterator[Event]:
    since = context.scope.session_year or first_year(context)
    yield from Follower(context, source, SITE).follow(
        wanted
        for state, session in context.stored.staged_sessions()
        if describe(state, session).end_year >= regular_session(state, since).start_year
        for bill, versions in context.stored.bill_fields(state, session, "versions")
        for wanted in _versions(bill, versions)
    )


def _versions(bill: BillKey, rows: list[Json]) -> Iterator[Wanted]:
    """In the page's order, unless its dates show that the newest comes first."""
    days = [day for row in rows if (day := day_of(row.get("date")))]
    seen: Counter[str] = Counter()
    for stage, row in enumerate(reversed(rows) if days and days[0] > days[-1] else rows):
        name = row.get("name", "Text")[:_LONGEST_NAME]
        seen[name] += 1
        version = Version(bill, name if seen[name] == 1 else f"{name} ({seen[name]})", day_of(row.get("date")), stage)
        yield Wanted(version, (Link(row["url"], "pdf" if row["url"].lower().endswith(".pdf") else "any"),))
