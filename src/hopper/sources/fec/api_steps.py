"""Reads the members' own campaigns from the API: the receiver's side of each gift."""

from collections.abc import Callable, Iterator, Sequence

from hopper.core.errors import BadInput, FetchError, Refused
from hopper.sourcekit.formats import Json
from hopper.sourcekit.row_sets import Table
from hopper.sourcekit.steps import Context, Event, Missed, Progress, Stamp
from hopper.sources.fec.api_client import by_ids, schedule
from hopper.sources.fec.api_rows import joined, without_names
from hopper.sources.fec.bulk_files import CCL, CM, OPPEXP, PAS2
from hopper.sources.fec.bulk_steps import cycles_of
from hopper.sources.fec.tables import CANDIDATES, COMMITTEES, CONTRIBUTIONS, DISBURSEMENTS, LINKAGES, OWN_CAMPAIGN

_Reader = Callable[[Context, int], Iterator[Event]]
_RECEIPTS = ("schedules/schedule_a/", "contribution_receipt_date")
_PAYMENTS = ("schedules/schedule_b/", "disbursement_date")
#: Gifts from parties and from other committees, and refunds to each.
_GIFT_LINES = {"11B": _RECEIPTS, "11C": _RECEIPTS, "20B": _PAYMENTS, "20C": _PAYMENTS}
_OPERATING_LINES = {"17": _PAYMENTS}
#: The most that a schedule takes.
_COMMITTEES_PER_QUESTION = 10


def _member_ids(context: Context, cycle: int) -> list[str]:
    if not (ids := context.stored.member_fec_ids(cycle)):
        raise Refused("The API is asked by member, and none has an FEC id. Run `hopper run federal` first.")
    return ids


def _campaigns(context: Context, cycle: int) -> list[str]:
    own = {"candidate_id": _member_ids(context, cycle), "designation": OWN_CAMPAIGN}
    if not context.stored.staged_formats(LINKAGES, cycle):
        raise Refused(f"The members' committees are not known. Run `hopper ingest fec api-candidates --cycle {cycle}`.")
    return context.stored.staged_values(LINKAGES, cycle, "committee_id", **own)


def candidates(context: Context, cycle: int) -> Iterator[Event]:
    ids = _member_ids(context, cycle)
    found = list(by_ids(context, "candidates/", "candidate_id", ids, {"cycle": cycle}))
    yield joined(CANDIDATES, cycle, "", found)
    links = {
        (committee["committee_id"], candidate): committee["designation"]
        for committee in by_ids(
            context, "committees/", "candidate_id", ids, {"cycle": cycle, "designation": OWN_CAMPAIGN}
        )
        for candidate in committee["candidate_ids"] or ()
    }
    records = [
        {"committee_id": committee, "candidate_id": candidate, "designation": designation}
        for (committee, candidate), designation in sorted(links.items())
    ]
    yield joined(LINKAGES, cycle, "", records)


def committees(context: Context, cycle: int) -> Iterator[Event]:
    """The givers too, so it comes after the contributions."""
    ids = sorted({*_campaigns(context, cycle), *context.stored.staged_values(CONTRIBUTIONS, cycle, "committee_id")})
    yield joined(COMMITTEES, cycle, "", list(by_ids(context, "committees/", "committee_id", ids, {})))


def contributions(context: Context, cycle: int) -> Iterator[Event]:
    return _by_campaign(context, cycle, CONTRIBUTIONS, _GIFT_LINES, _COMMITTEES_PER_QUESTION)


def disbursements(context: Context, cycle: int) -> Iterator[Event]:
    # Ten large campaigns could take more pages than an hour's quota, and so never be finished.
    return _by_campaign(context, cycle, DISBURSEMENTS, _OPERATING_LINES, 1)


def _by_campaign(
    context: Context, cycle: int, table: Table, lines: dict[str, tuple[str, str]], at_a_time: int
) -> Iterator[Event]:
    """Amended rows leave no trace, so each is read whole: once a day, and the longest unread first."""
    prefix, today = f"{table.kind}s {cycle} ", context.now.date().isoformat()
    read_on = context.stored.stamps(prefix)
    due = [committee for committee in _campaigns(context, cycle) if read_on.get(prefix + committee) != today]
    due.sort(key=lambda committee: read_on.get(prefix + committee, ""))
    yield Progress(len(due))
    for start in range(0, len(due), at_a_time):
        asked = due[start : start + at_a_time]
        try:
            records = _read_lines(context, cycle, asked, lines)
        except (FetchError, BadInput) as error:
            yield Missed.unless_down(f"{table.kind}s of {', '.join(asked)} in {cycle}", error)
            continue
        for committee in asked:
            yield joined(table, cycle, committee, records[committee], Stamp(prefix + committee, today))


def _read_lines(
    context: Context, cycle: int, asked: Sequence[str], lines: dict[str, tuple[str, str]]
) -> dict[str, list[Json]]:
    records: dict[str, list[Json]] = {committee: [] for committee in asked}
    for line, (path, date_field) in lines.items():
        question: Json = {"committee_id": asked, "two_year_transaction_period": cycle, "line_number": f"F3-{line}"}
        for record in schedule(context, path, date_field, question):
            # The API drops a filter that it does not know, without a word.
            if record["committee_id"] not in records or record["line_number"] != line:
                raise BadInput(f"{path} gave rows that were not asked for")
            records[record["committee_id"]].append(without_names(record))
    return records


def each_cycle(read: _Reader) -> Callable[[Context], Iterator[Event]]:
    def step(context: Context) -> Iterator[Event]:
        for cycle in cycles_of(context):
            yield from read(context, cycle)

    return step


def fill_gaps(context: Context, cycle: int) -> Iterator[Event]:
    """Promote prefers a bulk file, so the quota is spent only where there is none."""
    for layout, read in ((CCL, candidates), (PAS2, contributions), (OPPEXP, disbursements), (CM, committees)):
        if layout.name not in context.stored.staged_formats(layout.table, cycle):
            yield from read(context, cycle)
