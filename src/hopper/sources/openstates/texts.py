"""The `texts` step: each version that a staged bill links to, from the state's own site."""

from collections import defaultdict
from collections.abc import Iterator

from hopper.records import BillKey
from hopper.records.sessions import describe_session
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Context, Event, Missed, Step
from hopper.sourcekit.texts import Follower, Link, Version, Wanted, extracted_shape, linked_format
from hopper.sources.openstates.fields import day_of, listed
from hopper.sources.openstates.sessions import Years
from hopper.sources.openstates.versions import date_of, is_the_bill, link_rank, named, stage_of

# The vendor's `raw_text` has lost the strike-throughs, so a document that Hopper read itself is better.
LINKED = extracted_shape("linked-text", 1)


def _read_texts(context: Context) -> Iterator[Event]:
    follower = Follower(context, "openstates", "links")
    due: dict[str, Wanted] = {}
    for state, session in _sessions(context):
        for bill, versions in context.stored.bill_fields(state, session, "versions"):
            try:
                due |= {wanted.key: wanted for wanted in _versions(bill, versions) if follower.is_due(wanted)}
            except MALFORMED as error:
                yield Missed(f"the versions of {bill}", error)
    yield from follower.follow(due.values())


def _sessions(context: Context) -> Iterator[tuple[str, str]]:
    names = defaultdict(list)
    for state, session in context.stored.staged_sessions():
        names[state].append(session)
    for state, sessions in names.items():
        traits = {session: describe_session(state, session, context.now.year) for session in sessions}
        chosen = Years.of(context).choose(traits.values())
        yield from ((state, session) for session in sessions if traits[session] in chosen)


def _versions(bill: BillKey, versions: list[Json]) -> Iterator[Wanted]:
    for name, version in named(versions):
        links = sorted((link for link in listed(version, "links") if link.get("url")), key=link_rank)
        if links and is_the_bill(name, version):
            yield Wanted(
                Version(bill, name, day_of(date_of(name, version)), stage_of(name, bill.identifier)),
                tuple(Link(link["url"].strip(), "pdf" if _is_pdf(link) else "any") for link in links),
            )


def _is_pdf(link: Json) -> bool:
    """Scrapers often label a page as a PDF, so the address must agree."""
    return link.get("media_type") == "application/pdf" and "pdf" in link["url"].lower()


FORMAT = linked_format("openstates", LINKED)
STEP = Step("texts", _read_texts, "bills", by_default=False, with_all=True)
